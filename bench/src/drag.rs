//! The time from a move of the pointer to its draft, through the editor's own route.

use std::cell::Cell;
use std::io::Read;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::measure::{Cost, at_most, race, report};
use crate::project::Project;
use crate::recipes::{TILED, WATER, coast};
use crate::watcher::Watcher;

/// A road of 2.6 km leaves the first pad, and another one leaves that road.
const SETTLEMENT: &str = r#"
    shape: [Ridge(points: [(600, 700), (2000, 500), (3400, 800)], heights: [380, 460, 400], width: 1400)],
    layers: [
        Flatten(area: Circle(center: (800, 2500), radius: 60), blend: 80),
        Flatten(area: Rectangle(center: (3200, 2600), size: (160, 100)), blend: 80),
        Road(
            points: [(800, 2500), (1400, 2750), (2000, 2600), (2600, 2800), (3200, 2600)],
            width: 8,
        ),
        Road(points: [(2600, 2800), (2800, 2100), (2700, 1400)], width: 6),
    ],
    materials: [
        (name: "grass", color: (96, 124, 62)),
        (name: "rock", color: (122, 114, 104), mask: Slope(above: 38, blend: 8)),
        (name: "gravel", color: (160, 156, 142), mask: Road(within: 1, blend: 2)),
    ],"#;

pub(crate) fn drag(orogen: &Path) -> Result<()> {
    let fields = format!("landscape: Hills(), {WATER} {SETTLEMENT} {TILED}");
    let project = Project::new(orogen, &coast(&fields))?;
    let mut watcher = Watcher::start(&project, &["--edit", "--port=0"])?;
    let serving = watcher.next("serving")?;
    watcher.next("watching")?;
    let page = Page::open(serving["url"].as_str().context("no address")?)?;
    let pad = Handle::new(json!(["layers", 0, "area", "center", 0]), 800, 10);
    let road = Handle::new(json!(["layers", 2, "points", 1, 1]), 2750, 10);
    let control = Handle::new(json!(["control", 0, 1, 1]), 200, 2);
    let ridge = Handle::new(json!(["shape", 0, "points", 1, 1]), 500, 10);

    report("the first draft, at once", page.draft(&pad, Detail::Exact)?);
    let move_pad = || page.draft(&pad, Detail::Exact);
    let move_road = || page.draft(&road, Detail::Exact);
    let lift_coarsely = || page.draft(&control, Detail::Coarse);
    let lift_exactly = || page.draft(&control, Detail::Exact);
    let [pad, road, _] = race(
        21,
        [
            ("a pad, exact", &move_pad),
            ("a road's point, exact", &move_road),
            ("a control height, coarse", &lift_coarsely),
        ],
    )?;
    let move_ridge = || page.draft(&ridge, Detail::Exact);
    let [control, ridge] = race(
        3,
        [
            ("a control height, exact", &lift_exactly),
            ("a ridge's point, exact", &move_ridge),
        ],
    )?;
    at_most("seconds for a control height", control.seconds, 1.0);
    at_most("seconds for a ridge", ridge.seconds, 1.0);
    at_most("milliseconds for a pad", pad.milliseconds(), 100.0);
    at_most("milliseconds for a road", road.milliseconds(), 100.0);
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Coarse,
    Exact,
}

/// A number of the recipe. It never has a value twice, so no draft is cached.
struct Handle {
    path: Value,
    metres: Cell<u32>,
    step: u32,
}

impl Handle {
    fn new(path: Value, saved: u32, step: u32) -> Self {
        let metres = Cell::new(saved);
        Self { path, metres, step }
    }

    fn moved(&self) -> Value {
        self.metres.update(|metres| metres + self.step);
        json!({"op": "set", "path": self.path, "value": {"number": self.metres.get()}})
    }
}

struct Page {
    origin: String,
    token: String,
    version: Value,
}

impl Page {
    fn open(url: &str) -> Result<Self> {
        let (origin, token) = url.split_once("/?token=").context("no token")?;
        let request = minreq::get(format!("{origin}/edit/outline?terrain=t"));
        let reply = request.with_header("X-Orogen-Token", token).send()?;
        let mut outline: Value = serde_json::from_slice(reply.as_bytes())?;
        Ok(Self {
            origin: origin.into(),
            token: token.into(),
            version: outline["version"].take(),
        })
    }

    /// Moves a handle on, and waits for the last byte of its draft.
    fn draft(&self, handle: &Handle, detail: Detail) -> Result<Cost> {
        let body = json!({
            "terrain": "t",
            "version": self.version,
            "changes": [handle.moved()],
            "coarse": detail == Detail::Coarse,
        });
        let request = minreq::post(format!("{}/draft", self.origin))
            .with_header("Origin", &self.origin)
            .with_header("X-Orogen-Token", &self.token)
            .with_header("Content-Type", "application/json")
            .with_body(body.to_string());
        let start = Instant::now();
        let mut reply = request.send_lazy()?;
        let mut bytes = Vec::new();
        reply.read_to_end(&mut bytes)?;
        let cost = Cost::since(start);
        let status = reply.status_code;
        ensure!(status == 200, "{status}: {}", bytes.escape_ascii());
        Ok(cost)
    }
}

//! How the time grows with the count of layers, strokes, polygon points and materials.

use std::f64::consts::TAU;
use std::path::Path;

use anyhow::Result;

use crate::measure::{at_most, race};
use crate::project::Project;
use crate::recipes::{TILED, sculpted, world};

const SAMPLES: u32 = 2049;

pub(crate) fn pads(orogen: &Path) -> Result<()> {
    let pad = |number: u32| {
        let x = 32 + 64 * (number % 64);
        let z = 32 + 64 * (number / 64);
        format!("Flatten(area: Circle(center: ({x}, {z}), radius: 8), blend: 8)")
    };
    let pads: Vec<String> = (0..4000).map(pad).collect();
    let bare = Project::new(orogen, &world(SAMPLES, TILED))?;
    let padded = Project::new(orogen, &sculpted(SAMPLES, &pads))?;
    let [bare, padded] = race(
        5,
        [
            ("2049² without pads", &|| bare.build(&[])),
            ("4,000 small pads", &|| padded.build(&[])),
        ],
    )?;
    at_most("times as long", padded.seconds / bare.seconds, 10.0);
    Ok(())
}

pub(crate) fn paint(orogen: &Path) -> Result<()> {
    let stroke = |number: u32| {
        let [x, z] = [number % 100, number / 100].map(|step| 20 + 40 * step);
        let point = |step: u32| format!("({}, {})", x + 8 * step, z + 6 * (step % 2));
        let points = Vec::from_iter((0..8).map(point)).join(", ");
        format!(r#"(material: "dirt", points: [{points}], radius: 4, blend: 4)"#)
    };
    let painted = |count| {
        let materials =
            r#"(name: "grass", color: (90, 120, 60)), (name: "dirt", color: (150, 120, 90))"#;
        let strokes = Vec::from_iter((0..count).map(stroke)).join(",\n");
        let fields = format!("materials: [{materials}], paint: [{strokes}], {TILED}");
        Project::new(orogen, &world(SAMPLES, &fields))
    };
    let (bare, painted) = (painted(0)?, painted(10_000)?);
    let [bare, painted] = race(
        5,
        [
            ("2049² without paint", &|| bare.build(&[])),
            ("10,000 strokes", &|| painted.build(&[])),
        ],
    )?;
    at_most("times as long", painted.seconds / bare.seconds, 3.0);
    Ok(())
}

pub(crate) fn polygon(orogen: &Path) -> Result<()> {
    let growth = Growth {
        what: "points in a polygon",
        few: 512,
        many: 4096,
        rounds: 3,
        recipe: flattened_island,
    };
    growth.measure(orogen)
}

pub(crate) fn slopes(orogen: &Path) -> Result<()> {
    let growth = Growth {
        what: "layers with `Slope` masks",
        few: 40,
        many: 400,
        rounds: 1,
        recipe: raised_slopes,
    };
    growth.measure(orogen)
}

pub(crate) fn materials(orogen: &Path) -> Result<()> {
    let growth = Growth {
        what: "materials",
        few: 4,
        many: 32,
        rounds: 3,
        recipe: banded_materials,
    };
    growth.measure(orogen)
}

/// A recipe whose time is to grow no faster than a count.
struct Growth {
    what: &'static str,
    few: u32,
    many: u32,
    rounds: usize,
    recipe: fn(u32) -> String,
}

impl Growth {
    fn measure(&self, orogen: &Path) -> Result<()> {
        let small = Project::new(orogen, &(self.recipe)(self.few))?;
        let large = Project::new(orogen, &(self.recipe)(self.many))?;
        let name = |count: u32| format!("{count} {}, 2049²", self.what);
        let [small, large] = race(
            self.rounds,
            [
                (&name(self.few), &|| small.build(&[])),
                (&name(self.many), &|| large.build(&[])),
            ],
        )?;
        let target = f64::from(self.many) / f64::from(self.few);
        at_most("times as long", large.seconds / small.seconds, target);
        Ok(())
    }
}

/// One polygon with a wavy outline, over half of the terrain.
fn flattened_island(points: u32) -> String {
    let point = |number: u32| {
        let angle = TAU * f64::from(number) / f64::from(points);
        let radius = 1600.0 + 200.0 * (12.0 * angle).sin();
        let x = 2048.0 + radius * angle.cos();
        let z = 2048.0 + radius * angle.sin();
        format!("({x:.2}, {z:.2})")
    };
    let outline: Vec<String> = (0..points).map(point).collect();
    let area = format!("Polygon(points: [{}])", outline.join(", "));
    let layer = format!("Flatten(area: {area}, height: 200, blend: 40)");
    sculpted(SAMPLES, &[layer])
}

/// Layers over the whole terrain, each of which reads the slopes that the last one left.
fn raised_slopes(count: u32) -> String {
    let layer = |number: u32| {
        let above = 10 + number % 30;
        format!("Raise(height: 0.05, mask: Slope(above: {above}, blend: 5))")
    };
    let layers: Vec<String> = (0..count).map(layer).collect();
    sculpted(SAMPLES, &layers)
}

/// Materials that share the range of heights between them, and keep off the cliffs.
fn banded_materials(count: u32) -> String {
    let mut materials = String::from(r#"(name: "ground", color: (96, 124, 62))"#);
    for number in 1..count {
        let above = 400 * number / count;
        let mask = format!("All([Height(above: {above}, blend: 10), Slope(below: 45, blend: 5)])");
        let color = format!("({}, 120, 100)", 7 * number);
        materials += &format!(r#", (name: "band{number}", color: {color}, mask: {mask})"#);
    }
    world(SAMPLES, &format!("materials: [{materials}], {TILED}"))
}

//! The project's own level, from nothing and after a local edit, and its size.

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::measure::{at_least, at_most, call, race, report};
use crate::project::Project;
use crate::watcher::Watcher;

const RECIPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../pipeline/showcase.ron");
/// The commit of 0.2.0, whose showcase had no art, placements or far tiles.
const BASELINE: &str = "1dd6642";
/// The variable that names that release's `orogen` binary.
const BASELINE_BINARY: &str = "OROGEN_BASELINE";

pub(crate) fn showcase(orogen: &Path) -> Result<()> {
    let recipe = without_navmesh()?;
    let project = Project::new(orogen, &recipe)?;
    let [full] = race(3, [("4097², from nothing", &|| project.build(&[]))])?;

    let x = Cell::new(3250);
    let next = || {
        x.update(|x| x + 10);
        with_pad(&recipe, x.get())
    };
    let move_a_pad = || {
        project.save("t", &next()?)?;
        project.rebuild(&[])
    };
    let [moved] = race(5, [("a new pad moved by 10 m", &move_a_pad)])?;
    let watcher = RefCell::new(Watcher::start(&project, &[])?);
    let save = || watcher.borrow_mut().save(&next()?);
    let [watched] = race(7, [("the same under `watch`", &save)])?;
    at_most("megabytes", full.megabytes()?, 400.0);
    at_least("edits in a build", full.seconds / moved.seconds, 50.0);
    at_most("milliseconds under `watch`", watched.milliseconds(), 100.0);
    Ok(())
}

/// Beside the showcase of the baseline, whole and cut down to its ground, water and roads.
pub(crate) fn baseline(orogen: &Path) -> Result<()> {
    let advice = format!("set {BASELINE_BINARY} to a release build of {BASELINE}");
    let binary = PathBuf::from(std::env::var_os(BASELINE_BINARY).context(advice)?);
    let shell = Shell::new()?;
    let old = cmd!(shell, "git show {BASELINE}:pipeline/showcase.ron").read()?;
    let new = without_navmesh()?;
    let old_whole = Project::new(&binary, &old)?;
    let old_ground = Project::new(&binary, &ground_of(&old)?)?;
    let whole = Project::new(orogen, &new)?;
    let ground = Project::new(orogen, &ground_of(&new)?)?;
    let [old_ground, ground, old_whole, whole] = race(
        3,
        [
            ("0.2.0's ground", &|| old_ground.build(&[])),
            ("today's", &|| ground.build(&[])),
            ("0.2.0's bare showcase", &|| old_whole.build(&[])),
            ("today's dressed one", &|| whole.build(&[])),
        ],
    )?;
    at_most(
        "the ground's time",
        ground.seconds / old_ground.seconds,
        0.5,
    );
    at_most("the whole's time", whole.seconds / old_whole.seconds, 2.0);
    Ok(())
}

/// Every tile of the showcase from the library, one after another.
pub(crate) fn library(_orogen: &Path) -> Result<()> {
    let terrain = orogen::TerrainOptions::default().parse(&without_navmesh()?)?;
    let [columns, rows] = terrain.tiles();
    let mut costs = Vec::new();
    for tile in 0..columns * rows {
        let mut outcome = Ok(());
        costs.push(call(|| {
            outcome = terrain.tile(tile % columns, tile / columns).map(drop);
        }));
        outcome?;
    }
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let median = costs[costs.len() / 2];
    report("the median tile of 256²", median);
    report("the slowest", costs[costs.len() - 1]);
    at_most("milliseconds", median.milliseconds(), 20.0);
    Ok(())
}

/// The showcase as a game on the web would ship it.
pub(crate) fn download(orogen: &Path) -> Result<()> {
    let recipe = without_navmesh()?;
    let (before, after) = recipe
        .split_once("heightmaps: [R16]")
        .context("no heightmap")?;
    let project = Project::new(
        orogen,
        &format!("{before}quantize: true, compress: true{after}"),
    )?;
    race(1, [("quantized and compressed", &|| project.build(&[]))])?;

    let mut bytes = 0;
    for entry in fs::read_dir(project.output(""))? {
        bytes += entry?.metadata()?.len();
    }
    at_most("megabytes without the heightmap", bytes as f64 / 1e6, 50.0);
    Ok(())
}

pub(crate) fn without_navmesh() -> Result<String> {
    Ok(without_lines(&fs::read_to_string(RECIPE)?, "navmesh:"))
}

/// The text without the lines that hold `words`.
pub(crate) fn without_lines(text: &str, words: &str) -> String {
    let is_kept = |line: &&str| !line.contains(words);
    Vec::from_iter(text.lines().filter(is_kept)).join("\n")
}

/// A showcase up to the end of its layers, without props or meshes of its ground.
fn ground_of(recipe: &str) -> Result<String> {
    let (land, rest) = recipe.split_once("layers: [").context("no layers")?;
    let (layers, _) = rest.split_once("\n    ],").context("no end of layers")?;
    let layers = without_lines(layers, "Prop(");
    let output = "output: (tile: 256, lods: [], heightmaps: [R32])";
    Ok(format!("{land}layers: [{layers}\n], {output})"))
}

/// The recipe with a pad before its first, in the middle of a tile near the village.
fn with_pad(recipe: &str, x: u32) -> Result<String> {
    let (before, after) = recipe.split_once("Flatten(").context("no pad")?;
    let pad = format!("Flatten(area: Circle(center: ({x}, 5400), radius: 20), blend: 30)");
    Ok(format!("{before}{pad}, Flatten({after}"))
}

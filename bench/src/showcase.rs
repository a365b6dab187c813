//! The project's own level, from nothing and after a local edit, and its size.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::measure::{at_most, race};
use crate::project::Project;

const RECIPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../pipeline/showcase.ron");

pub(crate) fn showcase(orogen: &Path) -> Result<()> {
    let recipe = fs::read_to_string(RECIPE)?;
    let project = Project::new(orogen, &recipe)?;
    let [full] = race(3, [("4097², from nothing", &|| project.build(&[]))])?;

    let x = Cell::new(3250);
    let move_a_pad = || {
        x.update(|x| x + 10);
        project.save("t", &with_pad(&recipe, x.get())?)?;
        project.rebuild(&[])
    };
    let [moved] = race(5, [("a new pad moved by 10 m", &move_a_pad)])?;
    at_most("seconds", full.seconds, 10.0);
    at_most("milliseconds for the edit", moved.milliseconds(), 200.0);
    Ok(())
}

/// The showcase as a game on the web would ship it.
pub(crate) fn download(orogen: &Path) -> Result<()> {
    let recipe = fs::read_to_string(RECIPE)?;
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

/// The recipe with a pad for its first layer, in the middle of a tile near the village.
fn with_pad(recipe: &str, x: u32) -> Result<String> {
    let (before, after) = recipe.split_once("layers: [").context("no layers")?;
    let pad = format!("Flatten(area: Circle(center: ({x}, 5400), radius: 20), blend: 30)");
    Ok(format!("{before}layers: [{pad}, {after}"))
}

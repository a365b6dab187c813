//! What a cave and crags add to the showcase's build.

use std::cell::Cell;
use std::path::Path;

use anyhow::{Context, Result};

use crate::measure::{at_most, race};
use crate::project::Project;
use crate::showcase::{without_lines, without_navmesh};

pub(crate) fn cave(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, &with_solids("")?)?;
    project.build(&[])?;
    let width = Cell::new(7.0);
    let dig = || {
        width.update(|it| it + 0.5);
        let points = "(3290, 114, 3158), (3272, 111, 3060), (3320, 110, 2970)";
        let cave = format!(
            "Cave(points: [{points}], width: {}, height: 6)",
            width.get()
        );
        project.save("t", &with_solids(&cave)?)?;
        project.rebuild(&[])
    };
    let [dug] = race(5, [("a cave of 200 m, added or widened", &dig)])?;
    at_most("seconds", dug.seconds, 1.0);
    Ok(())
}

pub(crate) fn crags(orogen: &Path) -> Result<()> {
    let smooth = Project::new(orogen, &with_solids("")?)?;
    let crags = "Crags(depth: 4, mask: Slope(above: 51, blend: 8))";
    let craggy = Project::new(orogen, &with_solids(crags)?)?;
    let [smooth, craggy] = race(
        1,
        [
            ("without solids", &|| smooth.build(&[])),
            ("with crags on all its rock", &|| craggy.build(&[])),
        ],
    )?;
    at_most("times as long", craggy.seconds / smooth.seconds, 2.0);
    at_most(
        "times the memory",
        craggy.megabytes()? / smooth.megabytes()?,
        1.1,
    );
    Ok(())
}

/// The showcase with these in place of its own, and so with nothing in its cave.
fn with_solids(solids: &str) -> Result<String> {
    let recipe = without_lines(&without_navmesh()?, "cave:");
    let (before, rest) = recipe.split_once("solids: [").context("no solids")?;
    let (_, after) = rest.split_once("\n    ]").context("no end to them")?;
    Ok(format!("{before}solids: [{solids}]{after}"))
}

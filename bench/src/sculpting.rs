//! Erosion, and the cost of a small edit.

use std::cell::Cell;
use std::path::Path;

use anyhow::Result;

use crate::measure::{Cost, at_most, race};
use crate::peers;
use crate::project::{MOUNTAIN, Project, world};

pub(crate) fn erosion(orogen: &Path) -> Result<()> {
    let project = |levels: u32, erosion: &str| {
        let recipe = format!(
            "Grid({MOUNTAIN}, levels: {levels}, displace: (amplitude: 60), {erosion} output: (lods: [], heightmaps: [R32]))"
        );
        Project::new(orogen, &recipe)
    };
    let (plain, eroded, python) = (
        project(8, "")?,
        project(8, "erosion: (level: 8),")?,
        peers::python()?,
    );
    plain.build(&[])?;
    let step = || {
        Ok(Cost {
            seconds: peers::figure(python(
                "erode",
                &[&plain.path("assets/terrain/t/t_height.r32")],
            ))?,
            megabytes: None,
        })
    };
    let [ours, step] = race(
        3,
        [
            ("orogen, every level to 1025²", &|| eroded.build(&[])),
            ("fastscapelib, one step", &step),
        ],
    )?;
    at_most("steps", ours.seconds / step.seconds, 5.0);
    let largest = project(10, "erosion: (level: 10),")?;
    race(1, [("orogen, to 4097², the limit", &|| largest.build(&[]))]).map(drop)
}

pub(crate) fn edit(orogen: &Path) -> Result<()> {
    let recipe = |x: u32| {
        let pad = format!(
            "Flatten(area: Circle(center: ({x}, 4100), radius: 40), height: 200, blend: 60)"
        );
        world(
            8,
            &format!("layers: [{pad}], output: (tile: 256, lods: [MaxError(0.5)])"),
        )
    };
    let (project, x) = (Project::new(orogen, &recipe(4100))?, Cell::new(4100));
    let moved = || {
        x.set(x.get() + 10);
        project.save("t", &recipe(x.get()))?;
        project.rebuild(&[])
    };
    let [full, moved] = race(
        3,
        [
            ("4097² as 256 adaptive tiles", &|| project.build(&[])),
            ("one pad moved, across four tiles", &moved),
        ],
    )?;
    at_most(
        "share of the full build",
        moved.seconds / full.seconds,
        0.05,
    );
    Ok(())
}

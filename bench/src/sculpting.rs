//! Erosion, and the cost of a small edit.

use std::cell::Cell;
use std::path::Path;

use anyhow::Result;

use crate::measure::{Cost, at_most, race, report};
use crate::peers::Python;
use crate::project::Project;
use crate::recipes::{HEIGHTS_ONLY, mountain, world};

pub(crate) fn erosion(orogen: &Path) -> Result<()> {
    let python = Python::install()?;
    let project = |samples: u32, erosion: &str| {
        let fields = format!("displace: (amplitude: 60), {HEIGHTS_ONLY}, {erosion}");
        Project::new(orogen, &mountain(7, samples, &fields))
    };
    let plain = project(1025, "")?;
    plain.build(&[])?;
    let heights = plain.output("t_height.r32");
    let step = || python.figure("erode", &[&heights]).map(Cost::of_time);
    let eroded = project(1025, "erosion: (level: 8)")?;
    let [ours, step] = race(
        3,
        [
            ("orogen, every level to 1025²", &|| eroded.build(&[])),
            ("fastscapelib, one step", &step),
        ],
    )?;
    at_most("steps", ours.seconds / step.seconds, 5.0);

    let largest = project(4097, "erosion: (level: 10)")?;
    report("orogen, to 4097², the limit", largest.build(&[])?);
    Ok(())
}

pub(crate) fn edit(orogen: &Path) -> Result<()> {
    // Tiles meet at each multiple of 512 m.
    moved_pad(orogen, "within one tile", 4330)?;
    moved_pad(orogen, "across four tiles", 4100)
}

/// The pad starts so many metres along both axes.
fn moved_pad(orogen: &Path, place: &str, start: u32) -> Result<()> {
    let x = Cell::new(start);
    let project = Project::new(orogen, &pad_at(start, start))?;
    let move_the_pad = || {
        x.update(|x| x + 10);
        project.save("t", &pad_at(x.get(), start))?;
        project.rebuild(&[])
    };
    let [full, moved] = race(
        3,
        [
            ("4097² as 256 adaptive tiles", &|| project.build(&[])),
            (&format!("one pad moved, {place}"), &move_the_pad),
        ],
    )?;
    let percent = 100.0 * moved.seconds / full.seconds;
    at_most("percent of the full build", percent, 1.0);
    Ok(())
}

fn pad_at(x: u32, z: u32) -> String {
    let fields = format!(
        "layers: [Flatten(area: Circle(center: ({x}, {z}), radius: 40), height: 200, blend: 60)],
        output: (tile: 256, lods: [MaxError(0.5)])"
    );
    world(4097, &fields)
}

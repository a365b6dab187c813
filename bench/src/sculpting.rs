//! The cost of a small edit.

use std::cell::Cell;
use std::path::Path;

use anyhow::Result;

use crate::measure::{at_most, race};
use crate::project::Project;
use crate::recipes::world;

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

//! The cost of a small edit.

use std::cell::Cell;
use std::path::Path;

use anyhow::Result;

use crate::measure::{at_most, race};
use crate::project::Project;
use crate::recipes::{extent, world};

pub(crate) fn edit(orogen: &Path) -> Result<()> {
    // Tiles meet at each multiple of 512 m.
    moved_pad(orogen, "within one tile", 4330, false)?;
    moved_pad(orogen, "across four tiles", 4100, false)?;
    moved_pad(orogen, "within one, with far tiles", 4330, true)
}

/// The pad starts so many metres along both axes.
fn moved_pad(orogen: &Path, place: &str, start: u32, has_far_tiles: bool) -> Result<()> {
    let x = Cell::new(start);
    let project = Project::new(orogen, &pad_at(start, start, has_far_tiles))?;
    let move_the_pad = || {
        x.update(|x| x + 10);
        project.save("t", &pad_at(x.get(), start, has_far_tiles))?;
        project.rebuild(&[])
    };
    let [full, moved] = race(
        3,
        [
            ("4097² as 256 adaptive tiles", &|| project.build(&[])),
            (&format!("one pad moved, {place}"), &move_the_pad),
        ],
    )?;
    println!("  1/{:.0} of the full build", full.seconds / moved.seconds);
    Ok(())
}

/// The same edit of the same kind of level, in two sizes.
pub(crate) fn scale(orogen: &Path) -> Result<()> {
    let small = Project::new(orogen, &level(2049, 0))?;
    let large = Project::new(orogen, &level(8193, 0))?;
    race(
        1,
        [
            ("a level of 2049²", &|| small.build(&[])),
            ("of 8193²", &|| large.build(&[])),
        ],
    )?;
    let shift = Cell::new(0);
    let move_the_pad = |project: &Project, samples: u32| {
        shift.update(|shift| shift + 5);
        project.save("t", &level(samples, shift.get()))?;
        project.rebuild(&[])
    };
    let [small, large] = race(
        5,
        [
            ("one pad moved in the small", &|| move_the_pad(&small, 2049)),
            ("in the large", &|| move_the_pad(&large, 8193)),
        ],
    )?;
    at_most("times as long", large.seconds / small.seconds, 1.5);
    Ok(())
}

/// Weathered hills with a control height every 512 m, whose pad lies `shift` metres east.
fn level(samples: u32, shift: u32) -> String {
    let (size, points) = (extent(samples), samples / 256 + 1);
    let x = 1740 + shift;
    format!(
        "Grid(
            size: ({size}, {size}),
            control: Random(points: ({points}, {points}), range: (0, 150)),
            levels: 8,
            landscape: Hills(),
            layers: [
                Flatten(area: Circle(center: ({x}, 1790), radius: 20), blend: 30),
                Road(points: [(600, 1200), (1900, 1300), (3200, 1100)], width: 6),
            ],
            checks: [Reachable(from: (600, 1200), to: (3200, 1100), max_slope: 30)],
            output: (tile: 256, lods: [MaxError(0.5), MaxError(2)], tile_heightmaps: [R32]),
        )"
    )
}

fn pad_at(x: u32, z: u32, has_far_tiles: bool) -> String {
    let fields = format!(
        "layers: [Flatten(area: Circle(center: ({x}, {z}), radius: 40), height: 200, blend: 60)],
        output: (tile: 256, lods: [MaxError(0.5)], far_tiles: {has_far_tiles})"
    );
    world(4097, &fields)
}

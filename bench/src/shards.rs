//! A farm's shards, one after another.

use std::path::Path;

use anyhow::Result;

use crate::measure::{Cost, at_most, process, race};
use crate::project::Project;
use crate::recipes::world;

const SHARDS: u32 = 8;

/// `farm prepare` finds the range of 16-bit maps, so that no shard has to.
pub(crate) fn height_range(orogen: &Path) -> Result<()> {
    let project = |range: &str| {
        let output = format!("output: (tile: 256, lods: [], tile_heightmaps: [R16], {range})");
        Project::new(orogen, &world(8193, &output))
    };
    let given = project("height_range: (-200, 600)")?;
    let found = project("")?;
    let [given, found] = race(
        3,
        [
            ("8 shards of 8193², with `height_range`", &|| {
                shards(&given)
            }),
            ("without it", &|| shards(&found)),
        ],
    )?;
    at_most("times as long", found.seconds / given.seconds, 1.25);
    Ok(())
}

/// The time of all shards together, without their preparation.
fn shards(project: &Project) -> Result<Cost> {
    project.clean()?;
    process(project.command(&["farm", "prepare"]))?;
    let mut seconds = 0.0;
    for shard in 1..=SHARDS {
        let share = format!("{shard}/{SHARDS}");
        seconds += project.rebuild(&["--shard", &share])?.seconds;
    }
    Ok(Cost::of_time(seconds))
}

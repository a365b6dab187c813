//! What it costs to compare two versions of a large world.

use std::path::Path;

use anyhow::Result;

use crate::measure::{Cost, at_most, process, race};
use crate::project::Project;
use crate::recipes::world;

const CHECKS: &str = "checks: [
    Heights(range: (-1000, 2000)),
    Gentle(max_slope: 89),
    TileTriangles(200000),
],";

pub(crate) fn local_edit(orogen: &Path) -> Result<()> {
    let plain = two_versions(orogen, "")?;
    let checked = two_versions(orogen, CHECKS)?;
    let [plain, checked] = race(
        5,
        [
            ("one pad moved in 16385²", &|| without_cache(&plain)),
            ("with three checks", &|| without_cache(&checked)),
        ],
    )?;
    at_most("seconds", plain.seconds, 1.0);
    at_most("seconds with checks", checked.seconds, 1.0);
    Ok(())
}

fn two_versions<'a>(orogen: &'a Path, checks: &str) -> Result<Project<'a>> {
    let pad_at = |x: u32| {
        let fields = format!(
            "layers: [Flatten(area: Circle(center: ({x}, 4100), radius: 40), blend: 60)],
            {checks}
            output: (tile: 256, heightmaps: [R16])"
        );
        world(16385, &fields)
    };
    let project = Project::new(orogen, &pad_at(4100))?;
    project.save("moved", &pad_at(4110))?;
    Ok(project)
}

fn without_cache(project: &Project) -> Result<Cost> {
    project.clean()?;
    process(project.command(&["diff", "t", "moved"]))
}

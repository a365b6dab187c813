//! What a part of a huge world costs, beside a terrain of the part's size.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::measure::{Cost, at_most, race};
use crate::project::Project;
use crate::recipes::{extent, world};

const OUTPUT: &str = "output: (tile: 256, heightmaps: [R16])";

pub(crate) fn region(orogen: &Path) -> Result<()> {
    let side = extent(1025);
    let region = format!("region: (from: (70000, 50000), size: ({side}, {side})),");
    for (name, ground) in [("unweathered", ""), ("hills", "landscape: Hills(),")] {
        let small = Project::new(orogen, &world(1025, &format!("{ground} {OUTPUT}")))?;
        let part = Project::new(
            orogen,
            &world(65537, &format!("{ground} {region} {OUTPUT}")),
        )?;
        small.build(&[])?;
        part.build(&[])?;
        let resolution = &part.manifest()?["resolution"];
        ensure!(*resolution == json!([1025, 1025]), "built {resolution}");
        let [small, part] = race(
            5,
            [
                (&format!("{name}, 1025²"), &|| with_cache(&small)),
                ("1025² of 65537²", &|| with_cache(&part)),
            ],
        )?;
        at_most("times as long", part.seconds / small.seconds, 2.0);
    }
    Ok(())
}

/// A build of every file, with the whole-terrain work cached.
fn with_cache(project: &Project) -> Result<Cost> {
    project.empty("assets")?;
    project.rebuild(&[])
}

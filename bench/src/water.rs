//! What water adds to the build of a level.

use std::path::Path;

use anyhow::Result;

use crate::measure::{at_most, race};
use crate::project::Project;
use crate::recipes::{WATER, coast};

const OUTPUT: &str = "output: (tile: 256, lods: [MaxError(0.1), MaxError(1)], heightmaps: [R32])";

pub(crate) fn water(orogen: &Path) -> Result<()> {
    let grounds = [
        ("hills", "landscape: Hills()"),
        ("unweathered", "displace: (amplitude: 30)"),
    ];
    for (name, ground) in grounds {
        let dry = Project::new(orogen, &level(ground, ""))?;
        let wet = Project::new(orogen, &level(ground, WATER))?;
        let [dry, wet] = race(
            3,
            [
                (&format!("{name}, 2049²"), &|| dry.build(&[])),
                ("with water", &|| wet.build(&[])),
            ],
        )?;
        at_most("times as long", wet.seconds / dry.seconds, 1.5);
    }
    Ok(())
}

fn level(ground: &str, water: &str) -> String {
    coast(&format!("{ground}, {water} {OUTPUT}"))
}

//! What water adds to the build of a level.

use std::path::Path;

use anyhow::Result;

use crate::measure::{at_most, race};
use crate::project::Project;

const WATER: &str = "water: (
    sea_level: 0,
    rivers: (catchment: 200000),
    lakes: [(area: Circle(center: (2048, 2000), radius: 240), depth: 8)],
),";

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

/// Four kilometres of land that falls to a sea.
fn level(ground: &str, water: &str) -> String {
    format!(
        "Grid(
            seed: 5,
            size: (4096, 4096),
            control: Heights([
                [260, 320, 300, 340, 280],
                [180, 200, 150, 220, 200],
                [120, 110, 80, 120, 130],
                [50, 45, 25, 50, 60],
                [-20, -25, -30, -25, -20],
            ]),
            levels: 9,
            {ground},
            {water}
            output: (tile: 256, lods: [MaxError(0.1), MaxError(1)], heightmaps: [R32]),
        )"
    )
}

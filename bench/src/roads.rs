//! Many roads, and an edit to one of them.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::{at_most, race};
use crate::project::Project;
use crate::recipes::{HEIGHTS_ONLY, crossing_roads, eastward, road, sculpted, world};

const SAMPLES: u32 = 2049;

pub(crate) fn growth(orogen: &Path) -> Result<()> {
    let parallel = |count| parallel_roads(count, 0.0);
    let crossing = |count| crossing_roads(SAMPLES, count);
    against_a_tenth(orogen, 200, "parallel roads", parallel)?;
    against_a_tenth(orogen, 100, "roads that cross", crossing)
}

fn against_a_tenth(
    orogen: &Path,
    count: u32,
    what: &str,
    recipe: impl Fn(u32) -> String,
) -> Result<()> {
    let tenth = count / 10;
    let few = Project::new(orogen, &recipe(tenth))?;
    let many = Project::new(orogen, &recipe(count))?;
    let [few, many] = race(
        3,
        [
            (&format!("{tenth} {what}, 2049²"), &|| few.build(&[])),
            (&format!("{count} {what}"), &|| many.build(&[])),
        ],
    )?;
    at_most("times as long", many.seconds / few.seconds, 12.0);
    Ok(())
}

/// Roads that cross on low hills, with banks, bridges, tunnels and meshes.
pub(crate) fn earthworks(orogen: &Path) -> Result<()> {
    let recipe = |count| {
        let built = "banks: 35, bridge_above: 7, tunnel_below: 12, mesh: true";
        let plain = crossing_roads(SAMPLES, count).replace("blend: 6", built);
        let low = plain.replace("range: (0, 400)", "range: (0, 80)");
        low.replace("amplitude: 25", "amplitude: 8")
    };
    let few = Project::new(orogen, &recipe(50))?;
    let many = Project::new(orogen, &recipe(200))?;
    let [few, many] = race(
        1,
        [
            ("50 roads, 2049²", &|| few.build(&[])),
            ("200", &|| many.build(&[])),
        ],
    )?;
    at_most("times as long", many.seconds / few.seconds, 6.0);
    Ok(())
}

pub(crate) fn edit(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, &parallel_roads(200, 0.0))?;
    let shift = Cell::new(0.0);
    let move_a_point = || {
        shift.update(|shift| shift + 50.0);
        project.save("t", &parallel_roads(200, shift.get()))?;
        project.rebuild(&[])
    };
    race(
        3,
        [
            ("200 parallel roads, 2049²", &|| project.build(&[])),
            ("one point of one road moved", &move_a_point),
        ],
    )?;
    // Far tiles would add results of their own to the cache.
    let save_bare = || {
        shift.update(|shift| shift + 50.0);
        let recipe = parallel_roads(200, shift.get());
        project.save(
            "t",
            &recipe.replace("tile: 256", "tile: 256, far_tiles: false"),
        )?;
        project.rebuild(&[])
    };
    save_bare()?;
    let cached = || fs::read_dir(project.path(".orogen-cache")).map(Iterator::count);
    let before = cached()?;
    save_bare()?;
    // A road has three results in the cache: its heights, its volumes and the finished ground.
    let refitted = (cached()? - before) as f64 / 3.0;
    at_most(
        "roads refitted: the moved one and its neighbours",
        refitted,
        3.0,
    );
    Ok(())
}

/// The middle of an early road, which most others follow in the list, lies `shift` metres east.
fn parallel_roads(count: u32, shift: f64) -> String {
    let mut roads = eastward(SAMPLES, count);
    let [_, [middle_x, _], _] = &mut roads[10];
    *middle_x += shift;
    let layers: Vec<String> = roads.into_iter().map(road).collect();
    sculpted(SAMPLES, &layers)
}

/// What routing adds to a build in which the same road keeps to its spline.
pub(crate) fn route(orogen: &Path) -> Result<()> {
    let recipe = |is_routed: bool| {
        let road = format!(
            "Road(points: [(1200, 1400), (2800, 2600)], width: 6, min_radius: 12,
                max_slope: 8, route: {is_routed})"
        );
        world(SAMPLES, &format!("layers: [{road}], {HEIGHTS_ONLY}"))
    };
    let drawn = Project::new(orogen, &recipe(false))?;
    let routed = Project::new(orogen, &recipe(true))?;
    let [drawn, routed] = race(
        3,
        [
            ("a straight road of 2 km, 2049²", &|| drawn.build(&[])),
            ("routed between the same points", &|| routed.build(&[])),
        ],
    )?;
    at_most("seconds to route", routed.seconds - drawn.seconds, 1.0);
    Ok(())
}

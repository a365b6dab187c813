//! The shapes of streams: their springs, pools, meanders and falls.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_bake::description::Way;

use crate::support::{assert_near, bake, heights, refusal};

/// A valley that falls to the south by so many metres in 1 km, between sides of some height.
fn valley(fall: f32, sides: f32, more: &str) -> String {
    let rows = [fall, fall / 2.0, 0.0].map(|floor| [floor + sides, floor, floor + sides]);
    format!(
        "Grid(size: (1024, 1024), control: Heights({rows:?}), levels: 9,
            water: (rivers: (catchment: 120000, width: 8), {more}), output: (lods: []))"
    )
}

fn ways(recipe: &str) -> Vec<Way> {
    bake(recipe).description.ways
}

fn points(way: &Way) -> Vec<Vec3> {
    way.points.iter().map(|&point| point.into()).collect()
}

fn sinuosity(way: &Way) -> f32 {
    let points = points(way);
    let length: f32 = points
        .windows(2)
        .map(|it| it[0].xz().distance(it[1].xz()))
        .sum();
    length / points[0].xz().distance(points[points.len() - 1].xz())
}

/// The two ends of the stream's tallest step.
fn tallest_step(way: &Way) -> [Vec3; 2] {
    let points = points(way);
    let steps = points.windows(2).map(|ends| [ends[0], ends[1]]);
    let tallest = steps.max_by(|a, b| (a[0].y - a[1].y).total_cmp(&(b[0].y - b[1].y)));
    tallest.unwrap()
}

#[test]
fn a_stream_begins_as_a_trickle_and_has_pools_and_riffles() {
    let widths = ways(&valley(80.0, 150.0, "")).remove(0).widths;
    let lower = &widths[widths.len() / 2..];
    let mean = lower.iter().sum::<f32>() / lower.len() as f32;
    assert!(widths[0] < mean / 2.0);
    let narrowings = lower.windows(5).filter(|it| it[4] < 0.85 * it[0]).count();
    assert!(narrowings > 5, "{narrowings}");
}

#[test]
fn a_stream_meanders_on_a_plain_and_not_on_a_slope() {
    assert!(sinuosity(&ways(&valley(80.0, 150.0, ""))[0]) < 1.15);
    let plain = ways(&valley(4.0, 4.0, ""));
    // Rivers are called meandering from 1.5 on.
    assert!(sinuosity(&plain[0]) > 1.5, "{}", sinuosity(&plain[0]));
    let is_level = |way: &&Way| way.points.iter().all(|point| point[1] == way.points[0][1]);
    let oxbow = plain.iter().find(is_level).expect("it leaves an oxbow");
    assert!(sinuosity(oxbow) > 1.5);
}

#[test]
fn a_waterfall_has_a_lip_a_leap_and_a_plunge_pool() {
    let recipe = valley(80.0, 150.0, "falls: [(at: (512, 700), height: 12)]");
    let ground = heights(&recipe);
    let stream = ways(&recipe).remove(0);
    let [lip, foot] = tallest_step(&stream);
    assert!(lip.xz().distance(Vec2::new(512.0, 700.0)) < 15.0);
    assert_near(lip.y - foot.y, 12.0, 0.01);
    assert!(lip.xz().distance(foot.xz()) < 1.5);

    let way = (foot - lip).xz().normalize();
    let depth = |at: Vec3, ahead: f32| at.y - ground.on_surface(at.xz() + ahead * way);
    assert!(
        (0.0..1.0).contains(&depth(lip, -2.0)),
        "{}",
        depth(lip, -2.0)
    );
    let is_in_pool = |at: &Vec3| at.y == foot.y && at.distance(foot) < 10.0;
    let pool = points(&stream).into_iter().filter(is_in_pool);
    let deepest = pool.map(|at| depth(at, 0.0)).fold(0.0, f32::max);
    assert!(deepest > 1.8, "{deepest}");
}

#[test]
fn a_stream_leaps_where_its_valley_drops() {
    let step = "shape: [Raise(height: 15, mask: Rectangle(center: (512, 0), size: (2000, 1400), blend: 14))],";
    let recipe = valley(80.0, 150.0, "").replace("water:", &format!("{step} water:"));
    let [lip, foot] = tallest_step(&ways(&recipe)[0]);
    assert!((690.0..716.0).contains(&lip.z));
    assert!(
        lip.y - foot.y > 8.0 && lip.xz().distance(foot.xz()) < 1.5,
        "{lip}, {foot}"
    );
}

#[test]
fn a_waterfall_that_cannot_be_made_says_why() {
    let astray = refusal(&valley(80.0, 150.0, "falls: [(at: (100, 700), height: 5)]"));
    assert!(astray.contains("the nearest is at ("), "{astray}");
    let too_tall = "sea_level: 15, falls: [(at: (512, 700), height: 30)]";
    let too_tall = refusal(&valley(80.0, 150.0, too_tall));
    assert!(
        too_tall.contains("m over the water that it ends in"),
        "{too_tall}"
    );
}

#[test]
fn a_continent_has_rivers_of_a_few_hundred_metres() {
    let ways = ways(
        "Grid(seed: 4, size: (200000, 200000), control: Continent(), levels: 3,
            landscape: Mountains(), water: (), output: (lods: []))",
    );
    assert!((10..200).contains(&ways.len()), "{}", ways.len());
    assert_eq!(ways[0].points.last().unwrap()[1], 0.0);
    let mut widths: Vec<f32> = ways.into_iter().flat_map(|way| way.widths).collect();
    widths.sort_by(f32::total_cmp);
    assert!(widths[widths.len() / 2] < 350.0);
}

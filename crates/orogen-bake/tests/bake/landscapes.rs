//! A landscape keeps to its design, drains, and can be computed window by window.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Window};

use crate::relief::{aligned_share, correlation, flooded_share};
use crate::support::{assert_near, bake, field, heights, pixels, window_of};

const STYLES: [&str; 5] = ["Mountains", "Alpine", "Hills", "Mesas", "Badlands"];
const WEST: &str = "Rectangle(center: (0, 2048), size: (4096, 8192))";

/// 4 km a side, with 4 × 2^`levels` cells.
fn massif(levels: u32, fields: &str) -> String {
    format!(
        "Grid(
            seed: 7,
            size: (4096, 4096),
            control: Heights([
                [0, 20, 40, 30, 0],
                [30, 350, 420, 260, 20],
                [40, 480, 700, 380, 40],
                [20, 240, 450, 520, 30],
                [0, 30, 50, 20, 0],
            ]),
            levels: {levels},
            {fields}
        )"
    )
}

fn grown(levels: u32, landscape: &str) -> Heights {
    heights(&massif(levels, &format!("landscape: {landscape}")))
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values: Vec<f64> = values.map(f64::from).collect();
    (values.iter().sum::<f64>() / values.len() as f64) as f32
}

fn mean_gap(a: &Heights, b: &Heights, part: Window) -> f32 {
    mean(part.samples().map(|at| (a.at(at) - b.at(at)).abs()))
}

fn mean_grade(ground: &Heights, spacing: f32) -> f32 {
    let grade = |at| ground.gradient(at, Vec2::splat(spacing)).length();
    mean(ground.window().samples().map(grade))
}

fn columns(from: u32, to: u32, ground: &Heights) -> Window {
    Window {
        start: UVec2::new(from, 0),
        end: ground.window().end.with_x(to),
    }
}

#[test]
fn every_style_carves_the_design_keeps_it_and_drains() {
    let design = heights(&massif(6, ""));
    for style in STYLES {
        let ground = grown(6, &format!("{style}()"));
        assert!(mean_gap(&design, &ground, design.window()) > 5.0, "{style}");
        assert!(correlation(&design, &ground) > 0.9, "{style}");
        assert!(flooded_share(&ground) < 0.015, "{style}");
    }
}

/// The tops of `Mesas` are the design itself, and face as it does.
#[test]
fn weathered_slopes_favour_no_direction() {
    for style in ["Mountains()", "Alpine()", "Hills()", "Badlands()"] {
        assert_near(aligned_share(&grown(6, style)), 0.2, 0.02);
    }
}

#[test]
fn steepness_makes_hillsides_steeper() {
    let gentle = grown(6, "Mountains(steepness: 15)");
    let steep = grown(6, "Mountains(steepness: 45)");
    assert!(mean_grade(&steep, 16.0) > 1.5 * mean_grade(&gentle, 16.0));
}

#[test]
fn a_window_of_fine_tiers_equals_that_part_of_a_larger_one() {
    let square = |start: u32, side: u32| Window {
        start: UVec2::splat(start),
        end: UVec2::splat(start + side),
    };
    for style in STYLES {
        let world = field(&massif(11, &format!("landscape: {style}()")));
        for (larger, part) in [(0, 0), (3000, 3071), (7993, 8153)] {
            let larger = window_of(&world, square(larger, 200));
            let part = square(part, 40);
            assert!(window_of(&world, part) == larger.crop(part), "{style}");
        }
    }
}

#[test]
fn another_level_leaves_the_valleys_where_they_are() {
    let coarse = grown(7, "Mountains()");
    let fine = grown(8, "Mountains()");
    let gap = |at| (coarse.at(at) - fine.at(2 * at)).powi(2);
    assert!(mean(coarse.window().samples().map(gap)).sqrt() < 2.0);
}

#[test]
fn the_coast_and_the_bed_of_the_sea_stay_as_they_were_designed() {
    let design = heights(&massif(6, ""));
    for style in STYLES {
        let ground = grown(6, &format!("{style}(sea_level: 150)"));
        for at in design.window().samples() {
            if design.at(at) <= 150.0 {
                assert_eq!(ground.at(at), design.at(at));
            } else {
                assert!(ground.at(at) >= 150.0);
            }
        }
    }
}

#[test]
fn hard_rock_stays_as_it_was_designed() {
    let design = heights(&massif(6, ""));
    let ground = grown(6, &format!("Mountains(hardness: {WEST})"));
    assert_eq!(mean_gap(&design, &ground, columns(0, 120, &design)), 0.0);
    assert!(mean_gap(&design, &ground, columns(140, 257, &design)) > 5.0);
}

#[test]
fn a_closed_basin_stays_one() {
    let bowl = "Heights([[300, 300, 300], [300, 0, 300], [300, 300, 300]])";
    let pit = "shape: [
        Raise(height: -120, mask: Circle(center: (1500, 1500), radius: 200, blend: 200)),
    ]";
    let slope = "Heights([[300, 300], [200, 200]])";
    for (control, shape, depth) in [(bowl, "shape: []", 300.0), (slope, pit, 100.0)] {
        let ground = heights(&format!(
            "Grid(
                size: (3000, 3000), control: {control}, levels: 7, {shape},
                landscape: Mountains(),
            )"
        ));
        // Water that stands half as deep as it was designed must not find a way out.
        let middle = ground.window().end / 2;
        let level = ground.at(middle) + depth / 2.0;
        let drowned = Heights::from_fn(ground.window(), |at| ground.at(at).min(level));
        let is_held = flooded_share(&drowned) > 0.01;
        assert!(is_held, "{control}");
    }
}

#[test]
fn the_ground_keeps_to_a_ridge_and_a_valley() {
    let lines = "shape: [
        Ridge(points: [(400, 1024), (3700, 1024)], heights: [900, 900], width: 2400),
        Valley(points: [(2048, 2400), (2048, 4096)], heights: [120, 20], width: 800, floor: 100),
    ]";
    let recipe = |landscape: &str| {
        let control = "Heights([[300, 300], [100, 100]])";
        format!("Grid(size: (4096, 4096), control: {control}, levels: 8, {lines}, {landscape})")
    };
    let design = heights(&recipe(""));
    let ground = heights(&recipe("landscape: Mountains()"));
    let ridge = Window {
        start: UVec2::new(25, 64),
        end: UVec2::new(231, 65),
    };
    let valley = Window {
        start: UVec2::new(128, 150),
        end: UVec2::new(129, 257),
    };
    let relief = 880.0;
    assert!(mean_gap(&design, &ground, ridge) < 0.05 * relief);
    assert!(mean_gap(&design, &ground, valley) < 0.02 * relief);
}

#[test]
fn a_mix_has_each_style_on_its_side_and_no_step_between_them() {
    let mix = grown(6, &format!("Mix([Hills(), Badlands(mask: {WEST})])"));
    let bend = |column: u32| {
        let along = |at: UVec2| mix.at(at - UVec2::X) - 2.0 * mix.at(at) + mix.at(at + UVec2::X);
        mean(
            columns(column, column + 1, &mix)
                .samples()
                .map(|at| along(at).abs()),
        )
    };
    let badlands = mean((70..110).map(bend));
    let hills = mean((150..190).map(bend));
    assert!(badlands > 3.0 * hills);
    let roughest = (70..110).map(bend).fold(0.0, f32::max);
    assert!((124..132).all(|column| bend(column) < roughest));
}

#[test]
fn tilted_beds_do_not_corrugate_the_join_of_a_mix() {
    let ground = grown(
        8,
        &format!("Mix([Hills(), Alpine(strata: 1, mask: {WEST})])"),
    );
    let along =
        |at: UVec2| ground.at(at - UVec2::X) - 2.0 * ground.at(at) + ground.at(at + UVec2::X);
    let [inside, join] = [columns(300, 400, &ground), columns(512, 540, &ground)];
    let [inside, join] = [inside, join].map(|part| mean(part.samples().map(|at| along(at).abs())));
    assert!(join < inside, "{join}, {inside}");
}

#[test]
fn water_and_sediment_gather_in_the_worn_valleys() {
    let fields = "landscape: Mountains(), output: (erosion_maps: [Flow, Wear, Deposit])";
    let baked = bake(&massif(6, fields));
    let design = heights(&massif(6, ""));
    let ground = heights(&massif(6, fields));
    for name in ["t_flow.png", "t_wear.png"] {
        let map = pixels(&baked.files[name]);
        let step = map.len() / ground.values().len();
        let depth = |at| design.at(at) - ground.at(at);
        let value = |at| f32::from(map[step * ground.window().index(at)]);
        let samples = || ground.window().samples();
        let in_valleys = mean(samples().filter(|&at| depth(at) > 20.0).map(value));
        let on_ridges = mean(samples().filter(|&at| depth(at) < -20.0).map(value));
        assert!(in_valleys > 1.5 * on_ridges, "{name}");
    }
    assert!(pixels(&baked.files["t_deposit.png"]).contains(&255));
}

#[test]
fn tiny_thin_and_vast_terrains_get_finite_heights() {
    let grids = [
        "size: (1, 1), control: Heights([[0, 1], [2, 0]]), levels: 0",
        "size: (3, 3), control: Heights([[0, 0], [0, 0]]), levels: 5",
        "size: (9000, 20), control: Random(points: (40, 2), range: (0, 300)), levels: 3",
        "size: (100000, 10), control: Heights([[0, 1], [2, 0]]), levels: 2",
        "size: (20, 9000), control: Random(points: (2, 2), range: (0, 300)), levels: 6",
        "size: (500, 500), control: Random(points: (130, 97), range: (0, 5)), levels: 0",
        "size: (900000, 900000), control: Random(points: (3, 3), range: (0, 8000)), levels: 4",
    ];
    let extreme = "Mountains(landform: 1, hillslope: 1, steepness: 70, floors: 2000, roughness: 1)";
    for grid in grids {
        for landscape in ["Alpine()", "Mesas()", "Hills(landform: 100000)", extreme] {
            let ground = heights(&format!("Grid({grid}, landscape: {landscape})"));
            let is_sane = ground.values().iter().all(|height| height.abs() < 1e5);
            assert!(is_sane, "{grid}, {landscape}");
        }
    }
}

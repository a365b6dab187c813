//! Each layer and mask on a plane, where the right heights are known.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::Heights;

use crate::support::{assert_near, bake, heights, ramp};

/// A mask, and an (x, z) inside it, one half-way across its soft edge and one outside it.
const MASKS: [(&str, [[u32; 2]; 3]); 7] = [
    (
        "Circle(center: (40, 50), radius: 10, blend: 20)",
        [[50, 50], [40, 70], [70, 50]],
    ),
    (
        "Rectangle(center: (40, 50), size: (60, 20), turn: 90, blend: 20)",
        [[40, 79], [60, 50], [71, 50]],
    ),
    (
        "Polygon(points: [(0, 0), (50, 0), (50, 20), (20, 20), (20, 90), (0, 90)], blend: 20)",
        [[10, 80], [30, 60], [45, 60]],
    ),
    (
        "Height(above: 30, below: 40, blend: 10)",
        [[70, 9], [50, 9], [100, 9]],
    ),
    (
        "Not(Height(above: 30, blend: 10))",
        [[40, 9], [50, 9], [60, 9]],
    ),
    (
        "Any([Height(below: 5), All([Value(0.5), Height(below: 20)])])",
        [[10, 9], [40, 9], [42, 9]],
    ),
    ("Road(within: 3, blend: 10)", [[50, 69], [50, 74], [50, 79]]),
];

const PAD: &str = "Flatten(area: Circle(center: (60, 60), radius: 10), blend: 20)";

/// The ramp y = x / 2 under these layers.
fn sculpted(layers: &str) -> Heights {
    heights(&ramp(&format!("layers: [{layers}]")))
}

/// The heights at some (x, z) of the ramp under these layers.
fn heights_at<const N: usize>(layers: &str, points: [[u32; 2]; N]) -> [f32; N] {
    let ground = sculpted(layers);
    points.map(|point| ground.at(point.into()))
}

/// How far the ground lies over the ramp.
fn rise(ground: &Heights, at: UVec2) -> f32 {
    ground.at(at) - at.x as f32 / 2.0
}

#[test]
fn each_mask_has_its_weight_inside_on_its_soft_edge_and_outside() {
    let road = "Road(points: [(0, 64), (128, 64)], width: 4, mask: Value(0))";
    for (mask, points) in MASKS {
        let ground = sculpted(&format!("{road}, Raise(height: 1, mask: {mask})"));
        for (point, expected) in points.into_iter().zip([1.0, 0.5, 0.0]) {
            let weight = rise(&ground, point.into());
            let is_right = (weight - expected).abs() < 1e-4;
            assert!(is_right, "{mask} is {weight} at {point:?}");
        }
    }
}

#[test]
fn the_ramp_has_one_slope_and_no_curvature_up_to_its_edge() {
    let weight = |mask: &str| {
        let ground = sculpted(&format!("Raise(height: 1, mask: {mask})"));
        rise(&ground, UVec2::new(2, 0))
    };
    assert_eq!(weight("Slope(above: 26.5, below: 26.6)"), 1.0);
    assert_eq!(weight("Slope(above: 27)"), 0.0);
    let flat = "Curvature(radius: 9, above: -0.01, below: 0.01)";
    assert_eq!(weight(flat), 1.0);
}

#[test]
fn a_noise_mask_covers_about_its_share() {
    for cover in [0.0, 0.2, 0.5, 0.9, 1.0] {
        let mask = format!("Noise(wavelength: 6, cover: {cover}, blend: 0)");
        let ground = sculpted(&format!("Raise(height: 1, mask: {mask})"));
        let whole = ground.window();
        let covered: f32 = whole.samples().map(|at| rise(&ground, at)).sum();
        assert_near(covered / whole.area() as f32, cover, 0.07);
    }
}

#[test]
fn a_pad_is_level_and_blends_into_the_ground() {
    let found = heights_at(PAD, [[70, 60], [80, 60], [90, 60]]);
    assert_eq!(found, [30.0, 35.0, 45.0]);
}

#[test]
fn layers_shape_the_ground_in_order() {
    let layers = format!("Raise(height: 5), {PAD}, Curve(points: [(0, 0), (40, 80)])");
    assert_eq!(heights_at(&layers, [[70, 60], [90, 60]]), [70.0, 90.0]);
}

#[test]
fn a_terrace_is_nearly_level_between_its_steps() {
    let terraces = "Terraces(height: 10, flatness: 0.6)";
    let [low, tread, high] = heights_at(terraces, [[40, 0], [50, 0], [60, 0]]);
    assert_eq!(low, 20.0);
    assert!((20.0..21.0).contains(&tread));
    assert_eq!(high, 30.0);
}

#[test]
fn smoothing_eases_a_step_and_keeps_a_plane() {
    let layers = "Raise(height: 8, mask: Height(above: 30.25)), Smooth(radius: 6)";
    let [at_the_step, far] = heights_at(layers, [[60, 9], [90, 9]]);
    assert!((32.0..34.0).contains(&at_the_step));
    assert_near(far, 53.0, 1e-4);
}

#[test]
fn a_stamp_turns_and_keeps_to_its_size() {
    let stamp =
        r#"Stamp(path: "ripple.png", center: (64, 64), size: (32, 16), height: 10, turn: 90)"#;
    // The image is brightest at its column 10 and row 6.
    let [top, outside] = heights_at(stamp, [[66, 58], [80, 58]]);
    assert_near(top - 33.0, 10.0 * 64767.0 / 65535.0, 1e-3);
    assert_eq!(outside, 40.0);
}

#[test]
fn a_mask_calms_the_displacement() {
    let east = "Rectangle(center: (128, 64), size: (1, 200), blend: 20)";
    let displace = format!("displace: (amplitude: 1, falloff: Ratio(1), mask: {east})");
    let ground = heights(&ramp(&displace));
    let step = |x, z| ground.at(UVec2::new(x, z)) - ground.at(UVec2::new(x, z - 1));
    let roughness = |x| (1..128).map(|z| step(x, z).abs()).sum::<f32>();
    assert!(roughness(127) > 20.0 * roughness(9));
}

#[test]
fn a_road_passes_its_points_is_level_across_and_keeps_its_slope_up_to_a_pad() {
    let recipe = ramp(
        "displace: (amplitude: 4),
        layers: [
            Flatten(area: Circle(center: (50, 110), radius: 9), height: 20, blend: 9),
            Road(
                points: [(20, 10), (80, 40), (70, 80), (50, 110)],
                width: 8, blend: 9, max_slope: 7,
            ),
        ]",
    );
    let ground = heights(&recipe);
    let road = &bake(&recipe).description.ways[0];
    let line: Vec<Vec3> = road.points.iter().copied().map(Vec3::from).collect();
    let pad = Vec2::new(50.0, 110.0);

    for point in [Vec2::new(20.0, 10.0), Vec2::new(80.0, 40.0), pad] {
        assert!(line.iter().any(|at| at.xz() == point), "{point}");
    }
    for &[before, here, after] in line.array_windows() {
        let step = here - before;
        let grade = step.y.abs() / step.xz().length();
        assert!(grade <= 7f32.to_radians().tan() + 1e-4);
        let across = (after - before).xz().perp().normalize();
        for side in [-2.5, 0.0, 2.5] {
            assert_near(ground.on_surface(here.xz() + side * across), here.y, 0.06);
        }
    }
    for at in ground.window().samples() {
        if at.as_vec2().distance(pad) < 5.0 {
            assert_near(ground.at(at), 20.0, 0.05);
        }
    }
}

#[test]
fn a_river_never_runs_uphill_and_only_cuts() {
    let rough = "displace: (amplitude: 9)";
    let river = "River(points: [(0, 64), (128, 64)], width: 6, depth: 2)";
    let before = heights(&ramp(rough));
    let after = heights(&ramp(&format!("{rough}, layers: [{river}]")));
    for (after, before) in after.values().iter().zip(before.values()) {
        assert!(after <= before);
    }
    let bed = after.row(64);
    for &[downstream, upstream] in bed.array_windows() {
        assert!(downstream <= upstream + 0.05);
    }
    for (bed, bank) in bed.iter().zip(after.row(67)) {
        assert!(bank - bed <= 2.001);
    }
}

#[test]
fn roads_cross_each_other_on_the_level() {
    assert_roads_lie_on_the_ground(
        "Road(points: [(64, 0), (64, 128)], width: 6),
        Road(points: [(0, 64), (100, 64)], width: 6, max_slope: 3)",
    );
}

#[test]
fn a_road_crosses_itself_on_the_level() {
    assert_roads_lie_on_the_ground(
        "Road(
            points: [(0, 90), (90, 90), (115, 55), (80, 25), (50, 60), (60, 125)],
            width: 6, max_slope: 8,
        )",
    );
}

fn assert_roads_lie_on_the_ground(layers: &str) {
    let recipe = ramp(&format!("layers: [{layers}]"));
    let ground = heights(&recipe);
    for road in bake(&recipe).description.ways {
        for [x, y, z] in road.points {
            for side in [-2.0, 0.0, 2.0] {
                assert_near(ground.on_surface(Vec2::new(x + side, z)), y, 0.5);
            }
        }
    }
}

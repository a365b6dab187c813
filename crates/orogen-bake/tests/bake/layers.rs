//! Each layer and mask on a plane, where the right heights are known.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::support::{bake, heights, ramp};

/// The heights at some (x, z) of the ramp y = x / 2 under these layers.
fn at<const N: usize>(layers: &str, points: [[u32; 2]; N]) -> [f32; N] {
    let ground = heights(&ramp(&format!("layers: [{layers}]")));
    points.map(|point| ground.at(point.into()))
}

#[test]
fn each_mask_has_its_weight_inside_on_its_soft_edge_and_outside() {
    let cases = [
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
    for (mask, points) in cases {
        let road = "Road(points: [(0, 64), (128, 64)], width: 4, mask: Value(0))";
        let found = at(&format!("{road}, Raise(height: 1, mask: {mask})"), points);
        assert!(
            (0..3)
                .all(|i| (found[i] - points[i][0] as f32 / 2.0 - [1.0, 0.5, 0.0][i]).abs() < 1e-4),
            "{mask}: {found:?}"
        );
    }
    let raised = |mask: &str| at(&format!("Raise(height: 1, mask: {mask})"), [[2, 0]])[0] - 1.0;
    assert_eq!(
        [
            "Slope(above: 26.5, below: 26.6)",
            "Slope(above: 27)",
            "Curvature(radius: 9, above: -0.01, below: 0.01)"
        ]
        .map(raised),
        [1.0, 0.0, 1.0]
    );
}

#[test]
fn a_noise_mask_covers_about_its_share() {
    for cover in [0.0, 0.2, 0.5, 0.9, 1.0] {
        let ground = heights(&ramp(&format!(
            "layers: [Raise(height: 1, mask: Noise(wavelength: 6, cover: {cover}, blend: 0))]"
        )));
        let share = ground
            .window()
            .samples()
            .map(|at| ground.at(at) - at.x as f32 / 2.0)
            .sum::<f32>()
            / ground.values().len() as f32;
        assert!((share - cover).abs() < 0.07, "{share} for {cover}");
    }
}

#[test]
fn layers_shape_the_ground_in_order() {
    let pad = "Flatten(area: Circle(center: (60, 60), radius: 10), blend: 20)";
    assert_eq!(at(pad, [[70, 60], [80, 60], [90, 60]]), [30.0, 35.0, 45.0]);
    assert_eq!(
        at(
            &format!("Raise(height: 5), {pad}, Curve(points: [(0, 0), (40, 80)])"),
            [[70, 60], [90, 60]]
        ),
        [70.0, 90.0]
    );
    let [low, tread, high] = at(
        "Terraces(height: 10, flatness: 0.6)",
        [[40, 0], [50, 0], [60, 0]],
    );
    assert!((low, high) == (20.0, 30.0) && (20.0..21.0).contains(&tread));
    let [middle, far] = at(
        "Raise(height: 8, mask: Height(above: 30.25)), Smooth(radius: 6)",
        [[60, 9], [90, 9]],
    );
    assert!((32.0..34.0).contains(&middle) && (far - 53.0).abs() < 1e-4);
    // The image is brightest at its column 10 and row 6.
    let [top, outside] = at(
        r#"Stamp(path: "ripple.png", center: (64, 64), size: (32, 16), height: 10, turn: 90)"#,
        [[66, 58], [80, 58]],
    );
    assert!((top - 33.0 - 10.0 * 64767.0 / 65535.0).abs() < 1e-3 && outside == 40.0);
}

#[test]
fn a_mask_calms_the_displacement() {
    let ground = heights(&ramp(
        "displace: (amplitude: 1, falloff: Ratio(1), mask: Rectangle(center: (128, 64), size: (1, 200), blend: 20))",
    ));
    let roughness = |x| {
        (1..128)
            .map(|z| (ground.at(UVec2::new(x, z)) - ground.at(UVec2::new(x, z - 1))).abs())
            .sum::<f32>()
    };
    assert!(roughness(127) > 20.0 * roughness(9));
}

#[test]
fn a_road_passes_its_points_is_level_across_and_keeps_its_slope_up_to_a_pad() {
    let recipe = ramp(
        "displace: (amplitude: 4), layers: [
            Flatten(area: Circle(center: (50, 110), radius: 9), height: 20, blend: 9),
            Road(points: [(20, 10), (80, 40), (70, 80), (50, 110)], width: 8, blend: 9, max_slope: 7),
        ]",
    );
    let (ground, baked) = (heights(&recipe), bake(&recipe));
    let line: Vec<Vec3> = baked.description.ways[0]
        .points
        .iter()
        .map(|&point| point.into())
        .collect();
    assert!(
        [[20.0, 10.0], [80.0, 40.0], [50.0, 110.0]]
            .iter()
            .all(|&point| line.iter().any(|at| at.xz() == Vec2::from(point)))
    );
    for three in line.windows(3) {
        let (step, across) = (
            three[1] - three[0],
            (three[2] - three[0]).xz().perp().normalize(),
        );
        assert!(step.y.abs() / step.xz().length() <= 7f32.to_radians().tan() + 1e-4);
        assert!([-2.5, 0.0, 2.5].iter().all(|&side| {
            (ground.on_surface(three[1].xz() + side * across) - three[1].y).abs() < 0.06
        }));
    }
    assert!(
        ground
            .window()
            .samples()
            .filter(|at| at.as_vec2().distance(Vec2::new(50.0, 110.0)) < 5.0)
            .all(|at| (ground.at(at) - 20.0).abs() < 0.05)
    );
}

#[test]
fn a_river_never_runs_uphill_and_only_cuts() {
    let rough = "displace: (amplitude: 9)";
    let (before, after) = (
        heights(&ramp(rough)),
        heights(&ramp(&format!(
            "{rough}, layers: [River(points: [(0, 64), (128, 64)], width: 6, depth: 2)]"
        ))),
    );
    assert!(
        after
            .values()
            .iter()
            .zip(before.values())
            .all(|(after, before)| after <= before)
    );
    assert!(
        after
            .row(64)
            .windows(2)
            .all(|pair| pair[0] <= pair[1] + 0.05)
    );
    assert!(
        after
            .row(64)
            .iter()
            .zip(after.row(67))
            .all(|(bed, bank)| bank - bed <= 2.001)
    );
}

#[test]
fn roads_cross_each_other_and_themselves_on_the_level() {
    let layouts = [
        "Road(points: [(64, 0), (64, 128)], width: 6), Road(points: [(0, 64), (100, 64)], width: 6, max_slope: 3)",
        "Road(points: [(0, 90), (90, 90), (115, 55), (80, 25), (50, 60), (60, 125)], width: 6, max_slope: 8)",
    ];
    for layers in layouts {
        let recipe = ramp(&format!("layers: [{layers}]"));
        let (ground, baked) = (heights(&recipe), bake(&recipe));
        let points = baked.description.ways.iter().flat_map(|way| &way.points);
        let walk = |&[x, y, z]: &[f32; 3]| {
            [-2.0, 0.0, 2.0].map(|side| (ground.on_surface(Vec2::new(x + side, z)) - y).abs())
        };
        assert!(points.flat_map(walk).all(|off| off < 0.5), "{layers}");
    }
}

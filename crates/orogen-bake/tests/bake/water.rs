//! Water, read back from the manifest, the heights and the GLB.

use std::collections::BTreeSet;

use glam::{Mat3, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_bake::description::{LakeEntry, Way};
use orogen_core::{Heights, Rect, Window};

use crate::support::{Baked, Model, area_normal, assert_near, bake, bits, heights, ramp, refusal};

const SPACING: f32 = 2.0;

/// Rough ground full of hollows, which falls to a sea in the south.
fn level(seed: u32, more: &str) -> String {
    format!(
        "Grid(seed: {seed}, size: (512, 512), levels: 7, displace: (amplitude: 12),
            control: Heights([[70, 55, 75], [40, 22, 45], [-16, -22, -14]]),
            water: (sea_level: 0, rivers: (catchment: 9000, width: 14),
                lakes: [(name: \"tarn\", area: Circle(center: (250, 200), radius: 50), depth: 4)]),
            {more})"
    )
}

fn ground_at(ground: &Heights, at: Vec2) -> f32 {
    ground.on_surface(at / SPACING)
}

fn points(way: &Way) -> Vec<Vec3> {
    way.points.iter().map(|&point| point.into()).collect()
}

fn shore_distance(lake: &LakeEntry, at: Vec2) -> f32 {
    let distance = |&point: &[f32; 3]| Vec3::from(point).xz().distance(at);
    lake.outline.iter().map(distance).fold(f32::MAX, f32::min)
}

#[test]
fn streams_fall_to_other_water_or_the_edge() {
    for seed in 1..=4 {
        let description = bake(&level(seed, "output: (lods: [])")).description;
        let lake = &description.lakes[0];
        assert!(description.ways.len() >= 3);
        for (number, way) in description.ways.iter().enumerate() {
            assert!(way.points.is_sorted_by(|a, b| a[1] >= b[1]));
            let mouth = *way.points.last().unwrap();
            let at = Vec3::from(mouth).xz();
            let earlier = &description.ways[..number];
            let joins = earlier.iter().any(|other| other.points.contains(&mouth));
            let is_in_lake = mouth[1] == lake.level && shore_distance(lake, at) < way.width;
            let is_on_edge = at.min_element() == 0.0 || at.max_element() == 512.0;
            assert!(joins || is_in_lake || is_on_edge || mouth[1] == 0.0);
        }
    }
}

#[test]
fn a_stream_lies_over_its_bed() {
    let recipe = level(1, "output: (lods: [])");
    let ground = heights(&recipe);
    for point in bake(&recipe).description.ways.iter().flat_map(points) {
        assert!(ground_at(&ground, point.xz()) < point.y, "{point}");
    }
}

#[test]
fn a_lake_is_no_circle_and_is_held_but_for_its_outlet() {
    let recipe = level(2, "output: (lods: [])");
    let ground = heights(&recipe);
    let description = bake(&recipe).description;
    let lake = &description.lakes[0];
    let center = Vec2::new(250.0, 200.0);
    assert_near(ground_at(&ground, center), lake.level - 4.0, 0.1);

    let shore: Vec<Vec2> = lake
        .outline
        .iter()
        .map(|&[x, _, z]| [x, z].into())
        .collect();
    let radii = shore.iter().map(|at| at.distance(center));
    assert!(radii.clone().fold(0.0, f32::max) > radii.fold(f32::MAX, f32::min) + 10.0);

    let outlet = &description.ways[0];
    assert_eq!(outlet.points[0][1], lake.level);
    assert!(shore_distance(lake, points(outlet)[0].xz()) < outlet.width);

    let streams: Vec<Vec3> = description.ways.iter().flat_map(points).collect();
    let mut flooded = BTreeSet::new();
    let mut open = vec![(center / SPACING).as_uvec2()];
    while let Some(sample) = open.pop() {
        let at = SPACING * sample.as_vec2();
        let is_in_a_bed = streams.iter().any(|point| point.xz().distance(at) < 6.0);
        if ground.at(sample) < lake.level && !is_in_a_bed && flooded.insert(sample.to_array()) {
            assert!(at.distance(center) < 75.0, "it leaks to {at}");
            open.extend(Window::square(sample - 1, 3).samples());
        }
    }
    assert!(flooded.len() > 1000);
}

#[test]
fn the_surface_faces_up_ends_in_the_ground_and_knows_its_depth() {
    let pit = "layers: [Raise(height: -3, mask: Circle(center: (250, 200), radius: 9, blend: 9))]";
    let recipe = level(3, pit);
    let ground = heights(&recipe);
    let model = bake(&recipe).model("t_water.glb");
    assert!(model.faces().all(|face| area_normal(face).y > 0.0));
    for (at, depth) in model.positions.iter().zip(&model.uvs[1]) {
        assert_near(depth.x, at.y - ground_at(&ground, at.xz()), 0.001);
    }
    let is_flow = |flow: &Vec2| flow.is_normalized() || *flow == Vec2::ZERO;
    assert!(model.uvs[0].iter().all(is_flow));

    let sides = |&[a, b, c]: &[usize; 3]| [[a, b], [b, c], [c, a]];
    let sides: BTreeSet<[usize; 2]> = model.triangles.iter().flat_map(sides).collect();
    for &[from, to] in &sides {
        let at = model.positions[from].xz();
        let is_inland = at.min_element() > 0.0 && at.max_element() < 512.0;
        if is_inland && !sides.contains(&[to, from]) {
            assert!(model.uvs[1][from].x < 0.1, "{at}");
        }
    }
}

#[test]
fn tiles_share_the_vertices_of_their_borders() {
    let baked = bake(&level(1, "output: (tile: 128, lods: [])"));
    let border = |baked: &Baked, file: &str| -> BTreeSet<[u32; 3]> {
        let positions = baked.model(file).positions;
        positions
            .iter()
            .filter(|at| at.x == 256.0)
            .map(bits)
            .collect()
    };
    for z in 0..2 {
        let west = border(&baked, &format!("t_x0_z{z}_water.glb"));
        assert!(!west.is_empty());
        assert_eq!(west, border(&baked, &format!("t_x1_z{z}_water.glb")));
    }
}

#[test]
fn the_depth_between_vertices_is_within_its_tolerance() {
    for seed in 1..=3 {
        let recipe = level(seed, "output: (lods: [])");
        let ground = heights(&recipe);
        let model = bake(&recipe).model("t_water.glb");
        let mut checked = 0;
        for corners in &model.triangles {
            let face = corners.map(|corner| model.positions[corner]);
            let depths = Vec3::from(corners.map(|corner| model.uvs[1][corner].x));
            let is_still = corners.iter().all(|&it| model.uvs[0][it] == Vec2::ZERO);
            for (at, weights) in samples_under(face) {
                let level = weights.dot(Vec3::from(face.map(|corner| corner.y)));
                let depth = level - ground_at(&ground, at);
                if depth > 0.0 {
                    // Running water may also stray from its level.
                    let share = if is_still { 0.2 } else { 0.5 };
                    let tolerance = 0.14 + share * depth + 0.3 * (depth - 10.0).max(0.0);
                    assert_near(weights.dot(depths).max(0.0), depth, tolerance);
                    checked += 1;
                }
            }
        }
        assert!(checked > 3 * model.triangles.len(), "{checked}");
    }
}

#[test]
fn a_flat_pool_of_five_centimetres_has_a_depth() {
    let recipe = "Grid(size: (128, 128), levels: 6, control: Heights([[1, 1], [1, 1]]),
        displace: (amplitude: 0), water: (sea_level: 0), output: (lods: []),
        layers: [Flatten(area: Circle(center: (64, 0), radius: 40), height: -0.05, blend: 2)])";
    let model = bake(recipe).model("t_water.glb");
    let mut checked = 0;
    for corners in &model.triangles {
        let face = corners.map(|corner| model.positions[corner]);
        let depths = Vec3::from(corners.map(|corner| model.uvs[1][corner].x));
        for (at, weights) in samples_under(face) {
            if at.distance(Vec2::new(64.0, 0.0)) < 36.0 {
                assert_near(weights.dot(depths), 0.05, 0.036);
                checked += 1;
            }
        }
    }
    assert!(checked > 400, "{checked}");
}

/// Each sample under a face, with the weights of its corners there.
fn samples_under(face: [Vec3; 3]) -> Vec<(Vec2, Vec3)> {
    let bounds = Rect::around(face.map(|corner| corner.xz() / SPACING));
    let window = Window {
        start: bounds.min.as_uvec2(),
        end: bounds.max.as_uvec2() + 1,
    };
    let weighted = |sample: UVec2| {
        let at = SPACING * sample.as_vec2();
        let [a, b, c] = face.map(|corner| corner.xz() - at);
        let weights = Vec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
        (weights.min_element() >= 0.0).then(|| (at, weights / weights.element_sum()))
    };
    window.samples().filter_map(weighted).collect()
}

#[test]
fn water_that_claims_to_be_deep_lies_over_the_ground() {
    for seed in 1..=4 {
        let recipe = level(seed, "output: (lods: [])");
        let ground = heights(&recipe);
        let model = bake(&recipe).model("t_water.glb");
        let steps = (0..=8_u8).flat_map(|a| (0..=8 - a).map(move |b| [a, b, 8 - a - b]));
        let points: Vec<Vec3> = steps
            .map(|it| Vec3::from(it.map(f32::from)) / 8.0)
            .collect();
        for corners in &model.triangles {
            let face = Mat3::from_cols_array_2d(&corners.map(|it| model.positions[it].into()));
            let depths = Vec3::from(corners.map(|corner| model.uvs[1][corner].x));
            for &weights in points.iter().filter(|it| it.dot(depths) > 0.3) {
                let at = face * weights;
                assert!(ground_at(&ground, at.xz()) < at.y - 0.1, "{seed}: {at}");
            }
        }
    }
}

#[test]
fn a_tile_of_open_sea_has_a_handful_of_triangles() {
    let baked = bake(
        "Grid(size: (1024, 1024), control: Heights([[-50, -60], [-70, -45]]), levels: 9,
            displace: (amplitude: 4), water: (sea_level: 0), output: (tile: 256, lods: []))",
    );
    assert!(baked.model("t_x1_z0_water.glb").triangles.len() <= 4);
}

#[test]
fn a_stream_runs_at_the_speed_that_manning_gives() {
    let fastest = |fall: f32| {
        let model = bake(&format!(
            "Grid(size: (256, 64), control: Heights([[0, {fall}], [0, {fall}]]), levels: 7,
                water: (), layers: [River(points: [(0, 32), (256, 32)], width: 24, depth: 1.1)])"
        ))
        .model("t_water.glb");
        model.uvs[1].iter().map(|uv| uv.y).fold(0.0, f32::max)
    };
    // A metre of water, with n = 0.035 on the gentle slope and 0.32 × 0.1^0.38 on the steep one.
    assert_near(fastest(0.256), 0.001_f32.sqrt() / 0.035, 0.25);
    assert_near(fastest(25.6), 0.1_f32.sqrt() / 0.1334, 0.6);
}

#[test]
fn only_running_water_has_a_speed() {
    let model = bake(&level(1, "output: (lods: [])")).model("t_water.glb");
    let speeds = model.uvs[1].iter().map(|uv| uv.y);
    for (flow, speed) in model.uvs[0].iter().zip(speeds.clone()) {
        let fastest = if *flow == Vec2::ZERO { 0.0 } else { 8.0 };
        assert!((0.0..=fastest).contains(&speed), "{speed}");
    }
    assert!(speeds.filter(|&speed| speed > 1.0).count() > 100);
}

/// The area of some faces, which must all look up.
fn area(model: &Model) -> f64 {
    let areas = model.faces().map(|face| {
        let [a, b, c] = face.map(|corner| corner.as_dvec3());
        (b - a).cross(c - a).y / 2.0
    });
    areas.inspect(|&area| assert!(area > 0.0)).sum()
}

#[test]
fn the_horizon_surrounds_a_coast_and_has_the_vertices_of_its_tiles() {
    let baked = bake(&level(1, "output: (tile: 128, lods: [], horizon: 4000)"));
    let bands = baked.primitives("t_horizon.glb");
    let horizon = &bands[0];
    let covered: f64 = bands.iter().map(area).sum();
    assert!(horizon.triangles.len() < 600, "{}", horizon.triangles.len());
    assert!((covered - (8512.0 * 8512.0 - 512.0 * 512.0)).abs() < 1.0);

    let depths = |model: &Model| -> BTreeSet<([u32; 3], u32)> {
        let vertices = model.positions.iter().zip(&model.uvs[1]);
        let is_on_border = |at: &Vec3| at.z == 512.0 && (0.0..=512.0).contains(&at.x);
        let on_border = vertices.filter(|(at, _)| is_on_border(at));
        on_border
            .map(|(at, uv)| (bits(at), uv.x.to_bits()))
            .collect()
    };
    let tiles = ["t_x0_z1_water.glb", "t_x1_z1_water.glb"];
    let of_tiles = tiles.iter().flat_map(|file| depths(&baked.model(file)));
    assert_eq!(depths(horizon), of_tiles.collect());
    for (at, uv) in horizon.positions.iter().zip(&horizon.uvs[1]) {
        assert_eq!(at.y, 0.0);
        assert!(uv.x > 30.0 || (at.xz() - 256.0).abs().max_element() < 500.0);
    }
}

#[test]
fn regions_share_out_the_horizon() {
    let of = |region: &str| {
        let baked = bake(&level(
            1,
            &format!("{region} output: (lods: [], horizon: 100)"),
        ));
        let has_horizon = baked.files.contains_key("t_horizon.glb");
        has_horizon.then(|| area(&baked.model("t_horizon.glb")).round())
    };
    let halves = ["(0, 0)", "(256, 0)"]
        .map(|from| of(&format!("region: (from: {from}, size: (256, 512)),")).unwrap());
    assert_eq!(of(""), Some(halves[0] + halves[1]));
    assert_eq!(of("region: (from: (100, 400), size: (100, 100)),"), None);
}

#[test]
fn there_is_no_horizon_around_dry_land_or_if_it_is_turned_off() {
    let basin = "Grid(size: (64, 64), control: Heights([[9, 9, 9], [9, -9, 9], [9, 9, 9]]),
        levels: 4, water: (sea_level: 0))";
    for recipe in [basin, &level(1, "output: (lods: [], horizon: 0)")] {
        assert!(!bake(recipe).files.contains_key("t_horizon.glb"));
    }
}

#[test]
fn a_hill_on_the_streams_moves_no_lake_and_no_line() {
    let hill = "layers: [Raise(height: 40, mask: Circle(center: (250, 330), radius: 60))]";
    let [plain, edited] = ["", hill].map(|more| bake(&level(1, more)).description);
    assert_eq!(plain.ways.len(), edited.ways.len());
    for (before, after) in plain.ways.iter().zip(&edited.ways) {
        let line: Vec<Vec2> = points(after).iter().map(|point| point.xz()).collect();
        assert!(
            points(before)
                .iter()
                .all(|point| line.contains(&point.xz()))
        );
    }
    assert_eq!(plain.lakes, edited.lakes);
}

#[test]
fn a_river_layer_gets_a_surface_that_runs_downhill() {
    let river = "layers: [River(points: [(10, 64), (110, 64)], width: 6, depth: 2)]";
    assert!(!bake(&ramp(river)).files.contains_key("t_water.glb"));
    let model = bake(&ramp(&format!("water: (), {river}"))).model("t_water.glb");
    for (at, flow) in model.positions.iter().zip(&model.uvs[0]) {
        assert!(flow.distance(Vec2::NEG_X) < 0.001);
        // At its ends it falls to the ground that holds it there.
        if (24.0..100.0).contains(&at.x) {
            assert_near(at.y, at.x / 2.0 - 0.1, 0.001);
        }
    }
}

#[test]
fn a_lake_that_cannot_be_made_is_refused() {
    let lake = |x, more| format!("(area: Circle(center: ({x}, 64), radius: 12), {more})");
    let cases = [
        (lake(60, "level: -5"), "below the sea"),
        (lake(600, ""), "outside the terrain"),
        ([lake(60, ""), lake(70, "")].join(","), "overlaps"),
    ];
    for (lakes, expected) in cases {
        let message = refusal(&ramp(&format!("water: (sea_level: 0, lakes: [{lakes}])")));
        assert!(message.contains(expected), "{message}");
    }
}

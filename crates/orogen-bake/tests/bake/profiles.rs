//! Profiles, and the control grids that are generated.

use glam::{Vec2, Vec3};
use orogen_core::Heights;
use orogen_displace::Curve;

use crate::support::{Baked, Model, area_normal, assert_near, bake, heights, load};

const BANK: &str = "[(-4, -2), (0, 0), (-1.5, 4), (2, 0)]";

const PIT: &str = "[(0, 5), (500.5, 5), (501, -5), (503, -5), (503.5, 5), (2000, 5)]";

fn polyline(baked: &Baked, name: &str) -> Vec<Vec2> {
    let mut json = baked.json(&format!("{name}_polyline.json"));
    let points: Vec<[f32; 2]> = serde_json::from_value(json["points"].take()).unwrap();
    points.into_iter().map(Vec2::from).collect()
}

/// The polyline of a profile through points.
fn through(points: &str, interpolate: &str, segments: u32) -> Vec<Vec2> {
    let curve = format!("Points(points: {points}, interpolate: {interpolate})");
    let baked = bake(&format!("Profile(curve: {curve}, segments: {segments})"));
    polyline(&baked, "t")
}

#[test]
fn lagrange_gives_the_worked_polynomial() {
    let polynomial = |x: f32| 71.0 * x.powi(3) / 210.0 + 83.0 * x * x / 140.0 - 533.0 * x / 210.0;
    for interpolate in ["Lagrange", "Piecewise(3)"] {
        for point in through(BANK, interpolate, 60) {
            assert_near(point.y, polynomial(point.x), 1e-5);
        }
    }
}

#[test]
fn each_interpolation_has_its_own_values_between_the_points() {
    let cases = [
        ("Linear", [0.0, 8.0, 16.0, 8.0, 0.0]),
        ("Piecewise(1)", [0.0, 8.0, 16.0, 8.0, 0.0]),
        ("Lagrange", [0.0, 12.0, 16.0, 12.0, 0.0]),
        ("Spline", [0.0, 11.0, 16.0, 11.0, 0.0]),
        ("PeriodicSpline", [0.0, 8.0, 16.0, 8.0, 0.0]),
        ("Monotone", [0.0, 10.0, 16.0, 10.0, 0.0]),
        ("Nearest", [0.0, 16.0, 16.0, 0.0, 0.0]),
    ];
    for (interpolate, expected) in cases {
        let line = through("[(0, 0), (2, 16), (4, 0)]", interpolate, 4);
        let found: Vec<f32> = line.iter().map(|point| point.y).collect();
        assert_eq!(found, expected, "{interpolate}");
    }
}

#[test]
fn a_pit_between_two_steps_keeps_its_corners() {
    let corners = [(500.5, 5.0), (501.0, -5.0), (503.0, -5.0), (503.5, 5.0)].map(Vec2::from);
    for interpolate in ["Linear", "Monotone", "Piecewise(1)"] {
        for segments in ["", "segments: 100"] {
            let curve = format!("Points(points: {PIT}, interpolate: {interpolate})");
            let line = polyline(&bake(&format!("Profile(curve: {curve}, {segments})")), "t");
            assert!(line.array_windows().any(|run| *run == corners), "{curve}");
        }
    }
}

#[test]
fn a_stair_between_two_steps_keeps_its_upright_walls() {
    let line = through(
        "[(0, 0), (8, 0), (12, 7), (14, 0), (100, 0)]",
        "Nearest",
        10,
    );
    assert!(line.is_sorted_by(|a, b| a.x < b.x));
    let area = |&[from, to]: &[Vec2; 2]| (to.x - from.x) * from.y.midpoint(to.y);
    assert_near(line.array_windows().map(area).sum(), 3.0 * 7.0, 1e-3);
}

#[test]
fn chunks_strips_and_the_forecast_hold_the_added_corners() {
    let text = format!(
        "Profile(curve: Points(points: {PIT}, interpolate: Linear), chunk: 64, strip: (width: 1))"
    );
    let baked = bake(&text);
    let whole = polyline(&baked, "t");
    assert_eq!(baked.description.tiles.len(), 4);
    for (chunk, part) in [0..65, 64..133, 132..197, 196..261].into_iter().enumerate() {
        let points = polyline(&baked, &format!("t_x{chunk}"));
        assert_eq!(points, whole[part]);
        let strip = baked.model(&format!("t_x{chunk}_strip.glb"));
        let top = strip.positions.iter().step_by(2).map(|at| at.truncate());
        assert!(top.eq(points));
    }
    let (recipe, inputs) = load(&text);
    let forecast = orogen_bake::inspect::recipe(&recipe, &inputs).unwrap();
    assert_eq!(forecast.resolution, Some([261, 1]));
    assert_eq!(forecast.triangles, Some(baked.description.triangles()));
}

#[test]
fn a_monotone_curve_never_turns_back() {
    let line = through("[(0, 0), (1, 0.1), (1.2, 9), (7, 9.5)]", "Monotone", 700);
    assert!(line.is_sorted_by_key(|point| point.y));
}

#[test]
fn a_periodic_spline_ends_with_the_slope_that_it_starts_with() {
    let line = through("[(0, 0), (1, 3), (3, -1), (4, 0)]", "PeriodicSpline", 4000);
    assert!(line[1].y > 1e-3);
    assert_near(line[3999].y, -line[1].y, 2e-5);
}

#[test]
fn a_slope_is_smooth_uneven_and_never_two_bands_from_its_line() {
    for seed in 0..8 {
        for points in [5, 14, 100] {
            check_slope(seed, points);
        }
    }
}

fn check_slope(seed: u64, points: u32) {
    let curve = Curve::Slope {
        from: (0.0, 120.0),
        to: (600.0, 0.0),
        points,
    };
    let bands = points - 2;
    let band = 120.0 / bands as f32;
    let line = curve.sample(seed, 50 * points, &Default::default());

    let departure = |point: &Vec2| (point.y - (120.0 - point.x / 5.0)).abs();
    let farthest = line.iter().map(departure).fold(0.0, f32::max);
    let allowed = 0.1 * band..2.0 * band;
    assert!(allowed.contains(&farthest), "{farthest} m, {points} points");

    for &[before, here, after] in line.array_windows() {
        let turn = (here - before).angle_to(after - here);
        assert!(turn.abs() < 0.05);
    }

    let inner_points = &curve.control_points(seed)[1..=bands as usize];
    for (index, point) in inner_points.iter().enumerate() {
        let bands_down = (120.0 - point.y as f32) / band;
        let middle_of_its_band = index as f32 + 0.5;
        assert!((bands_down - middle_of_its_band).abs() <= 0.5001);
    }
}

#[test]
fn chunks_meet_exactly_and_close_into_one_solid() {
    let baked = bake(&format!(
        "Profile(
            curve: Points(points: {BANK}),
            segments: 70,
            chunk: 30,
            floor: -5,
            depth: 2,
            strip: (width: 0.2, repeat: 3),
        )"
    ));
    let whole = polyline(&baked, "t");
    let mut volume = 0.0;
    for (chunk, part) in [("t_x0", 0..31), ("t_x1", 30..61), ("t_x2", 60..71)] {
        let points = polyline(&baked, chunk);
        assert_eq!(points, whole[part]);
        let model = baked.model(&format!("{chunk}.glb"));
        for point in points {
            assert!(model.positions.contains(&point.extend(0.0)));
        }
        volume += signed_volume(&model);
    }

    let mut area = 0.0;
    let mut length = 0.0;
    for &[from, to] in whole.array_windows() {
        area += (to.x - from.x) * (from.y.midpoint(to.y) + 5.0);
        length += from.distance(to);
    }
    assert_near(volume, 2.0 * area, 1e-3);
    let strip = baked.model("t_x2_strip.glb");
    assert_near(strip.uvs[0].last().unwrap().x, length / 3.0, 1e-4);
}

/// The sum of the tetrahedra from each face to a point that lies in none of their planes.
fn signed_volume(model: &Model) -> f32 {
    let apex = Vec3::NEG_ONE;
    let tetrahedron = |face: [Vec3; 3]| (face[0] - apex).dot(area_normal(face)) / 6.0;
    model.faces().map(tetrahedron).sum()
}

#[test]
fn a_subdivided_profile_keeps_its_control_heights() {
    let curve = "FourPoint(length: 8, heights: [1, 5, 2], levels: 3, displace: (amplitude: 1))";
    let line = polyline(&bake(&format!("Profile(curve: {curve})")), "t");
    assert_eq!(line[0], Vec2::new(0.0, 1.0));
    assert_eq!(line[8], Vec2::new(4.0, 5.0));
    assert_eq!(line[16], Vec2::new(8.0, 2.0));
}

#[test]
fn generated_control_grids_have_the_heights_that_they_state() {
    let hills = "count: 300, radius: (20, 30), height: (10, 10)";
    assert!((9.99..=10.0).contains(&top(&format!("Hills({hills})"))));
    assert!((29.0..=30.0).contains(&top(&format!("Hills({hills}, passes: 3)"))));
    assert!((5.0..15.0).contains(&top("Noise(wavelength: 20, amplitude: 10)")));
    assert_near(top("Growth(height: 50)"), 50.0, 1e-4);
    let maps = "[(scale: (0.5, 0.5)), (scale: (0.5, 0.5), shift: (1, 1))]";
    assert_near(top(&format!("Ifs(height: 50, maps: {maps})")), 50.0, 1e-4);
}

#[test]
fn a_swept_profile_is_stretched_along_its_axis() {
    let swept = generated("Profile(curve: Points(points: [(5, 0), (6, 100)]), along: Z)");
    for at in swept.window().samples() {
        assert_near(swept.at(at), at.y as f32, 1e-4);
    }
}

fn generated(control: &str) -> Heights {
    heights(&format!(
        "Grid(size: (100, 100), control: {control}, points: (101, 101), levels: 0)"
    ))
}

fn top(control: &str) -> f32 {
    let (_, highest) = generated(control).range();
    highest
}

const RAMP: &str = "curve: Points(points: [(0, 0), (100, 50)], interpolate: Linear), floor: -10";

#[test]
fn a_gap_has_no_ground_and_each_piece_is_a_closed_solid() {
    let baked = bake(&format!(
        "Profile({RAMP}, segments: 10, depth: 2, gaps: [(24, 57)])"
    ));
    let model = baked.model("t.glb");
    assert!(
        model
            .positions
            .iter()
            .all(|at| at.x <= 24.0 || at.x >= 57.0)
    );

    // The volume by the divergence theorem, which holds only for closed solids.
    let volume: f32 = model
        .faces()
        .map(|face| face[0].dot(area_normal(face)) / 6.0)
        .sum();
    let area_up_to = |x: f32| 10.0 * x + x * x / 4.0;
    assert_near(
        volume,
        2.0 * (area_up_to(24.0) + area_up_to(100.0) - area_up_to(57.0)),
        0.1,
    );

    let pieces = baked.json("t_polyline.json")["pieces"].take();
    let pieces: Vec<Vec<[f32; 2]>> = serde_json::from_value(pieces).unwrap();
    assert_eq!(
        pieces[0],
        [[0.0, 0.0], [10.0, 5.0], [20.0, 10.0], [24.0, 12.0]]
    );
    assert_eq!(pieces[1][0], [57.0, 28.5]);
    assert_eq!(
        polyline(&baked, "t")[4..6],
        [Vec2::new(24.0, -10.0), Vec2::new(57.0, -10.0)]
    );
}

#[test]
fn a_chunk_in_a_gap_has_no_files() {
    let fields = "segments: 10, chunk: 2, strip: (width: 1), gaps: [(-5, 20), (35, 60), (99, 200)]";
    let baked = bake(&format!("Profile({RAMP}, {fields})"));
    let tiles = &baked.description.tiles;
    assert_eq!(
        tiles.iter().map(|tile| tile.x).collect::<Vec<_>>(),
        [1, 3, 4]
    );
    assert_eq!(baked.description.bounds.min[0], 20.0);
    assert_eq!(baked.description.bounds.max[0], 99.0);
}

#[test]
fn a_simplified_polyline_keeps_to_its_error() {
    let curve = "curve: Noise(length: 400, noise: (wavelength: 90, amplitude: 20, octaves: 3))";
    let full = polyline(&bake(&format!("Profile({curve}, segments: 4000)")), "t");
    let baked = bake(&format!(
        "Profile({curve}, segments: 4000, chunk: 1000, polyline_error: 0.05)"
    ));
    let few = polyline(&baked, "t");
    assert!(few.len() < full.len() / 10);
    for point in full {
        let segment = few[1..few.len() - 1].partition_point(|kept| kept.x < point.x);
        let run = few[segment + 1] - few[segment];
        assert_near(
            few[segment].y + run.y * (point.x - few[segment].x) / run.x,
            point.y,
            0.0501,
        );
    }
    assert!(few.starts_with(&polyline(&baked, "t_x0")));
}

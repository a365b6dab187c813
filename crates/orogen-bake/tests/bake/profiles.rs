//! Profiles, and the control grids that are generated.

use glam::{Vec2, Vec3};
use orogen_displace::Curve;

use crate::support::{Baked, bake, heights};

const BANK: &str = "[(-4, -2), (0, 0), (-1.5, 4), (2, 0)]";

fn polyline(baked: &Baked, name: &str) -> Vec<Vec2> {
    let mut json: serde_json::Value =
        serde_json::from_slice(&baked.files[&format!("{name}_polyline.json")]).unwrap();
    serde_json::from_value::<Vec<[f32; 2]>>(json["points"].take())
        .unwrap()
        .into_iter()
        .map(Vec2::from)
        .collect()
}

fn through(points: &str, interpolate: &str, segments: u32) -> Vec<Vec2> {
    polyline(
        &bake(&format!(
            "Profile(curve: Points(points: {points}, interpolate: {interpolate}), segments: {segments})"
        )),
        "t",
    )
}

#[test]
fn lagrange_gives_the_worked_polynomial() {
    for how in ["Lagrange", "Piecewise(3)"] {
        for Vec2 { x, y } in through(BANK, how, 60) {
            assert!(
                (y - (71.0 * x.powi(3) / 210.0 + 83.0 * x * x / 140.0 - 533.0 * x / 210.0)).abs()
                    < 1e-5
            );
        }
    }
}

#[test]
fn each_interpolation_has_its_own_values_between_the_points() {
    let heights = |how| {
        through("[(0, 0), (2, 16), (4, 0)]", how, 4)
            .iter()
            .map(|point| point.y)
            .collect::<Vec<_>>()
    };
    let between = [
        ("Linear", 8.0),
        ("Piecewise(1)", 8.0),
        ("Lagrange", 12.0),
        ("Spline", 11.0),
        ("PeriodicSpline", 8.0),
        ("Monotone", 10.0),
    ];
    between
        .into_iter()
        .for_each(|(how, y)| assert_eq!(heights(how), [0.0, y, 16.0, y, 0.0], "{how}"));
    assert_eq!(heights("Nearest"), [0.0, 16.0, 16.0, 0.0, 0.0]);
    assert!(
        through("[(0, 0), (1, 0.1), (1.2, 9), (7, 9.5)]", "Monotone", 700)
            .is_sorted_by_key(|point| point.y)
    );
    let looped = through("[(0, 0), (1, 3), (3, -1), (4, 0)]", "PeriodicSpline", 4000);
    assert!((looped[1].y + looped[3999].y).abs() < 2e-5 && looped[1].y > 1e-3);
}

#[test]
fn a_slope_is_smooth_uneven_and_never_two_bands_from_its_line() {
    for (seed, points) in (0..8).flat_map(|seed| [5, 14, 100].map(|points| (seed, points))) {
        let curve = Curve::Slope {
            from: (0.0, 120.0),
            to: (600.0, 0.0),
            points,
        };
        let (band, line) = (
            120.0 / (points - 2) as f32,
            curve.sample(seed, 50 * points, &Default::default()),
        );
        let farthest = line
            .iter()
            .map(|point| (point.y - (120.0 - point.x / 5.0)).abs())
            .fold(0.0, f32::max);
        assert!(
            (0.1 * band..2.0 * band).contains(&farthest),
            "{farthest} m with {points} points"
        );
        assert!(
            line.windows(3)
                .all(|three| (three[1] - three[0]).angle_to(three[2] - three[1]).abs() < 0.05)
        );
        let mut inner = (0u16..).zip(
            curve
                .control_points(seed)
                .into_iter()
                .skip(1)
                .take(points as usize - 2),
        );
        assert!(inner.all(
            |(i, point)| ((120.0 - point.y as f32) / band - f32::from(i) - 0.5).abs() <= 0.5001
        ));
    }
}

#[test]
fn chunks_meet_exactly_and_close_into_one_solid() {
    let baked = bake(&format!(
        "Profile(curve: Points(points: {BANK}), segments: 70, chunk: 30, floor: -5, depth: 2, strip: (width: 0.2, repeat: 3))"
    ));
    let (whole, mut volume) = (polyline(&baked, "t"), 0.0);
    for (chunk, first) in [(0, 0), (1, 30), (2, 60)] {
        let (points, model) = (
            polyline(&baked, &format!("t_x{chunk}")),
            baked.model(&format!("t_x{chunk}.glb")),
        );
        assert_eq!(points, whole[first..(first + 31).min(71)]);
        assert!(
            points
                .iter()
                .all(|point| model.positions.contains(&point.extend(0.0)))
        );
        volume += model
            .faces()
            .map(|[a, b, c]| (a + Vec3::ONE).dot((b - a).cross(c - a)) / 6.0)
            .sum::<f32>();
    }
    let area: f32 = whole
        .windows(2)
        .map(|ends| (ends[1].x - ends[0].x) * (ends[0].y.midpoint(ends[1].y) + 5.0))
        .sum();
    assert!((volume - 2.0 * area).abs() < 1e-3, "{volume} and {area}");
    let length: f32 = whole.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    assert!((baked.model("t_x2_strip.glb").uvs[0].last().unwrap().x - length / 3.0).abs() < 1e-4);
}

#[test]
fn a_subdivided_profile_keeps_its_control_heights() {
    let line = polyline(
        &bake(
            "Profile(curve: FourPoint(length: 8, heights: [1, 5, 2], levels: 3, displace: (amplitude: 1)))",
        ),
        "t",
    );
    assert_eq!(
        [line[0], line[8], line[16]],
        [
            Vec2::new(0.0, 1.0),
            Vec2::new(4.0, 5.0),
            Vec2::new(8.0, 2.0)
        ]
    );
}

#[test]
fn generated_control_grids_have_the_heights_that_they_state() {
    let heights = |control: &str| {
        heights(&format!(
            "Grid(size: (100, 100), control: {control}, points: (101, 101), levels: 0)"
        ))
    };
    let top = |control: &str| heights(control).range().1;
    assert!((9.99..=10.0).contains(&top(
        "Hills(count: 300, radius: (20, 30), height: (10, 10))"
    )));
    assert!((29.0..=30.0).contains(&top(
        "Hills(count: 300, radius: (20, 30), height: (10, 10), passes: 3)"
    )));
    assert!((5.0..15.0).contains(&top("Noise(wavelength: 20, amplitude: 10)")));
    assert!((top("Growth(height: 50)") - 50.0).abs() < 1e-4);
    assert!(
        (top("Ifs(height: 50, maps: [(scale: (0.5, 0.5)), (scale: (0.5, 0.5), shift: (1, 1))])")
            - 50.0)
            .abs()
            < 1e-4
    );
    let swept = heights("Profile(curve: Points(points: [(5, 0), (6, 100)]), along: Z)");
    assert!(
        swept
            .window()
            .samples()
            .all(|at| (swept.at(at) - at.y as f32).abs() < 1e-4)
    );
}

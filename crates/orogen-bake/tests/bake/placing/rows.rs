//! The `Row` layer.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_bake::Failure;

use super::{Item, assert_refused, hillside, items, placed, plain, top, warnings};
use crate::support::{assert_near, bake, load, prepare, ramp};

const STREET: &str = r#"Road(name: "street", points: [(10, 64), (118, 64)], width: 6)"#;

fn beside_the_street(fields: &str, others: &str) -> Vec<Item> {
    let row = format!(r#"Row(name: "a", along: "street", {fields})"#);
    placed(&plain(&format!("layers: [{STREET}, {row}, {others}]")), "a")
}

/// The ends of a piece that is 2 m long.
fn ends(piece: &Item) -> [Vec3; 2] {
    [piece.point(-1.0, 0.0), piece.point(1.0, 0.0)]
}

/// The ends that no other piece shares, from west to east.
fn loose_ends(pieces: &[Item]) -> Vec<Vec3> {
    let all: Vec<Vec3> = pieces.iter().flat_map(ends).collect();
    let is_loose = |end: &Vec3| all.iter().filter(|it| it.distance(*end) < 1e-3).count() == 1;
    let mut loose: Vec<Vec3> = all.iter().copied().filter(is_loose).collect();
    loose.sort_by(|a, b| a.x.total_cmp(&b.x));
    loose
}

#[test]
fn houses_line_both_sides_face_the_street_and_vary() {
    let homes = beside_the_street("model: House, every: 24, offset: 11", "");
    assert_eq!(homes.len(), 10);
    for (number, home) in homes.iter().enumerate() {
        assert_near(home.position.x, 10.0 + 24.0 * (number / 2) as f32, 1e-3);
        assert_near(home.position.z + 11.0 * home.front().y, 64.0, 1e-3);
    }
    assert!(BTreeSet::from_iter(homes.iter().map(|it| it.variation)).len() > 1);
}

#[test]
fn left_is_north_of_a_line_that_runs_east() {
    let [left, right] = ["Left", "Right"].map(|side| {
        beside_the_street(&format!("every: 500, offset: 5, side: {side}"), "").remove(0)
    });
    assert_eq!((left.position.z, left.rotation), (59.0, 0.0));
    assert_eq!((right.position.z, right.rotation), (69.0, 180.0));
}

#[test]
fn spacing_is_true_inside_and_outside_a_ring_road() {
    let point = |step: u8| 64.0 + 35.0 * Vec2::from_angle(f32::from(step * 15).to_radians());
    let upper: Vec<Vec2> = (0..12).map(point).collect();
    let ring = upper
        .iter()
        .copied()
        .chain(upper.iter().map(|&at| 128.0 - at));
    let points: String = ring.map(|at| format!("({}, {}),", at.x, at.y)).collect();
    for (side, radius) in [("Left", 50.0), ("Right", 20.0)] {
        let posts = placed(
            &plain(&format!(
                r#"layers: [Road(name: "ring", points: [{points}], closed: true, width: 4),
                    Row(name: "a", along: "ring", every: 6.2832, offset: 15, side: {side})]"#
            )),
            "a",
        );
        assert_eq!(posts.len() as f32, radius);
        for post in &posts {
            assert_near(post.at().distance(Vec2::splat(64.0)), radius, 0.05);
            let others = posts.iter().filter(|&other| other != post);
            let nearest = others
                .map(|it| it.at().distance(post.at()))
                .fold(99.0, f32::min);
            assert_near(nearest, 6.27, 0.05);
            let to_road = 64.0 + 35.0 * (post.at() - 64.0).normalize() - post.at();
            assert!(post.front().dot(to_road.normalize()) > 0.999);
        }
    }
}

#[test]
fn a_fence_has_no_gap_on_rough_ground_across_tiles_at_any_level() {
    let baked = bake(&hillside(
        r#"layers: [Row(name: "a", size: (2, 0.1), closed: true,
            points: [(10, 10), (110, 21), (90, 115), (50, 70), (17, 100)])],
        output: (tile: 16, lods: [MaxError(0.5), Step(16)])"#,
    ));
    let pieces = items(&baked, "a");
    assert!(pieces.len() > 190);
    assert_eq!(loose_ends(&pieces), []);
    let coarse = top(&baked, "_lod1.glb");
    for piece in &pieces {
        assert_near(piece.scale, 1.0, 0.03);
        assert_eq!(piece.heights, [piece.position.y; 2]);
        assert!((piece.orientation * Vec3::Z).y.abs() < 1e-5);
        for end in ends(piece) {
            assert_near(end.y, coarse(end.xz()), 0.025);
        }
    }
}

#[test]
fn a_whole_number_of_equal_pieces_fits_a_slope() {
    let row = r#"layers: [Row(name: "a", size: (2, 0.1), points: [(10, 9), (50, 9)])]"#;
    let pieces = placed(&ramp(row), "a");
    // The slope is 44.72 m long.
    assert_eq!(pieces.len(), 22);
    for piece in &pieces {
        assert_near(piece.scale, 2000_f32.sqrt() / 44.0, 1e-4);
    }
    let turned = row.replace("size: (2, 0.1)", "size: (0.1, 2), turn: 90");
    for (piece, turned) in pieces.iter().zip(placed(&ramp(&turned), "a")) {
        assert!(
            turned
                .point(0.0, 1.0)
                .abs_diff_eq(piece.point(-1.0, 0.0), 1e-3)
        );
    }
}

#[test]
fn a_fence_leaves_open_a_later_road_a_gate_and_a_hole() {
    let pieces = placed(
        &plain(&format!(
            r#"layers: [
                {STREET},
                Row(name: "a", along: "street", size: (2, 0.1), offset: 4, side: Left),
                Road(points: [(40, 64), (40, 10)], width: 4, route: true),
                Prop(name: "gate", size: (4, 1), at: (70, 60)),
            ],
            holes: [Rectangle(center: (100, 60), size: (4, 4))]"#
        )),
        "a",
    );
    let loose = loose_ends(&pieces);
    let expected = [10.0, 37.4, 42.6, 67.9, 72.1, 97.0, 103.0, 118.0];
    let tolerances = [0.01, 0.2, 0.2, 0.01, 0.01, 1.01, 1.01, 0.01];
    assert_eq!(loose.len(), expected.len(), "{loose:?}");
    for ((end, x), tolerance) in loose.iter().zip(expected).zip(tolerances) {
        assert_near(end.x, x, tolerance);
    }
}

#[test]
fn a_row_stops_at_a_bridge_and_at_a_tunnel() {
    for height in [-20, 20] {
        let baked = bake(&plain(&format!(
            r#"layers: [
                Raise(height: {height}, mask: Rectangle(center: (64, 64), size: (30, 600), blend: 4)),
                Road(name: "b", points: [(8, 64), (120, 64)], width: 6, max_slope: 0,
                    bridge_above: 3, tunnel_below: 7, pins: [(at: (8, 64), height: 10)]),
                Row(name: "a", along: "b", every: 1, offset: 4),
            ]"#
        )));
        let road = &baked.description.ways[0];
        let span = road.points[road.spans[0].from][0]..road.points[road.spans[0].to][0];
        let is_beside = |post: &Item| (span.start + 0.1..span.end - 0.1).contains(&post.at().x);
        let posts = items(&baked, "a");
        assert!(!posts.iter().any(is_beside));
        // A tunnel's portals stand in rock, which takes a few metres more.
        let slack = if height > 0 { 5.1 } else { 2.1 };
        assert_near(
            posts.len() as f32 / 2.0,
            112.0 - (span.end - span.start),
            slack,
        );
    }
}

#[test]
fn a_row_lines_a_river_keeps_out_of_the_sea_and_obeys_its_mask() {
    let posts = placed(
        &ramp(
            r#"water: (sea_level: 20), layers: [
                River(name: "beck", points: [(120, 64), (8, 64)], width: 6, depth: 1, blend: 2),
                Row(name: "a", along: "beck", every: 5, offset: 8, mask: Height(below: 51)),
            ]"#,
        ),
        "a",
    );
    let xs = posts.iter().map(|post| post.position.x.round() as u32);
    assert!(xs.eq((45..=100).step_by(5).flat_map(|x| [x, x])));
}

#[test]
fn houses_inside_a_hairpin_touch_neither_the_road_nor_each_other() {
    let baked = bake(&plain(
        r#"layers: [
            Road(name: "b", points: [(8, 30), (90, 50), (104, 64), (90, 78), (8, 98)], width: 6),
            Row(name: "a", size: (8, 6), along: "b", every: 9, offset: 9, side: Right),
        ]"#,
    ));
    let homes = items(&baked, "a");
    assert!(homes.len() >= 16, "{}", homes.len());
    let is_inside = |home: &Item, at: Vec3| {
        let local = home.orientation.inverse() * (at - home.position);
        local.x.abs() < 3.9 && local.z.abs() < 2.9
    };
    for home in &homes {
        for point in home.base([8.0, 6.0]) {
            assert!(homes.iter().all(|it| it == home || !is_inside(it, point)));
            let mut road = baked.description.ways[0].points.iter();
            assert!(road.all(|&at| Vec3::from(at).xz().distance(point.xz()) > 2.9));
        }
    }
}

#[test]
fn a_row_says_how_it_falls_short() {
    for (fields, words) in [
        ("every: 9, offset: 200", "places nothing"),
        ("size: (8, 6), every: 5", "some are left out"),
        ("size: (8, 6), every: 20, offset: 4", "stand 7.0 m from it"),
    ] {
        let row = format!(r#"Row(name: "a", along: "street", {fields})"#);
        let found = warnings(&plain(&format!("layers: [{STREET}, {row}]")));
        assert!(found.len() == 1 && found[0].contains(words), "{found:?}");
    }
}

#[test]
fn a_row_that_cannot_be_made_is_refused() {
    for (fields, words) in [
        (r#"along: "stret", every: 9"#, "did you mean `street`?"),
        ("every: 9", "no line to follow"),
        (r#"along: "street""#, "no length by which to join"),
        (
            "points: [(0, 0), (120, 0)], every: 0.001",
            "the limit is 100000",
        ),
        ("points: [(0, 0), (900000, 0)], every: 50", "900 km long"),
        (
            "points: [(0, 0), (9, 0)], closed: true, every: 2",
            "at least 3",
        ),
    ] {
        let layers = format!(r#"layers: [{STREET}, Row(name: "a", {fields})]"#);
        assert_refused(&plain(&layers), words);
    }
    let dense = r#"Row(name: "a", along: "street", every: 0.001)"#;
    let (recipe, inputs) = load(&plain(&format!("layers: [{STREET}, {dense}]")));
    assert!(matches!(prepare(&recipe, &inputs), Err(Failure::Recipe(_))));
}

//! The piers, abutments and parapets of bridges, as rays find them in the collider.

use glam::{Vec2, Vec3};

use crate::ribbons::{Face, faces, heights_over};
use crate::support::{Baked, area_normal, assert_near, bake};

/// A road 8 m wide along z = 64 at a height of 100 m, over a gorge from x = 88 to 168.
fn gorge(before: &str, after: &str, output: &str) -> Baked {
    bake(&format!(
        "Grid(size: (256, 128), control: Heights([[100, 100, 100], [100, 100, 100]]), levels: 6,
            layers: [
                Raise(height: -20, mask: Rectangle(center: (128, 64), size: (80, 300))),
                {before}
                Road(points: [(10, 64), (246, 64)], width: 8, max_slope: 3, bridge_above: 6),
                {after}
            ], output: (collider: MaxError(30), {output}))"
    ))
}

/// The metres to each face that a ray meets from its front, nearest first.
fn hits(faces: &[Face], from: Vec3, direction: Vec3) -> Vec<f32> {
    let hit = |&face: &Face| {
        let [a, b, c] = face.map(|corner| corner - from);
        let is_inside = [[a, b], [b, c], [c, a]]
            .iter()
            .all(|[p, q]| p.cross(*q).dot(direction) < 0.0);
        let normal = area_normal(face);
        let distance = normal.dot(a) / normal.dot(direction);
        (is_inside && distance > 0.0).then_some(distance)
    };
    let mut hits: Vec<f32> = faces.iter().filter_map(hit).collect();
    hits.sort_by(f32::total_cmp);
    hits
}

/// The x of the west face of each pier.
fn supports(baked: &Baked) -> Vec<f32> {
    let solids = faces(baked, "roads_collider_glb");
    let hits = hits(&solids, Vec3::new(92.0, 90.3, 64.37), Vec3::X);
    hits.into_iter().map(|metres| 92.0 + metres).collect()
}

#[test]
fn a_walker_on_the_deck_meets_a_parapet_at_both_edges() {
    let solids = faces(&gorge("", "", "tile: 32"), "roads_collider_glb");
    for step in 0..200 {
        for height in [100.2, 100.6, 101.0] {
            let from = Vec3::new(86.013 + 0.42 * step as f32, height, 64.0);
            for side in [Vec3::Z, Vec3::NEG_Z] {
                assert_near(hits(&solids, from, side)[0], 4.0, 0.03);
            }
        }
    }
}

#[test]
fn piers_stand_at_even_spans_and_in_any_tiling() {
    let supports_of = |output| supports(&gorge("", "", output));
    let whole = supports_of("");
    assert_eq!(whole.len(), 3, "{whole:?}");
    for pair in whole.windows(2) {
        assert_near(pair[1] - pair[0], 21.0, 2.0);
    }
    let tiled = supports_of("tile: 16");
    assert_eq!(tiled.len(), whole.len());
    for (tiled, whole) in tiled.into_iter().zip(whole) {
        assert_near(tiled, whole, 1e-3);
    }
}

#[test]
fn foundations_lie_under_every_level_of_the_ground() {
    let baked = gorge("", "", "lods: [MaxError(20), Step(32)]");
    let mut foundations = faces(&baked, "roads_glb");
    foundations.retain(|&face| area_normal(face).y < -0.01 && face[0].y < 95.0);
    assert!(foundations.len() >= 10);
    for ending in ["glb", "lod1_glb", "collider_glb"] {
        let ground = faces(&baked, ending);
        for corner in foundations.as_flattened() {
            let over = heights_over(&ground, Vec2::new(corner.x, corner.z))[0];
            assert!(over > corner.y, "{ending}: {corner}");
        }
    }
}

#[test]
fn piers_keep_off_a_road_and_a_river_below() {
    let below = [
        "Road(points: [(128, 5), (128, 123)], width: 6, blend: 1),",
        "River(points: [(128, 5), (128, 123)], width: 6, depth: 1, blend: 1),",
    ];
    assert!(
        supports(&gorge("", "", ""))
            .iter()
            .any(|x| (125.0..131.0).contains(x))
    );
    for way in below {
        let supports = supports(&gorge(way, "", ""));
        assert_eq!(supports.len(), 3, "{supports:?}");
        assert!(
            supports.iter().all(|x| !(123.0..131.0).contains(x)),
            "{supports:?}"
        );
    }
}

#[test]
fn a_parapet_is_open_where_a_road_joins() {
    let side_road = "Road(points: [(82, 64), (82, 120)], width: 3, blend: 1),";
    let sides_met = |after| {
        let solids = faces(&gorge("", after, ""), "roads_collider_glb");
        let from = Vec3::new(82.1, 100.6, 64.0);
        [Vec3::NEG_Z, Vec3::Z].map(|side| !hits(&solids, from, side).is_empty())
    };
    assert_eq!(sides_met(""), [true, true]);
    assert_eq!(sides_met(side_road), [true, false]);
}

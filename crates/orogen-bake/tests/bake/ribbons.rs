//! The meshes of roads, against those of the ground.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::support::{Baked, Model, area_normal, assert_near, bake};

pub(crate) type Face = [Vec3; 3];

/// Rough ground of 129 by 129 samples a metre apart.
fn rough(layers: &str, output: &str) -> Baked {
    bake(&format!(
        "Grid(seed: 3, size: (128, 128), control: Heights([[0, 14, 3], [6, 16, 9], [2, 8, 12]]),
            levels: 6, displace: (amplitude: 2), layers: [{layers}], output: ({output}))"
    ))
}

/// The faces of all tiles' files with one ending.
pub(crate) fn faces(baked: &Baked, ending: &str) -> Vec<Face> {
    let is_wanted = |file: &&String| {
        let parts = file.split(['_', '.']);
        let is_of_tile = |part: &&str| *part == "t" || part.starts_with(['x', 'z']);
        let words: Vec<&str> = parts.skip_while(is_of_tile).collect();
        words.join("_") == ending
    };
    let mut faces = Vec::new();
    for file in baked.files.keys().filter(is_wanted) {
        faces.extend(baked.primitives(file).iter().flat_map(Model::faces));
    }
    assert!(!faces.is_empty(), "{ending}");
    faces
}

/// The height of each face that lies over a point.
pub(crate) fn heights_over(faces: &[Face], at: Vec2) -> Vec<f32> {
    let mut heights = Vec::new();
    for face in faces {
        let [a, b, c] = face.map(|corner| corner.xz() - at);
        let weights = Vec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
        if weights.min_element() >= 0.0 && weights.element_sum() > 0.0 {
            let corners = Vec3::from(face.map(|corner| corner.y));
            heights.push(weights.dot(corners) / weights.element_sum());
        }
    }
    heights
}

fn area(faces: &[Face]) -> f32 {
    faces.iter().map(|&face| area_normal(face).y / 2.0).sum()
}

const WINDING: &str = "Road(points: [(8, 20), (60, 50), (70, 100), (120, 110)], width: 5, blend: 4,
    max_slope: 6, mesh: true)";

#[test]
fn a_road_lies_just_above_every_level_of_detail_and_the_collider() {
    let output = "tile: 64, lods: [Step(1), MaxError(2), Step(16), Triangles(1500)],
        collider: MaxError(1)";
    let baked = rough(WINDING, output);
    let road = faces(&baked, "roads_glb");
    assert_eq!(road, faces(&baked, "roads_collider_glb"));
    for ending in ["glb", "lod1_glb", "lod2_glb", "lod3_glb", "collider_glb"] {
        let ground = faces(&baked, ending);
        for &[a, b, c] in &road {
            for point in [
                a.lerp(b, 0.02),
                a.midpoint(b),
                b.midpoint(c),
                (a + b + c) / 3.0,
            ] {
                let lift = point.y - heights_over(&ground, point.xz())[0];
                assert!((0.0..0.6).contains(&lift), "{ending}: {lift} at {point}");
            }
        }
    }
}

#[test]
fn tiles_share_out_the_road_and_one_without_it_has_no_file() {
    let tiled = rough(WINDING, "tile: 32");
    let whole = rough(WINDING, "");
    let [in_tiles, in_one] = [&tiled, &whole].map(|baked| area(&faces(baked, "roads_glb")));
    assert_near(in_tiles, in_one, 0.01);
    assert!(!tiled.files.contains_key("t_x3_z0_roads.glb"));
    assert_eq!(whole.description.data[0].file, "t_roads.glb");
}

#[test]
fn texture_coordinates_are_metres_across_and_along() {
    let road = "Road(points: [(10, 64), (110, 64)], width: 6, mesh: true)";
    let model = rough(road, "").model("t_roads.glb");
    for (at, uv) in model.positions.iter().zip(&model.uvs[0]) {
        assert!(uv.abs_diff_eq(Vec2::new(at.z - 61.0, at.x - 10.0), 1e-3));
    }
}

#[test]
fn a_crossing_is_covered_once_and_has_no_step() {
    let roads = "Road(points: [(10, 64), (110, 64)], width: 6, mesh: true),
        Road(points: [(40, 24), (100, 104)], width: 4, mesh: true)";
    let road = faces(&rough(roads, ""), "roads_glb");
    // The two share a parallelogram of 6 by 4 metres, at an angle whose sine is 0.8.
    assert_near(area(&road), 600.0 + 400.0 - 24.0 / 0.8, 0.01);
    let mut before: Option<f32> = None;
    for step in -200..200 {
        let at = Vec2::new(70.3137, 64.0071) + 0.05 * step as f32 * Vec2::new(0.6, 0.8);
        let heights = heights_over(&road, at);
        assert_eq!(heights.len(), 1, "{at}");
        assert_near(heights[0], before.unwrap_or(heights[0]), 0.03);
        before = Some(heights[0]);
    }
}

#[test]
fn roads_that_meet_end_to_end_close_their_corner() {
    let roads = "Road(points: [(10, 64), (64, 64)], width: 6, mesh: true),
        Road(points: [(64, 64), (64, 110)], width: 6, mesh: true)";
    let road = faces(&rough(roads, ""), "roads_glb");
    assert_eq!(heights_over(&road, Vec2::new(65.1, 62.8)).len(), 1);
}

/// A road 8 m wide along z = 64, over level ground at 100 m with a band across it at x = 128.
fn across_a_band(height: f32, mesh: bool) -> Vec<Face> {
    let baked = bake(&format!(
        "Grid(size: (256, 128), control: Heights([[100, 100, 100], [100, 100, 100]]), levels: 6,
            layers: [
                Raise(height: {height}, mask: Rectangle(center: (128, 64), size: (40, 300))),
                Road(points: [(10, 64), (246, 64)], width: 8, max_slope: 3, bridge_above: 6,
                    tunnel_below: 12, mesh: {mesh}),
            ], output: (tile: 32, collider: MaxError(1)))"
    ));
    let road = faces(&baked, "roads_glb");
    assert_eq!(road, faces(&baked, "roads_collider_glb"));
    road
}

/// The height of the one face over a point that looks up, and those of the faces that look down.
fn floor_and_undersides(road: &[Face], at: Vec2) -> (f32, Vec<f32>) {
    let mut floors = heights_over(road, at);
    // The sides of a pier lean outwards, and a tunnel's casing has a top.
    floors.retain(|height| (99.0..105.0).contains(height));
    assert_eq!(floors.len(), 1, "{at}");
    let reversed: Vec<Face> = road.iter().map(|&[a, b, c]| [a, c, b]).collect();
    (floors[0], heights_over(&reversed, at))
}

/// The upright faces, each as its z and that of its unit normal.
fn walls(road: &[Face]) -> Vec<(f32, f32)> {
    let mut walls = Vec::new();
    for &face in road {
        let normal = area_normal(face).normalize();
        if normal.y.abs() < 1e-3 {
            walls.push((face[0].z, normal.z));
        }
    }
    assert!(!walls.is_empty());
    walls
}

#[test]
fn a_bridge_has_a_deck_that_faces_outwards() {
    let road = across_a_band(-60.0, true);
    for x in [112.3, 120.3, 135.7, 143.7] {
        let (floor, undersides) = floor_and_undersides(&road, Vec2::new(x, 64.37));
        assert_near(floor, 100.0, 0.5);
        assert_eq!(undersides.len(), 1);
        assert_near(floor - undersides[0], 0.6, 1e-3);
    }
    let is_deck = |face: &&Face| {
        face.iter()
            .all(|at| (99.2..100.1).contains(&at.y) && (at.z - 64.0).abs() < 4.001)
    };
    let deck: Vec<Face> = road.iter().filter(is_deck).copied().collect();
    for (z, facing) in walls(&deck) {
        assert_near(z, 64.0 + 4.0 * facing, 1e-3);
    }
    let (_, on_land) = floor_and_undersides(&road, Vec2::new(50.3, 64.37));
    assert!(on_land.is_empty());
}

#[test]
fn a_tunnel_has_a_tube_that_faces_inwards() {
    let road = across_a_band(60.0, true);
    for x in [112.3, 127.9, 128.1, 143.7] {
        let (floor, roofs) = floor_and_undersides(&road, Vec2::new(x, 64.37));
        assert_near(floor, 100.0, 0.5);
        assert_eq!(roofs.len(), 1);
        assert_near(roofs[0] - floor, 5.0, 1e-3);
    }
    let is_tube = |face: &&Face| {
        let is_inside = face.iter().all(|at| (at.z - 64.0).abs() < 4.001);
        is_inside && area_normal(**face).normalize().x.abs() < 0.5
    };
    let tube: Vec<Face> = road.iter().filter(is_tube).copied().collect();
    for (z, facing) in walls(&tube) {
        assert_near(z, 64.0 - 4.0 * facing, 1e-3);
    }
    let (_, in_the_open) = floor_and_undersides(&road, Vec2::new(50.3, 64.37));
    assert!(in_the_open.is_empty());
}

#[test]
fn a_road_with_no_mesh_still_has_its_spans_from_ground_to_ground() {
    for height in [-60.0, 60.0] {
        let road = across_a_band(height, false);
        // The band runs from 108 to 148, and a cell is 2 m long.
        for x in 104..152 {
            let (floor, _) = floor_and_undersides(&road, Vec2::new(x as f32 + 0.3, 64.37));
            assert_near(floor, 100.0, 0.1);
        }
        assert_eq!(heights_over(&road, Vec2::new(80.3, 64.37)), [0.0; 0]);
    }
}

//! What roads are made of.

use glam::{UVec2, Vec3};
use orogen_bake::{Evaluation, Terrain, TileOutputs};
use orogen_work::Cancel;
use serde_json::{Value, json};

use crate::support::{Baked, assert_near, bake, heights, load};

/// A road with a bridge, and a lane beside it.
fn roads(road: &str, lane: &str) -> String {
    format!(
        "Grid(size: (128, 64), control: Heights([[0, 1, 0], [2, 0, 1]]), levels: 5, layers: [
            Raise(height: -9, mask: Rectangle(center: (64, 32), size: (12, 300))),
            Road(points: [(5, 20), (123, 20)], width: 6, max_slope: 3, bridge_above: 4, {road}),
            Road(points: [(5, 50), (40, 50)], width: 4, {lane}),
        ], output: (lods: [MaxError(1)], collider: MaxError(1)))"
    )
}

fn document(baked: &Baked) -> Value {
    let glb = gltf::Glb::from_slice(&baked.files["t_roads.glb"]).unwrap();
    serde_json::from_slice(&glb.json).unwrap()
}

#[test]
fn a_road_with_a_surface_is_textured_at_its_true_size() {
    let baked = bake(&roads("surface: Cobbles", "color: (255, 0, 0)"));
    let document = document(&baked);
    let materials = document["materials"].as_array().unwrap();
    let names: Vec<&Value> = materials.iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["road_cobbles", "road", "masonry_cobbles"]);
    assert_eq!(document["extensionsRequired"], Value::Null);

    let surface = &baked.description.surfaces[0];
    let color = &materials[0]["pbrMetallicRoughness"]["baseColorTexture"];
    let scale = &color["extensions"]["KHR_texture_transform"]["scale"];
    assert_near(scale[0].as_f64().unwrap() as f32 * surface.size, 1.0, 1e-6);
    for image in document["images"].as_array().unwrap() {
        assert!(baked.files.contains_key(image["uri"].as_str().unwrap()));
    }
    let plain = &materials[1]["pbrMetallicRoughness"]["baseColorFactor"];
    assert_eq!(*plain, json!([1.0, 0.0, 0.0, 1.0]));

    let ways = &baked.description.ways;
    assert_eq!(
        (ways[0].surface.as_deref(), ways[0].tint),
        (Some("cobbles"), Some([1.0; 3]))
    );
    assert_eq!((ways[1].surface.as_deref(), ways[1].tint), (None, None));
}

#[test]
fn a_surface_moves_no_ground_and_no_collider() {
    let [plain, paved] =
        ["mesh: true", "surface: Gravel, color: (9, 9, 9)"].map(|it| roads(it, ""));
    assert!(heights(&plain).values() == heights(&paved).values());
    let [plain, paved] = [plain, paved].map(|recipe| bake(&recipe));
    for file in ["t.glb", "t_roads_collider.glb"] {
        assert!(plain.files[file] == paved.files[file], "{file}");
    }
}

#[test]
fn a_tile_in_memory_has_a_part_for_each_primitive() {
    let text = roads("surface: Asphalt, masonry: Rock", "mesh: true");
    let (recipe, inputs) = load(&text);
    let evaluation = Evaluation::default();
    let terrain = Terrain::new(&recipe, &inputs, &evaluation).unwrap();
    let outputs = TileOutputs::new(&terrain, &evaluation).unwrap();
    let tile = outputs.tile(&terrain, UVec2::ZERO, Cancel::NEVER);
    let mesh = tile.unwrap().roads.unwrap();

    let surfaces: Vec<_> = mesh.parts.iter().map(|it| it.surface.as_deref()).collect();
    assert_eq!(surfaces, [Some("asphalt"), None, Some("rock")]);
    for (part, model) in mesh.parts.iter().zip(bake(&text).primitives("t_roads.glb")) {
        let corners =
            |triangle: &[u32; 3]| triangle.map(|it| Vec3::from(mesh.positions[it as usize]));
        let faces = mesh.triangles[part.triangles.clone()].iter().map(corners);
        assert!(model.faces().eq(faces), "{}", part.name);
    }
}

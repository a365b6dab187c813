//! What is kept of an artist's file, and what is refused.

use glam::{Vec2, Vec3, vec3};
use orogen_core::Surface;
use orogen_model::{Alpha, EncodedModel, ImportedModel};
use orogen_texture::Wrap;
use serde_json::json;

use crate::document::{FLOAT, TestDocument, data_uri, png};

/// It faces +Z.
const TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

fn triangle() -> TestDocument {
    let mut document = TestDocument::new();
    document.primitive(&TRIANGLE);
    document
}

/// With an image, whose coordinates are its X and Y.
fn textured_triangle(uri: &str, alpha_mode: &str) -> TestDocument {
    let mut document = TestDocument::new();
    let material = document.textured(uri, alpha_mode);
    let uvs = document.accessor(&TRIANGLE.map(Vec3::truncate), FLOAT, "VEC2");
    let primitive = document.primitive(&TRIANGLE);
    primitive["material"] = material.into();
    primitive["attributes"]["TEXCOORD_0"] = uvs.into();
    document
}

fn finest(model: &EncodedModel) -> &Surface {
    &model.variations[0].lods[0].primitives[0].surface
}

fn face_normals(surface: &Surface) -> Vec<Vec3> {
    let normal = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| surface.positions[vertex as usize]);
        (b - a).cross(c - a).normalize()
    };
    surface.triangles.iter().map(normal).collect()
}

fn white() -> Vec<u8> {
    png(|_, _| [255; 4])
}

#[test]
fn nested_nodes_place_a_mesh_and_a_mirror_keeps_its_front() {
    let mut document = triangle();
    let normals = document.accessor(&[vec3(0.6, 0.0, 0.8); 3], FLOAT, "VEC3");
    document.0["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = normals.into();
    document.0["nodes"] = json!([
        {"translation": [0, 0, 5], "children": [1]},
        {"scale": [-2, 1, 1], "mesh": 0},
    ]);
    let model = document.import();
    let surface = finest(&model);
    assert_eq!(
        surface.bounds(),
        (vec3(-2.0, 0.0, 5.0), vec3(0.0, 1.0, 5.0))
    );
    assert_eq!(face_normals(surface), [Vec3::Z]);
    assert!(surface.normals[0].abs_diff_eq(vec3(-0.3, 0.0, 0.8).normalize(), 1e-6));
}

#[test]
fn strips_and_fans_without_normals_get_flat_ones() {
    let far = vec3(1.0, 1.0, 0.0);
    for (mode, corners) in [(5, [Vec3::X, Vec3::Y, far]), (6, [Vec3::X, far, Vec3::Y])] {
        let mut document = TestDocument::new();
        document.primitive(&[&[Vec3::ZERO], &corners[..]].concat())["mode"] = mode.into();
        let model = document.import();
        assert_eq!(face_normals(finest(&model)), [Vec3::Z; 2]);
        assert_eq!(finest(&model).normals, [Vec3::Z; 6]);
    }
}

#[test]
fn quantized_and_sparse_accessors_are_read() {
    let mut document = triangle();
    let steps = document.accessor(&[[0_i16; 3], [32767, 0, 0], [0; 3]], 5122, "VEC3");
    let (indices, values) = (document.view(&[2]), document.view(&[0, 0, 1, 128, 0, 0]));
    document.0["accessors"][steps]["normalized"] = true.into();
    document.0["accessors"][steps]["sparse"] = json!({
        "count": 1,
        "indices": {"bufferView": indices, "componentType": 5121},
        "values": {"bufferView": values},
    });
    document.0["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = steps.into();
    document.0["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(
        finest(&document.import()).positions,
        [Vec3::ZERO, Vec3::X, Vec3::NEG_Y]
    );
}

#[test]
fn primitives_of_one_material_join_and_are_white_without_colours() {
    let mut document = triangle();
    let red = document.accessor(&[Vec3::X; 3], FLOAT, "VEC3");
    document.primitive(&TRIANGLE)["attributes"]["COLOR_0"] = red.into();
    let expected = [[[65535; 4]; 3], [[65535, 0, 0, 65535]; 3]].concat();
    assert_eq!(finest(&document.import()).colors, expected);
}

/// The example of `KHR_texture_transform`'s specification, which shows the image's lower left quarter.
#[test]
fn a_texture_transform_moves_the_coordinates() {
    let mut document = textured_triangle(&data_uri(&white()), "OPAQUE");
    let transform = json!({"offset": [0, 1], "rotation": 90_f32.to_radians(), "scale": [0.5, 0.5]});
    document.0["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": transform});
    let model = document.import();
    for (uv, expected) in finest(&model).uvs[0]
        .iter()
        .zip([[0.0, 1.0], [0.0, 0.5], [0.5, 1.0]])
    {
        assert!(uv.abs_diff_eq(Vec2::from(expected), 1e-6), "{uv}");
    }
}

#[test]
fn a_material_keeps_its_maps_and_an_image_is_stored_once_without_its_gamma() {
    let mut document = textured_triangle("my%20bark.png", "MASK");
    let map = json!({"index": 0});
    let material = &mut document.0["materials"][0];
    material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = map.clone();
    material["normalTexture"] = map.clone();
    material["emissiveTexture"] = map;
    material["emissiveFactor"] = json!([1, 0.5, 0]);
    material["occlusionTexture"] = json!({"index": 0, "texCoord": 1});
    material["doubleSided"] = true.into();
    document.push("samplers", json!({"wrapS": 33071, "wrapT": 33071}));
    document.0["textures"][0]["sampler"] = 0.into();
    document.push("images", json!({"uri": "unused.png"}));
    let companions = ImportedModel::companions("art/a.gltf", &document.bytes());
    assert_eq!(companions, ["art/my bark.png"]);

    let model = document.import_with(&white()).unwrap();
    let material = &model.materials[0];
    assert_eq!(Vec::from_iter(material.images()), [0; 4]);
    assert_eq!(material.occlusion_image, None);
    assert_eq!(
        (material.emissive, material.wrap),
        ([1.0, 0.5, 0.0], Wrap::Clamp)
    );
    assert_eq!(
        (material.alpha, material.is_double_sided),
        (Alpha::Mask(0.5), true)
    );
    assert_eq!(finest(&model).tangents.len(), 3);
    assert_eq!(model.decoded().images[0].texels, [[255; 4]; 256]);
    let has_gamma = |file: &[u8]| file.windows(4).any(|name| name == b"gAMA");
    assert!(has_gamma(&white()) && !has_gamma(&model.image_files[0]));
}

#[test]
fn blended_leaves_are_cut_out_and_glass_stays_blended() {
    let alpha = |image: Vec<u8>| {
        textured_triangle(&data_uri(&image), "BLEND")
            .import()
            .materials[0]
            .alpha
    };
    let leaves = png(|x, _| [0, 99, 0, if x < 8 { 255 } else { 0 }]);
    assert!(matches!(alpha(leaves), Alpha::Mask(_)));
    assert_eq!(alpha(png(|_, _| [0, 0, 99, 100])), Alpha::Blend);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let refusal = |document: &TestDocument, companion: &[u8]| {
        document.import_with(companion).unwrap_err().message
    };
    for name in ["KHR_draco_mesh_compression", "EXT_texture_webp"] {
        let mut document = triangle();
        document.0["extensionsRequired"] = json!([name]);
        assert_eq!(refusal(&document, &[]), format!("it needs `{name}`"));
    }
    let textured = textured_triangle("bark.png", "OPAQUE");
    assert_eq!(
        refusal(&textured, &[]),
        "it needs `bark.png`, and it is empty"
    );
    assert!(refusal(&textured, b"RIFF").starts_with("in its image `bark.png`, it is neither"));
    assert!(refusal(&textured, &white()[..70]).contains("not a whole, valid PNG"));

    let changed = |pointer: &str, value: u64| {
        let mut document = triangle();
        document.0["meshes"][0]["primitives"][0]["mode"] = 4.into();
        *document.0.pointer_mut(pointer).unwrap() = value.into();
        refusal(&document, &[])
    };
    assert!(changed("/accessors/0/count", 4).contains("cut short"));
    assert!(changed("/accessors/0/count", 1 << 40).contains("more than 4194304"));
    assert!(changed("/meshes/0/primitives/0/mode", 1).contains("no triangles"));
}

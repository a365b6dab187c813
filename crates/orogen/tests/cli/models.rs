//! Models in a build: their files, their inputs and their errors.

use std::collections::BTreeMap;

use crate::project::{OUT, Project, hill, png};

/// A triangle whose positions and image lie beside it.
const SIGN: &str = r#"{
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "the%20paint.png"}],
    "accessors": [{
        "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
        "min": [0, 0, 0], "max": [1, 1, 0]
    }],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "sign.bin", "byteLength": 36}]
}"#;
const CORNERS: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
const PAINT: &str = "art/the paint.png";

/// Two rules place the built-in fence, and one a file of the same name.
fn fenced(fields: &str) -> Project {
    let scatter = r#"scatter: [
        (name: "a", model: File("../art/Fence.gltf"), density: 50, radius: 1),
        (name: "b", model: Fence, density: 50, radius: 1),
        (name: "c", model: Fence, density: 50, radius: 1),
    ], output: (tile: 16)"#;
    let project = Project::new(&[("t", &hill(&format!("{scatter}, {fields}")))]);
    project.write("art/Fence.gltf", SIGN);
    project.write("art/sign.bin", CORNERS.map(f32::to_le_bytes).as_flattened());
    project.write(PAINT, png(0));
    project
}

fn changed<T: PartialEq>(old: &BTreeMap<String, T>, new: &BTreeMap<String, T>) -> Vec<String> {
    let names = new.keys().filter(|&name| old.get(name) != new.get(name));
    names
        .map(|name| name.rsplit(['/', '\\']).next().unwrap().into())
        .collect()
}

#[test]
fn each_model_is_written_once_and_needs_no_file_of_the_artists() {
    let project = fenced("");
    project.expect("build", 0, "");
    let manifest = project.manifest("t");
    let of_each = |list: &str, field: &str| {
        let entries = manifest[list].as_array().unwrap().iter();
        Vec::from_iter(entries.map(|entry| entry[field].as_str().unwrap().to_owned()))
    };
    assert_eq!(of_each("models", "name"), ["fence_2", "fence"]);
    assert_eq!(
        of_each("placements", "model"),
        ["fence_2", "fence", "fence"]
    );

    let span = &manifest["models"][1]["variations"][2];
    assert_eq!(span["lods"][1]["file"], "t_model_fence_2_lod1.glb");
    assert_eq!(span["collider"]["file"], "t_model_fence_2_collider.glb");
    assert_eq!(span["footprint"]["max"][0], 1.25);

    let glb = project.bytes(&format!("{OUT}/t/t_model_fence_2_0.glb"));
    let root = gltf::Gltf::from_slice(&glb).unwrap().document.into_json();
    assert!(root.extensions_required.is_empty());
    let image = root.images[0].uri.as_deref().unwrap();
    assert_eq!(manifest["models"][0]["images"][0], image);
    assert_eq!(project.bytes(&format!("{OUT}/t/{image}")), png(0));
}

#[test]
fn a_changed_image_changes_only_its_copy() {
    let project = fenced("");
    project.expect("build", 0, "");
    let before = project.times();
    project.write(PAINT, png(9));
    project.expect("build --explain", 0, "the paint.png");
    assert_eq!(
        changed(&before, &project.times()),
        ["t.json", "t_model_fence_2_image0.png", "t_stream.json"]
    );
}

#[test]
fn a_missing_or_broken_file_is_an_error_at_its_line() {
    let project = fenced("");
    let expect = |command: &str, words: &str| {
        let said = project.expect(command, 1, words);
        assert!(said.contains("t.ron:2:"), "{said}");
    };
    project.write(PAINT, &png(0)[..50]);
    expect(
        "build",
        "in its image `the%20paint.png`, it is not a whole, valid PNG",
    );
    project.remove(PAINT);
    expect("build", "cannot read `../art/the paint.png`");
    project.write("art/Fence.gltf", &SIGN[..99]);
    expect("build", "not a whole, valid glTF");
    expect("inspect t", "not a whole, valid glTF");
    project.remove("art");
    expect("build", "cannot read `../art/Fence.gltf`");
}

#[test]
fn the_library_has_the_models_of_the_build() {
    let project = fenced("");
    project.expect("build", 0, "");
    let terrain = orogen::Terrain::open(project.path("pipeline/t.ron")).unwrap();
    let (models, manifest) = (terrain.models().unwrap(), project.manifest("t"));
    assert_eq!(models[0].images, [png(0)]);
    assert_eq!(
        models[0].variations[0].lods[0].meshes[0]
            .1
            .positions
            .as_flattened(),
        CORNERS
    );
    let span = &models[1].variations[1];
    let listed = &manifest["models"][1]["variations"][1];
    assert_eq!(
        listed["lods"][0]["triangles"],
        span.lods[0].meshes[0].1.triangles.len()
    );
    assert_eq!(
        listed["collider"]["triangles"],
        span.collider.as_ref().unwrap().triangles.len()
    );
}

#[test]
fn a_diff_tells_of_another_model() {
    let project = fenced("");
    project.save(
        "u",
        &project
            .text("pipeline/t.ron")
            .replace("\"b\", model: Fence", "\"b\", model: Bush"),
    );
    project.expect("diff t u", 0, "0 moved; its model changed");
}

#[test]
fn a_path_starts_from_the_part_that_holds_it() {
    let project = fenced("");
    let part = r#"Grid(scatter: [(name: "sign", model: File("Fence.gltf"), density: 50)])"#;
    project.write("art/signs.ron", part);
    project.save("t", &hill(r#"extends: ["../art/signs.ron"]"#));
    project.expect("build", 0, "1 built");
    assert_eq!(project.manifest("t")["models"][0]["name"], "fence");
}

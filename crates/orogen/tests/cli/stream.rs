//! The stream manifest and its pages, read as a game reads them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::project::{OUT, Project, hill};

const DRESSED: &str = r#"
    layers: [
        Road(points: [(4, 30), (60, 34)], width: 3, max_slope: 30, surface: Cobbles, color: (255, 200, 200)),
        Prop(name: "spawn", at: (50, 10)),
    ],
    water: (sea_level: 0.5),
    materials: [(name: "meadow", surface: Grass)],
    output: (tile: 4, lods: [MaxError(0.1), MaxError(1)], collider: MaxError(0.5))"#;

fn read(project: &Project, name: &str) -> Value {
    serde_json::from_slice(&project.bytes(&format!("{OUT}/a/{name}"))).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Adds the tiles under `node`, and checks each file of it against the `files` of its page.
fn descend(project: &Project, node: &Value, files: &Value, tiles: &mut BTreeMap<[u64; 2], Value>) {
    let lods = list(&node["lods"]).iter().map(|lod| &lod["file"]);
    let single = ["collider", "color", "water", "roads", "placements", "page"].map(|it| &node[it]);
    let named = lods.chain(single).chain(list(&node["splats"]));
    for name in named.filter_map(Value::as_str) {
        let bytes = project.bytes(&format!("{OUT}/a/{name}"));
        let hash = blake3::hash(&bytes).to_hex();
        assert_eq!(
            files[name],
            json!({"bytes": bytes.len(), "hash": hash[..16]})
        );
    }
    let place = |node: &Value| ["x", "z"].map(|axis| node[axis].as_u64().unwrap());
    if node["level"] == 0 {
        assert_eq!(tiles.insert(place(node), node.clone()), None);
    }
    let page = node["page"].as_str().map(|name| read(project, name));
    let (parent, files) = page.as_ref().map_or((node, files), |it| (it, &it["files"]));
    for child in list(&parent["children"]) {
        assert_eq!(place(child).map(|it| it / 2), place(node));
        descend(project, child, files, tiles);
    }
}

fn tiles(project: &Project) -> BTreeMap<[u64; 2], Value> {
    let stream = read(project, "a_stream.json");
    let mut tiles = BTreeMap::new();
    descend(project, &stream["root"], &stream["files"], &mut tiles);
    tiles
}

#[test]
fn the_tree_leads_to_every_tile_of_the_manifest_once() {
    let project = Project::new(&[("a", &hill(DRESSED))]);
    project.expect("build", 0, "Built");
    let found = tiles(&project);
    assert_eq!(found.len(), 64);
    for tile in list(&project.manifest("a")["tiles"]) {
        let node = &found[&["x", "z"].map(|axis| tile[axis].as_u64().unwrap())];
        assert_eq!(node["lods"], tile["lods"]);
        assert_eq!(node["bounds"], tile["bounds"]);
        assert_eq!(node["collider"], tile["collider"]["file"]);
    }
    assert!(found[&[0, 0]]["water"].is_string());
    assert!(found[&[3, 3]]["water"].is_null(), "the hilltop is dry");
}

#[test]
fn a_prop_is_found_without_reading_any_page() {
    let project = Project::new(&[("a", &hill(DRESSED))]);
    project.expect("build", 0, "Built");
    let spawn = &read(&project, "a_stream.json")["placements"][0];
    assert_eq!(spawn["files"], json!(["a_x6_z1_scatter.json"]));
}

#[test]
fn a_tile_without_placements_names_no_file_for_them() {
    let recipe = hill(&DRESSED.replace("tile: 4", "tile: 4, placements: Binary"));
    let project = Project::new(&[("a", &recipe)]);
    project.expect("build", 0, "Built");
    let found = tiles(&project);
    let files = found.values().filter_map(|it| it["placements"].as_str());
    assert_eq!(Vec::from_iter(files), ["a_x6_z1_scatter.bin"]);
}

#[test]
fn the_first_file_holds_only_the_top_of_a_deep_tree() {
    let output = "output: (tile: 2, lods: [Step(2)])";
    let project = Project::new(&[("a", &hill(output).replace("levels: 4", "levels: 5"))]);
    project.expect("build", 0, "Built");
    let nodes = project.text(&format!("{OUT}/a/a_stream.json"));
    assert_eq!(nodes.matches(r#""level":"#).count(), 1 + 4 + 16 + 64);
    assert_eq!(tiles(&project).len(), 1024);
}

#[test]
fn an_edit_changes_only_the_pages_above_it() {
    let project = Project::new(&[("a", &hill(DRESSED))]);
    project.expect("build", 0, "Built");
    project.replace("pipeline/a.ron", "(50, 10)", "(51, 11)");
    let built = &project.events("build", "built")[0];
    let written = [
        "a_x6_z1_scatter.json",
        "a_stream2_x1_z0.json",
        "a_stream.json",
    ];
    assert_eq!(built["written"], json!(written));
    assert_eq!(tiles(&project).len(), 64);
}

#[test]
fn an_untiled_terrain_is_one_node() {
    let project = Project::new(&[("a", &hill("water: (sea_level: 1), output: (format: Gltf)"))]);
    project.expect("build", 0, "Built");
    let stream = read(&project, "a_stream.json");
    assert_eq!(stream["root"]["water"], "a_water.gltf");
    assert_eq!(stream["horizon"], "a_horizon.gltf");
    assert!(stream["files"]["a.bin"].is_object());
}

#[test]
fn a_roads_material_names_its_surface_and_its_tint() {
    let project = Project::new(&[("a", &hill(DRESSED))]);
    project.expect("build", 0, "Built");
    let roads = project.bytes(&format!("{OUT}/a/a_x3_z3_roads.glb"));
    let roads = gltf::Glb::from_slice(&roads).unwrap();
    let roads: Value = serde_json::from_slice(&roads.json).unwrap();
    let extras = &roads["materials"][0]["extras"];
    assert_eq!(extras["surface"], "cobbles");
    // White over the surface's mean of 128, in linear light.
    assert!((extras["tint"][0].as_f64().unwrap() - 4.63).abs() < 0.05);
}

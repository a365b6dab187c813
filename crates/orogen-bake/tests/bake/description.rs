//! What the manifest says of a whole terrain.

use serde_json::Value;

use crate::support::{bake, ramp};

#[test]
fn the_bounds_are_the_same_whatever_the_outputs_are() {
    let cases = [
        "output: (lods: [])",
        r#"scatter: [(name: "pine", density: 50)], output: (lods: [])"#,
        r#"materials: [(name: "grass", color: (0, 9, 0))], output: (lods: [], tile: 64)"#,
        "output: (lods: [], collider: Step(8))",
        "output: (lods: [], heightmaps: [Unreal])",
        "output: (lods: [], tile: 64, tile_heightmaps: [R32])",
        "output: (lods: [Step(8)], tile: 64, seams: Skirts)",
    ];
    for fields in cases {
        let bounds = bake(&ramp(fields)).description.bounds;
        assert_eq!(bounds.min, [0.0; 3], "{fields}");
        assert_eq!(bounds.max, [128.0, 64.0, 128.0], "{fields}");
    }
}

#[test]
fn a_missing_name_or_texture_is_null_as_in_the_first_release() {
    let baked = bake(&ramp(
        r#"layers: [Road(points: [(9, 0), (9, 128)], width: 4)],
        materials: [(name: "grass", color: (0, 9, 0))]"#,
    ));
    let json = serde_json::to_value(baked.description).unwrap();
    assert_eq!(json.pointer("/ways/0/name"), Some(&Value::Null));
    assert_eq!(json.pointer("/materials/0/texture"), Some(&Value::Null));
}

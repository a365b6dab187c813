//! Materials and scatter.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};

use crate::support::{assert_near, bake, bits, pixels, ramp};

const MATERIALS: &str = r#"materials: [
    (name: "a", color: (200, 100, 0)),
    (name: "b", color: (0, 0, 0), mask: Height(above: 20, blend: 10)),
    (name: "c", color: (0, 0, 0), mask: All([Height(above: 20), Noise(wavelength: 9)])),
    (name: "d", color: (0, 0, 0), mask: All([Height(above: 20), Value(0.33)])),
    (name: "e", color: (1, 2, 3), mask: Height(above: 60, blend: 30)),
]"#;

/// 0.4 trees a square metre, on the western half of the ramp.
const SCATTER: &str =
    r#"scatter: [(name: "tree", density: 4000, scale: (2, 3), mask: Height(below: 32))]"#;

#[test]
fn splat_weights_sum_to_one() {
    let baked = bake(&ramp(&format!("{MATERIALS}, output: (color: Baked)")));
    let first_page = pixels(&baked.files["t_splat0.png"]);
    let second_page = pixels(&baked.files["t_splat1.png"]);
    for (first, second) in first_page.chunks(4).zip(second_page.chunks(4)) {
        let shares = first.iter().chain(second).copied();
        assert_eq!(shares.map(u32::from).sum::<u32>(), 255);
    }
    assert_eq!(first_page[4 * 30..][..4], [128, 127, 0, 0]);
    assert_eq!(second_page[4 * 128], 255);
}

#[test]
fn baked_colours_are_the_materials_own() {
    let baked = bake(&ramp(&format!("{MATERIALS}, output: (color: Baked)")));
    let texels = baked.image_of("t.glb");
    assert_eq!(texels[..3], [200, 100, 0]);
    assert_eq!(texels[3 * 128..][..3], [1, 2, 3]);
}

#[test]
fn vertex_colours_are_the_materials_own_in_linear_light() {
    let model = bake(&ramp(MATERIALS)).model("t.glb");
    assert!(model.colors[0].abs_diff_eq(Vec3::new(0.5776, 0.1274, 0.0), 1e-4));
}

#[test]
fn scatter_ignores_tile_borders() {
    let whole = trees("");
    let tiled = trees("tile: 23");
    let set = |trees: &[Vec3]| trees.iter().map(bits).collect::<BTreeSet<_>>();
    assert_eq!(set(&whole), set(&tiled));
    assert_eq!(whole.len(), tiled.len());
}

#[test]
fn scatter_has_its_density_lies_on_the_ground_and_keeps_its_distance() {
    let trees = trees("");
    let expected_count = 0.4 * 64.5 * 128.0;
    assert_near(trees.len() as f32 / expected_count, 1.0, 0.03);
    let least_distance = 0.55 / 0.4f32.sqrt();
    for (index, tree) in trees.iter().enumerate() {
        assert_near(tree.y, tree.x / 2.0, 1e-4);
        assert!(tree.x <= 65.0);
        for other in &trees[..index] {
            assert!(tree.xz().distance(other.xz()) > least_distance);
        }
    }
}

/// The position of every tree, once its scale is checked.
fn trees(tiling: &str) -> Vec<Vec3> {
    let baked = bake(&ramp(&format!("{SCATTER}, output: (lods: [], {tiling})")));
    let mut positions = Vec::new();
    for name in baked.files.keys() {
        if !name.ends_with("_scatter.json") {
            continue;
        }
        for tree in baked.json(name)["tree"].as_array().unwrap() {
            assert!((2.0..=3.0).contains(&tree["scale"].as_f64().unwrap()));
            let position = serde_json::from_value(tree["position"].clone()).unwrap();
            positions.push(Vec3::from_array(position));
        }
    }
    positions
}

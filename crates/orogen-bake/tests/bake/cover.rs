//! Materials and scatter.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};

use crate::support::{Baked, bake, pixels, ramp};

const MATERIALS: &str = r#"materials: [
    (name: "a", color: (200, 100, 0)),
    (name: "b", color: (0, 0, 0), mask: Height(above: 20, blend: 10)),
    (name: "c", color: (0, 0, 0), mask: All([Height(above: 20), Noise(wavelength: 9)])),
    (name: "d", color: (0, 0, 0), mask: All([Height(above: 20), Value(0.33)])),
    (name: "e", color: (1, 2, 3), mask: Height(above: 60, blend: 30)),
]"#;

#[test]
fn splat_weights_sum_to_one_and_colours_are_the_materials_own() {
    let baked = bake(&ramp(&format!("{MATERIALS}, output: (color: Baked)")));
    let [first, second] = [0, 1].map(|page| pixels(&baked.files[&format!("t_splat{page}.png")]));
    assert!(first.chunks(4).zip(second.chunks(4)).all(|(a, b)| {
        a.iter()
            .chain(b)
            .map(|&share| u32::from(share))
            .sum::<u32>()
            == 255
    }));
    assert_eq!(
        (&first[4 * 30..][..4], second[4 * 128]),
        (&[128, 127, 0, 0][..], 255)
    );
    let texels = baked.embedded_image("t.glb");
    assert_eq!(
        [&texels[..3], &texels[3 * 128..][..3]],
        [[200, 100, 0], [1, 2, 3]]
    );
    assert!(
        bake(&ramp(MATERIALS)).model("t.glb").colors[0]
            .abs_diff_eq(Vec3::new(0.5776, 0.1274, 0.0), 1e-4)
    );
}

fn placements(baked: &Baked) -> Vec<Vec3> {
    let files = baked
        .files
        .iter()
        .filter(|(name, _)| name.ends_with("_scatter.json"));
    let lists = files.map(|(_, bytes)| {
        serde_json::from_slice::<serde_json::Value>(bytes).unwrap()["tree"].take()
    });
    let items: Vec<_> = lists
        .flat_map(|list| list.as_array().unwrap().clone())
        .collect();
    assert!(
        items
            .iter()
            .all(|item| (2.0..=3.0).contains(&item["scale"].as_f64().unwrap()))
    );
    items
        .into_iter()
        .map(|mut item| {
            serde_json::from_value::<[f32; 3]>(item["position"].take())
                .unwrap()
                .into()
        })
        .collect()
}

#[test]
fn scatter_has_its_density_keeps_its_distance_and_ignores_tile_borders() {
    let scatter =
        r#"scatter: [(name: "tree", density: 4000, scale: (2, 3), mask: Height(below: 32))]"#;
    let [whole, tiled] = ["", "tile: 23"].map(|tile| {
        placements(&bake(&ramp(&format!(
            "{scatter}, output: (lods: [], {tile})"
        ))))
    });
    let set = |all: &[Vec3]| {
        all.iter()
            .map(|at| at.to_array().map(f32::to_bits))
            .collect::<BTreeSet<_>>()
    };
    assert_eq!((set(&whole), whole.len()), (set(&tiled), tiled.len()));
    assert!(
        (whole.len() as f32 / (0.4 * 64.5 * 128.0) - 1.0).abs() < 0.03,
        "{}",
        whole.len()
    );
    assert!(
        whole
            .iter()
            .all(|at| (at.y - at.x / 2.0).abs() < 1e-4 && at.x <= 65.0)
    );
    assert!(whole.iter().enumerate().all(|(i, a)| {
        whole[..i]
            .iter()
            .all(|b| a.xz().distance(b.xz()) > 0.55 / 0.4f32.sqrt())
    }));
}

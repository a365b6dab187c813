//! The images that are baked for tiles and their levels.

use crate::support::{Baked, bake, pixels};

#[test]
fn a_coarse_level_is_a_small_download() {
    let baked = bake(
        r#"Grid(
            size: (256, 256), control: Heights([[0, 40], [10, 90]]), levels: 8, displace: (amplitude: 20),
            materials: [(name: "a", color: (100, 128, 60)), (name: "b", color: (9, 9, 9), mask: Slope(above: 25))],
            output: (lods: [MaxError(0.2), Step(256)], color: Baked, normal_map: true, seams: Skirts, tile: 256),
        )"#,
    );
    let own_bytes =
        ["t_x0_z0_lod1.glb", "t_x0_z0_lod1_normal.png"].map(|file| baked.files[file].len());
    assert!(own_bytes.iter().sum::<usize>() < 10_000, "{own_bytes:?}");
    assert_eq!(baked.image_of("t_x0_z0.glb").len(), 3 * 257 * 257);
    let color_maps = baked.files.keys().filter(|file| file.contains("color"));
    assert_eq!(Vec::from_iter(color_maps), ["t_x0_z0_color.png"]);
}

#[test]
fn a_hollow_is_darker_than_the_plain_around_it() {
    let texels = pixels(&pitted("color: (200, 200, 200)", "color: Baked").files["t_color.png"]);
    let red = |x: usize, z: usize| texels[3 * (65 * z + x)];
    assert_eq!(red(2, 2), 200);
    assert!(red(32, 32) < 180);
}

#[test]
fn a_tiles_colours_are_that_part_of_the_whole() {
    let whole = pixels(&pitted("surface: Grass", "").files["t_color.png"]);
    let tile = pixels(&pitted("surface: Grass", "tile: 32").files["t_x1_z1_color.png"]);
    let rows = whole.chunks(3 * 65).skip(32);
    assert_eq!(
        tile,
        rows.flat_map(|row| row[3 * 32..].to_vec())
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_surface_leaves_a_stated_colouring_alone() {
    let baked = pitted("surface: Grass", "color: Vertices");
    assert!(!baked.files.contains_key("t_color.png"));
    assert!(!baked.model("t.glb").colors.is_empty());
}

/// A plain of 65² samples with a pit in its middle, and one material.
fn pitted(look: &str, output: &str) -> Baked {
    bake(&format!(
        r#"Grid(
            size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 6,
            layers: [Raise(height: -10, mask: Circle(center: (32, 32), radius: 6, blend: 6))],
            materials: [(name: "a", {look})], output: ({output}),
        )"#
    ))
}

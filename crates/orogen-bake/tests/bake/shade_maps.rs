//! `color: Splat`, its shade maps, and meshes without texture coordinates.

use glam::{UVec2, Vec3};
use orogen_texture::{Image, decode_image, to_linear, to_srgb};

use crate::support::{Baked, bake, pixels};

const COLORS: [[u8; 3]; 2] = [[96, 124, 62], [150, 140, 130]];

/// Hills of 129² samples, 2 m apart, with grass and bare rock.
fn hills(output: &str) -> Baked {
    bake(&format!(
        r#"Grid(
            size: (256, 256), control: Heights([[30, 0, 40], [0, -30, 10], [50, 0, 20]]), levels: 6,
            displace: (amplitude: 12),
            materials: [
                (name: "grass", surface: Grass, color: (96, 124, 62)),
                (name: "rock", color: (150, 140, 130), mask: Slope(above: 25, blend: 15)),
            ],
            output: ({output}),
        )"#
    ))
}

fn shade(baked: &Baked, tile: &str) -> Image {
    decode_image(&baked.files[&format!("t{tile}_shade.png")]).unwrap()
}

fn column(image: &Image, x: u32) -> Vec<[u8; 4]> {
    let rows = image.texels.chunks(image.size.x as usize);
    rows.map(|row| row[x as usize]).collect()
}

#[test]
fn splat_meshes_have_only_the_coordinates_that_are_asked_for() {
    let asking = [
        ("", 0),
        ("uv: Repeat(4)", 1),
        ("uv2: Tile", 2),
        ("normal_map: true", 1),
    ];
    for (fields, sets) in asking {
        let baked = hills(&format!("color: Splat, lods: [Step(4)], {fields}"));
        let mesh = baked.model("t.glb");
        assert_eq!(mesh.uvs.len(), sets, "{fields}");
        assert_eq!(baked.description.tiles[0].uv.len(), sets);
        assert!(mesh.colors.is_empty() && !baked.files.contains_key("t_color.png"));
    }
}

#[test]
fn without_coordinates_a_mesh_names_no_image_and_keeps_the_rest() {
    for color in ["Vertices", "Baked", "Splat", "Plain"] {
        let [with, without] = ["Tile", "Off"].map(|uv| hills(&format!("color: {color}, uv: {uv}")));
        assert!(with.files.keys().eq(without.files.keys()));
        let [full, bare] = [&with, &without].map(|baked| baked.model("t.glb"));
        assert!(bare.uvs.is_empty() && bare.colors == full.colors && bare.normals == full.normals);
        let glb = gltf::Gltf::from_slice(&without.files["t.glb"]).unwrap();
        assert_eq!(glb.images().len(), 0);
    }
}

#[test]
fn a_mesh_or_a_profile_can_go_without_coordinates() {
    let mesh = "Mesh(base: File(path: \"cube.obj\"), stop: Levels(1),";
    let profile = "Profile(curve: Points(points: [(0, 9), (30, 2), (45, 6)]), depth: 2,";
    for kind in [mesh, profile] {
        let baked = bake(&format!("{kind} output: (uv: Off))"));
        assert!(baked.model("t.glb").uvs.is_empty());
    }
}

#[test]
fn the_shaded_mix_is_near_the_baked_colour_and_the_plain_mix_is_not() {
    let baked = pixels(&hills("color: Baked").files["t_color.png"]);
    let lean = hills("color: Splat");
    let (weights, shade) = (pixels(&lean.files["t_splat0.png"]), shade(&lean, ""));
    assert_eq!(shade.size, UVec2::splat(33));

    let mean_error = |is_shaded: bool| {
        let mut sum = 0.0;
        for (index, texel) in shade.texels.iter().enumerate() {
            let sample = 4 * (index / 33 * 129 + index % 33);
            let part = |material: usize| {
                let weight = f32::from(weights[4 * sample + material]) / 255.0;
                weight * Vec3::from(COLORS[material].map(to_linear))
            };
            let factor = Vec3::from_slice(&texel.map(f32::from)) / 128.0;
            let color = (part(0) + part(1)) * if is_shaded { factor } else { Vec3::ONE };
            let both = to_srgb(&[color])[0].into_iter().zip(&baked[3 * sample..]);
            sum += both
                .map(|(own, &baked)| f32::from(own.abs_diff(baked)))
                .sum::<f32>();
        }
        sum / (3.0 * 33.0 * 33.0)
    };
    let [shaded, plain] = [true, false].map(mean_error);
    assert!(shaded < 2.0 && plain > 5.0, "{shaded} {plain}");
}

#[test]
fn shade_maps_agree_along_the_borders_of_tiles_of_any_size() {
    for cells in [64, 50, 127] {
        let baked = hills(&format!("color: Splat, lods: [Step(16)], tile: {cells}"));
        let [west, east, south] = ["_x0_z0", "_x1_z0", "_x0_z1"].map(|tile| shade(&baked, tile));
        assert_eq!(column(&west, west.size.x - 1), column(&east, 0));
        assert!(
            west.texels
                .ends_with(&south.texels[..south.size.x as usize])
        );
    }
}

#[test]
fn a_tiles_shade_is_that_part_of_the_whole() {
    let whole = shade(&hills("color: Splat"), "");
    let tile = shade(&hills("color: Splat, tile: 64"), "_x1_z1");
    for x in 0..tile.size.x {
        assert_eq!(column(&tile, x), column(&whole, 16 + x)[16..]);
    }
}

#[test]
fn a_scene_of_plain_materials_is_coloured_without_a_shader() {
    let scene = |output: &str| {
        let fields = r#"materials: [(name: "sand", color: (200, 180, 140))]"#;
        let recipe = crate::support::ramp(&format!("{fields}, output: (scene: true, {output})"));
        bake(&recipe).files.remove("t_scene.glb").unwrap()
    };
    let baked = scene("color: Baked");
    assert!(scene("color: Splat") == baked && scene("color: Baked, uv: Off") == baked);
}

#[test]
fn quantized_weights_are_near_and_whole_and_compress_loses_none() {
    let splat = |fields: &str| {
        let mut baked = hills(&format!("lods: [], {fields}"));
        baked.files.remove("t_splat0.png").unwrap()
    };
    let [exact, coarse, packed] =
        ["", "quantize: true", "quantize: true, compress: true"].map(splat);
    assert!(pixels(&packed) == pixels(&coarse));
    assert!(packed.len() < exact.len());
    let (exact, coarse) = (pixels(&exact), pixels(&coarse));
    let sum = |texel: &[u8]| texel.iter().copied().map(u32::from).sum::<u32>();
    assert!(coarse.chunks(4).all(|texel| sum(texel) == 255));
    let is_near = |(coarse, &exact): (&u8, &u8)| coarse % 5 == 0 && coarse.abs_diff(exact) < 5;
    assert!(coarse.iter().zip(&exact).all(is_near));
}

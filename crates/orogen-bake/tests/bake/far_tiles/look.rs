//! A far tile's colours and normals.

use glam::Vec3;
use orogen_texture::to_linear;

use super::{colors, far_tile, mean};
use crate::support::{Baked, assert_near, bake, ramp};

/// A level square of 512 m in four tiles, so one far tile with texels of 4 m.
fn plain(fields: &str, output: &str) -> Baked {
    bake(&format!(
        "Grid(size: (512, 512), control: Heights([[9, 9], [9, 9]]), levels: 9, {fields}
            output: (tile: 256, lods: [MaxError(1)], far_tiles: true, {output}))"
    ))
}

const ROOT_COLORS: &str = "t_far1_x0_z0_color.png";

#[test]
fn a_texel_is_the_mean_in_linear_light_of_the_ground_around_it() {
    // A strip of two samples lies in the middle of the four around x = 100.
    let materials = r#"materials: [(name: "soot", color: (0, 0, 0)), (name: "chalk",
        color: (255, 255, 255), mask: Rectangle(center: (100.5, 256), size: (1.5, 900)))],"#;
    for color in ["Vertices", "Baked", "Splat", "Plain"] {
        let texels = colors(&plain(materials, &format!("color: {color}")), ROOT_COLORS);
        assert_eq!(texels.len(), 129 * 129);
        for row in texels.chunks(129) {
            assert_near(row[25].x, 0.5, 0.01);
            assert_eq!([row[24], row[26]], [Vec3::ZERO; 2], "{color}");
        }
    }
}

#[test]
fn it_has_the_shade_of_the_tiles_however_they_store_it() {
    let hills = |color| {
        bake(&format!(
            r#"Grid(size: (256, 256), control: Random(points: (9, 9), range: (0, 60)), levels: 5,
                materials: [(name: "turf", surface: Grass)],
                output: (tile: 128, lods: [Step(8)], far_tiles: true, color: {color}))"#
        ))
    };
    let [baked, splat, unshaded] = ["Baked", "Splat", "Vertices"].map(hills);
    let tiles = ["x0_z0", "x1_z0", "x0_z1", "x1_z1"].map(|it| format!("t_{it}_color.png"));
    let expected = mean(&tiles.map(|file| mean(&colors(&baked, &file)))).y;
    let green = |baked| mean(&colors(baked, ROOT_COLORS)).y;

    assert_near(green(&baked), expected, 0.01 * expected);
    assert_near(green(&splat), expected, 0.02 * expected);
    assert!(green(&unshaded) > 1.04 * expected);
}

#[test]
fn a_road_darkens_as_much_ground_as_it_paves() {
    let fields = r#"materials: [(name: "chalk", color: (255, 255, 255))],
        layers: [Road(width: 3, surface: Asphalt, color: (60, 60, 60),
            points: [(20, 256), (490, 256)])],"#;
    let texels = colors(&plain(fields, ""), ROOT_COLORS);
    let darkening = texels.chunks(129).map(|row| 1.0 - row[40].x).sum::<f32>();
    assert_near(4.0 * darkening / (1.0 - to_linear(60)), 3.0, 0.2);
}

#[test]
fn it_has_the_normals_of_the_ground_and_no_coordinates() {
    let model = bake(&ramp("output: (tile: 16)")).model("t_far2_x1_z1.glb");
    let expected = Vec3::new(-0.5, 1.0, 0.0).normalize();
    assert!(
        model
            .normals
            .iter()
            .all(|it| it.abs_diff_eq(expected, 1e-5))
    );
    assert_eq!(model.normals.len(), model.positions.len());
    assert!(model.uvs.is_empty() && model.colors.is_empty());
}

#[test]
fn the_game_s_own_texture_goes_on_over_it_in_place_of_a_colour_map() {
    let baked = bake(&ramp(
        r#"output: (tile: 16, color: Textures(color: "a.png"))"#,
    ));
    let tile = far_tile(&baked, 2, 1, 0);
    assert_eq!(tile.color, None);
    let model = baked.model(&tile.mesh.file);
    for (position, uv) in model.positions.iter().zip(&model.uvs[0]) {
        assert_eq!(uv.to_array(), [position.x / 4.0, position.z / 4.0]);
    }
    let glb = gltf::Gltf::from_slice(&baked.files[&tile.mesh.file]).unwrap();
    assert_eq!(glb.images().count(), 1);
}

//! The levels of detail of a file.

use glam::{Quat, Vec2, Vec3};
use orogen_model::Alpha;

use crate::document::{FLOAT, TestDocument, data_uri, png};

const QUAD: [[f32; 2]; 6] = [
    [0.0, 0.0],
    [1.0, 0.0],
    [1.0, 1.0],
    [0.0, 0.0],
    [1.0, 1.0],
    [0.0, 1.0],
];

/// The point of the unit sphere at shares of its longitudes and its latitudes.
fn on_sphere(at: Vec2) -> Vec3 {
    let tilt = Quat::from_rotation_x((90.0 - 180.0 * at.y).to_radians());
    Quat::from_rotation_y((360.0 * at.x.fract()).to_radians()) * tilt * Vec3::Z
}

#[test]
fn each_level_of_a_sphere_lies_within_its_error() {
    const SIDE: u32 = 64;
    let cells = (0..SIDE * SIDE).map(|cell| Vec2::new((cell % SIDE) as f32, (cell / SIDE) as f32));
    let corners =
        cells.flat_map(|cell| QUAD.map(|it| on_sphere((cell + Vec2::from(it)) / SIDE as f32)));
    let positions: Vec<Vec3> = corners.collect();
    let mut document = TestDocument::new();
    let normals = document.accessor(&positions, FLOAT, "VEC3");
    document.primitive(&positions)["attributes"]["NORMAL"] = normals.into();

    let model = document.import();
    let lods = &model.variations[0].lods;
    assert!(lods.len() >= 4 && lods[lods.len() - 1].triangles() <= 32);
    for lod in lods[1..]
        .iter()
        .filter(|lod| lod.primitives[0].material == 0)
    {
        let surface = &lod.primitives[0].surface;
        for triangle in &surface.triangles {
            let corners = triangle.map(|vertex| surface.positions[vertex as usize]);
            let depth = 1.0 - (corners.iter().sum::<Vec3>() / 3.0).length();
            assert!(
                depth <= lod.error,
                "{depth} m for an error of {}",
                lod.error
            );
        }
    }
}

#[test]
fn a_crown_thins_within_its_bounds_and_ends_as_cards_of_its_colour() {
    const GREEN: [u8; 3] = [40, 140, 30];
    let (mut positions, mut uvs) = (Vec::new(), Vec::new());
    for card in 0..600 {
        let out = on_sphere(Vec2::new(
            0.381_966 * card as f32,
            (card as f32 + 0.5) / 600.0,
        ));
        let turn = Quat::from_rotation_arc(Vec3::Z, out);
        let corner = |it| 3.0 * out + turn * (Vec2::from(it) - 0.5).extend(0.0) + 4.0 * Vec3::Y;
        positions.extend(QUAD.map(corner));
        uvs.extend(QUAD);
    }
    let [red, green, blue] = GREEN;
    let leaves = png(|x, y| [red, green, blue, 255 * u8::from(x / 4 % 3 != 0 && y > 1)]);
    let mut document = TestDocument::new();
    let material = document.textured(&data_uri(&leaves), "MASK");
    let uvs = document.accessor(&uvs, FLOAT, "VEC2");
    let primitive = document.primitive(&positions);
    primitive["material"] = material.into();
    primitive["attributes"]["TEXCOORD_0"] = uvs.into();

    let model = document.import().decoded();
    let crown = &model.variations[0];
    assert!(crown.collider.triangles.is_empty());
    let [_, nearer, farther, cards] = &crown.lods[..] else {
        panic!("{} levels", crown.lods.len());
    };
    assert!(nearer.triangles() < 600 && farther.triangles() < 200 && cards.triangles() == 14);
    let (min, max) = crown.bounds();
    let (low, high) = farther.primitives[0].surface.bounds();
    assert!(low.cmpge(min - 1e-4).all() && high.cmple(max + 1e-4).all());
    assert!((high - low).cmpgt(0.9 * (max - min)).all());

    let far = &model.materials[cards.primitives[0].material];
    assert!(matches!(far.alpha, Alpha::Mask(_)));
    let texels = &model.images[far.color_image.unwrap()].texels;
    assert!(texels.iter().all(|texel| texel[..3] == GREEN));
    // A disc fills π/4 of its square, which has a margin.
    let opaque = texels.iter().filter(|texel| texel[3] == 255).count() as f32;
    assert!((0.55..0.75).contains(&(opaque / texels.len() as f32)));
}

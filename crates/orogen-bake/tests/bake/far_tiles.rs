//! Far tiles, against the tiles and the heights that they stand in for.

mod ground;
mod look;
mod rebuilding;
mod water;
mod woods;

use glam::{DVec3, Vec2, Vec3};
use orogen_bake::description::{Bounds, FarTileEntry};
use orogen_core::Rect;
use orogen_texture::to_linear;

use crate::quantizing::faces;
use crate::support::{Baked, bake, pixels, ramp};

fn far_tile(baked: &Baked, level: u32, x: u32, z: u32) -> &FarTileEntry {
    let mut all = baked.description.far_tiles.iter();
    all.find(|it| (it.level, it.x, it.z) == (level, x, z))
        .unwrap()
}

fn rect(bounds: Bounds) -> Rect {
    Rect::around([bounds.min, bounds.max].map(|[x, _, z]| Vec2::new(x, z)))
}

/// Whether a face is part of a skirt.
fn is_upright([a, b, c]: [DVec3; 3]) -> bool {
    (b - a).cross(c - a).y == 0.0
}

/// The faces of a file, without any skirt.
fn top_faces(baked: &Baked, file: &str) -> Vec<[DVec3; 3]> {
    let all = faces(&baked.files[file]).into_iter();
    all.filter(|&face| !is_upright(face)).collect()
}

/// The height of some faces over a place that they cover.
fn height_on(faces: &[[DVec3; 3]], at: Vec2) -> Option<f64> {
    faces.iter().find_map(|&[a, b, c]| {
        let point = DVec3::new(at.x.into(), 0.0, at.y.into());
        let area = |from: DVec3, to: DVec3| (from - point).cross(to - point).y;
        let areas = DVec3::new(area(b, c), area(c, a), area(a, b));
        let weights = areas / areas.element_sum();
        (weights.min_element() > -1e-6).then(|| weights.dot(DVec3::new(a.y, b.y, c.y)))
    })
}

/// The texels of a PNG in linear light.
fn colors(baked: &Baked, file: &str) -> Vec<Vec3> {
    let bytes = pixels(&baked.files[file]);
    let texels = bytes.as_chunks::<3>().0.iter();
    texels.map(|texel| texel.map(to_linear).into()).collect()
}

fn mean(colors: &[Vec3]) -> Vec3 {
    colors.iter().sum::<Vec3>() / colors.len() as f32
}

#[test]
fn each_level_halves_the_tiles_until_one_covers_all_that_is_built() {
    let baked = bake(&ramp(
        "region: (from: (10, 20), size: (100, 70)), output: (tile: 20)",
    ));
    let far_tiles = &baked.description.far_tiles;
    let on_level = |level| far_tiles.iter().filter(|it| it.level == level).count();
    assert_eq!([1, 2, 3, 4].map(on_level), [3 * 2, 2, 1, 0]);

    let last = far_tile(&baked, 1, 2, 1);
    assert_eq!(last.origin, [90.0, 0.0, 60.0]);
    assert_eq!(last.bounds.min, [90.0, 45.0, 60.0]);
    assert_eq!(last.bounds.max, [110.0, 55.0, 90.0]);
    assert_eq!(last.mesh.file, "t_far1_x2_z1.glb");
    assert_eq!(last.color.as_deref(), Some("t_far1_x2_z1_color.png"));
    assert_eq!((&last.water, &last.placements), (&None, &None));
    assert_eq!(far_tile(&baked, 3, 0, 0).bounds, baked.description.bounds);
}

#[test]
fn a_grid_of_over_16_tiles_with_meshes_has_them_unless_its_recipe_decides() {
    let count = |output| {
        let baked = bake(&ramp(&format!("output: ({output})")));
        baked.description.far_tiles.len()
    };
    assert_eq!(count("tile: 32"), 0);
    assert_eq!(count("tile: 32, far_tiles: true"), 4 + 1);
    assert_eq!(count("tile: 31"), 9 + 4 + 1);
    assert_eq!(count("tile: 31, far_tiles: false"), 0);
    assert_eq!(count("tile: 31, lods: [], collider: Step(1)"), 0);
    assert_eq!(count("tile: 128, far_tiles: true"), 0);
}

//! Tiles meet exactly, and every level keeps its stated error.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, Mat3, Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;

use crate::support::{Baked, Model, bake, seeded};

/// 65×49 samples, one metre apart.
fn rough(seed: u32, output: &str) -> Baked {
    let shape = "size: (64, 48), control: Random(points: (5, 4), range: (0, 20)), levels: 4";
    bake(&format!(
        "Grid(seed: {seed}, {shape}, displace: (amplitude: 3), output: (heightmaps: [R32], {output}))"
    ))
}

/// The mesh's height over each sample under it, by testing every sample against every triangle near it.
fn rasterise(model: &Model) -> BTreeMap<[usize; 2], f64> {
    let mut heights = BTreeMap::new();
    for face in model.faces() {
        let [a, b, c] = face.map(|corner| corner.xz().as_dvec2());
        let (low, high, area) = (
            a.min(b).min(c).as_usizevec2(),
            a.max(b).max(c).as_usizevec2(),
            (c - a).perp_dot(b - a),
        );
        for (x, z) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| (x, z))) {
            let at = DVec2::new(x as f64, z as f64);
            let weights =
                [(b, c), (c, a), (a, b)].map(|(from, to)| (at - from).perp_dot(to - from) / area);
            if area > 0.0 && weights.iter().all(|&weight| weight >= 0.0) {
                heights.insert(
                    [x, z],
                    (0..3).map(|i| weights[i] * f64::from(face[i].y)).sum(),
                );
            }
        }
    }
    heights
}

/// Checks that each mesh covers its tile once, and that its stated error is the one it has.
fn assert_true_errors(baked: &Baked) {
    let (heights, columns) = (
        baked.floats("t_height.r32"),
        baked.description.resolution.unwrap()[0] as usize,
    );
    for tile in &baked.description.tiles {
        let size = Vec3::from(tile.bounds.max) - Vec3::from(tile.bounds.min);
        for mesh in tile.lods.iter().chain(&tile.collider) {
            let model = baked.model(&mesh.file);
            let areas: Vec<f32> = model
                .faces()
                .map(|[a, b, c]| (b - a).cross(c - a).y / 2.0)
                .collect();
            assert!(
                mesh.skirt.is_some() || areas.iter().all(|&area| area > 0.0),
                "{}",
                mesh.file
            );
            let drawn = rasterise(&model);
            assert_eq!(
                (areas.iter().sum(), drawn.len() as f32),
                (size.x * size.z, (size.x + 1.0) * (size.z + 1.0))
            );
            let error = drawn
                .iter()
                .map(|([x, z], y)| (y - f64::from(heights[z * columns + x])).abs())
                .fold(0.0, f64::max);
            assert!(
                (-1e-9..0.02).contains(&(f64::from(mesh.error) - error)),
                "{mesh:?} errs by {error}"
            );
        }
    }
}

/// The bits of each attribute of the vertices, by their place on the ground.
fn attributes(model: &Model) -> BTreeMap<[u32; 2], Vec<u32>> {
    let vertex = |(i, at): (usize, &Vec3)| {
        let numbers = [
            &[at.y],
            &model.normals[i].to_array()[..],
            &model.tangents[i],
            &model.uvs[0][i].to_array(),
        ]
        .concat();
        (
            at.xz().to_array().map(f32::to_bits),
            numbers.into_iter().map(f32::to_bits).collect(),
        )
    };
    model.positions.iter().enumerate().map(vertex).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn tiles_equal_the_untiled_terrain_bit_for_bit(seed: u32, tile in 5..70u32, size in 1.0..9999f32, method in 0..3usize) {
        let normals = ["Smooth", "Area", "Angle"][method];
        let terrain = |tile: &str| bake(&format!(
            "Grid(seed: {seed}, size: ({size}, 77.7), control: Random(points: (4, 6), range: (0, 20)), levels: 3,
                displace: (amplitude: 3), output: (normals: {normals}, tangents: true, {tile}))"
        ));
        let (whole, tiled) = (attributes(&terrain("").model("t.glb")), terrain(&format!("tile: {tile}")));
        let mut seen = BTreeSet::new();
        for (place, bits) in tiled.files.keys().flat_map(|file| attributes(&tiled.model(file))) {
            prop_assert_eq!(&whole[&place], &bits);
            seen.insert(place);
        }
        prop_assert_eq!(seen.len(), whole.len());
    }

    #[test]
    fn every_level_keeps_its_bound_and_meets_every_other(seed: u32, tile in 9..33u32, error in 0.0..2f32, step in 2..12u32) {
        let baked = rough(seed, &format!("tile: {tile}, lods: [MaxError({error}), Step({step}), Triangles(150)], collider: MaxError(1)"));
        assert_true_errors(&baked);
        let mut sides: BTreeMap<_, BTreeSet<Vec<[u32; 3]>>> = BTreeMap::new();
        for tile in &baked.description.tiles {
            prop_assert!(tile.lods[0].error <= error && tile.lods[2].triangles <= 150 && tile.collider.as_ref().unwrap().error <= 1.0);
            let (min, max) = (tile.bounds.min, tile.bounds.max);
            for (axis, line, along) in [(0, min[0], tile.z), (0, max[0], tile.z), (2, min[2], tile.x), (2, max[2], tile.x)] {
                for mesh in &tile.lods {
                    let on_side = baked.model(&mesh.file).positions.into_iter().filter(|at| at[axis] == line);
                    let vertices: BTreeSet<_> = on_side.map(|at| at.to_array().map(f32::to_bits)).collect();
                    sides.entry((axis, line as u32, along)).or_default().insert(vertices.into_iter().collect());
                }
            }
        }
        prop_assert!(sides.values().all(|versions| versions.len() == 1));
    }

    #[test]
    fn skirts_face_out_and_cover_the_gap_to_any_level_of_a_neighbour(seed: u32) {
        let baked = rough(seed, "tile: 32, lods: [Step(1), MaxError(1), Step(16), Triangles(90)], seams: Skirts");
        assert_true_errors(&baked);
        let [west, east] = [0, 1].map(|tile| &baked.description.tiles[tile].lods);
        prop_assert!(west[3].triangles <= 90);
        for (a, b) in west.iter().flat_map(|a| east.iter().map(move |b| (a, b))) {
            let [on_a, on_b] = [a, b].map(|mesh| rasterise(&baked.model(&mesh.file)));
            let mut gaps = (0..=32).map(|z| (on_a[&[32, z]] - on_b[&[32, z]]) as f32);
            prop_assert!(gaps.all(|gap| (-b.skirt.unwrap()..=a.skirt.unwrap()).contains(&gap)));
        }
        let outward = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).dot((a - Vec3::splat(16.0)).with_y(0.0));
        prop_assert!(baked.model(&west[1].file).faces().filter(|&[a, b, c]| (b - a).cross(c - a).y == 0.0).all(|face| outward(face) > 0.0));
    }
}

#[test]
fn a_large_adaptive_mesh_is_one_sheet_ordered_for_the_vertex_cache() {
    let baked = bake(
        "Grid(size: (576, 320), control: Random(points: (10, 6), range: (0, 90)), levels: 6,
            displace: (amplitude: 5), output: (lods: [MaxError(0.4)], heightmaps: [R32]))",
    );
    assert_true_errors(&baked);
    let model = baked.model("t.glb");
    let on_border = model
        .positions
        .iter()
        .filter(|at| at.x % 576.0 == 0.0 || at.z % 320.0 == 0.0)
        .count();
    assert_eq!(
        model.triangles.len(),
        2 * model.positions.len() - on_border - 2,
        "Euler's formula"
    );
    let indices: Vec<u32> = model
        .triangles
        .as_flattened()
        .iter()
        .map(|&index| index as u32)
        .collect();
    assert!(meshopt::analyze_vertex_cache(&indices, model.positions.len(), 16, 0, 0).acmr < 0.8);
}

#[test]
fn a_plane_in_four_tiles_has_its_own_normal_on_their_borders() {
    let baked = bake(
        "Grid(size: (64, 64), control: Heights([[0, 64], [0, 64]]), levels: 6, output: (tile: 32, uv: Tile))",
    );
    assert!(
        baked
            .files
            .keys()
            .eq(["t_x0_z0.glb", "t_x0_z1.glb", "t_x1_z0.glb", "t_x1_z1.glb"])
    );
    for tile in &baked.description.tiles {
        let model = baked.model(&tile.lods[0].file);
        assert_eq!(
            (model.positions.len(), tile.origin),
            (33 * 33, [32.0 * tile.x as f32, 0.0, 32.0 * tile.z as f32])
        );
        assert!(
            model
                .normals
                .iter()
                .all(|normal| normal.abs_diff_eq(Vec3::new(-1.0, 1.0, 0.0).normalize(), 1e-6))
        );
        assert_eq!(
            [model.uvs[0][0], model.uvs[0][33 * 33 - 1]],
            [Vec2::ZERO, Vec2::ONE]
        );
    }
}

#[test]
fn the_full_collider_of_a_checkerboard_splits_cells_as_the_mesh_does() {
    let baked = bake(
        "Grid(size: (2, 2), control: Heights([[1, -1, 1], [-1, 1, -1], [1, -1, 1]]), levels: 0,
            output: (collider: Step(1), godot_collider: true))",
    );
    assert!(
        baked
            .model("t.glb")
            .faces()
            .eq(baked.model("t_collider.glb").faces())
    );
    assert!(
        String::from_utf8_lossy(&baked.files["t_collider.glb"]).contains("\"t_collider-colonly\"")
    );
}

#[test]
fn a_normal_map_restores_the_full_surfaces_normals() {
    let baked = rough(1, "lods: [Step(1), Step(2)], normal_map: true");
    let (full, coarse) = (baked.model("t.glb"), baked.model("t_lod1.glb"));
    let texels = baked.embedded_image("t_lod1.glb");
    for &[a, b, _] in &coarse.triangles {
        let texel =
            (coarse.uvs[0][a].midpoint(coarse.uvs[0][b]) * Vec2::new(65.0, 49.0)).as_usizevec2();
        let sample = 65 * texel.y + texel.x;
        let local = Vec3::from_array(
            texels.as_chunks::<3>().0[sample].map(|byte| f32::from(byte) / 127.5 - 1.0),
        );
        let normal = (coarse.normals[a] + coarse.normals[b]).normalize();
        let tangent = (Vec3::from_slice(&coarse.tangents[a])
            + Vec3::from_slice(&coarse.tangents[b]))
        .reject_from(normal)
        .normalize();
        assert!(
            (Mat3::from_cols(tangent, normal.cross(tangent), normal) * local)
                .abs_diff_eq(full.normals[sample], 0.01)
        );
    }
}

//! Tiles meet exactly, and every level keeps its stated error.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, Mat3, Vec2, Vec3, Vec3Swizzles};
use orogen_bake::description::TileEntry;
use proptest::prelude::*;

use crate::support::{Baked, Model, area_normal, bake, bits, seeded};

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn tiles_equal_the_untiled_terrain_bit_for_bit(
        seed: u32,
        tile in 5..70u32,
        size in 1.0..9999f32,
        method in 0..3usize,
    ) {
        let normals = ["Smooth", "Area", "Angle"][method];
        check_tiles_against_the_whole(seed, tile, size, normals);
    }

    #[test]
    fn every_level_keeps_its_bound_and_meets_every_other(
        seed: u32,
        tile in 9..33u32,
        error in 0.0..2f32,
        step in 2..12u32,
    ) {
        check_shared_seams(seed, tile, error, step);
    }

    #[test]
    fn skirts_face_out_and_cover_the_gap_to_any_level_of_a_neighbour(seed: u32) {
        check_skirts(seed);
    }
}

fn check_tiles_against_the_whole(seed: u32, tile: u32, size: f32, normals: &str) {
    let terrain = |tiling: &str| {
        bake(&format!(
            "Grid(
                seed: {seed},
                size: ({size}, 77.7),
                control: Random(points: (4, 6), range: (0, 20)),
                levels: 3,
                displace: (amplitude: 3),
                output: (normals: {normals}, tangents: true, {tiling}),
            )"
        ))
    };
    let whole = attributes(&terrain("").model("t.glb"));
    let tiled = terrain(&format!("tile: {tile}"));
    let mut seen = BTreeSet::new();
    for file in tiled.files.keys() {
        for (place, vertex) in attributes(&tiled.model(file)) {
            assert_eq!(vertex, whole[&place]);
            seen.insert(place);
        }
    }
    assert_eq!(seen.len(), whole.len());
}

/// The bits of each attribute of the vertices, by their place on the ground.
fn attributes(model: &Model) -> BTreeMap<[u32; 2], Vec<u32>> {
    let mut vertices = BTreeMap::new();
    for (vertex, at) in model.positions.iter().enumerate() {
        let mut numbers = vec![at.y];
        numbers.extend(model.normals[vertex].to_array());
        numbers.extend(model.tangents[vertex]);
        numbers.extend(model.uvs[0][vertex].to_array());
        let place = at.xz().to_array().map(f32::to_bits);
        vertices.insert(place, numbers.into_iter().map(f32::to_bits).collect());
    }
    vertices
}

fn check_shared_seams(seed: u32, tile: u32, error: f32, step: u32) {
    let lods = format!("[MaxError({error}), Step({step}), Triangles(150)]");
    let output = format!("tile: {tile}, lods: {lods}, collider: MaxError(1)");
    let baked = rough(seed, &output);
    assert_true_errors(&baked);

    let mut seams = BTreeMap::new();
    for tile in &baked.description.tiles {
        assert!(tile.lods[0].error <= error);
        assert!(tile.lods[2].triangles <= 150);
        assert!(tile.collider.as_ref().unwrap().error <= 1.0);
        for mesh in &tile.lods {
            let model = baked.model(&mesh.file);
            for side in Side::all_of(tile) {
                let vertices = side.vertices(&model);
                let first_seen = seams.entry(side).or_insert_with(|| vertices.clone());
                assert_eq!(&vertices, first_seen, "{} on {side:?}", mesh.file);
            }
        }
    }
}

/// A side of a tile, which is equal for the two tiles that share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    WestOrEast { x: u32, row: u32 },
    NorthOrSouth { z: u32, column: u32 },
}

impl Side {
    fn all_of(tile: &TileEntry) -> [Self; 4] {
        let min = Vec3::from(tile.bounds.min).as_uvec3();
        let max = Vec3::from(tile.bounds.max).as_uvec3();
        let row = tile.z;
        let column = tile.x;
        [
            Self::WestOrEast { x: min.x, row },
            Self::WestOrEast { x: max.x, row },
            Self::NorthOrSouth { z: min.z, column },
            Self::NorthOrSouth { z: max.z, column },
        ]
    }

    fn vertices(self, model: &Model) -> BTreeSet<[u32; 3]> {
        let is_on_it = |at: &&Vec3| match self {
            Self::WestOrEast { x, .. } => at.x == x as f32,
            Self::NorthOrSouth { z, .. } => at.z == z as f32,
        };
        model.positions.iter().filter(is_on_it).map(bits).collect()
    }
}

fn check_skirts(seed: u32) {
    let lods = "[Step(1), MaxError(1), Step(16), Triangles(90)]";
    let baked = rough(seed, &format!("tile: 32, lods: {lods}, seams: Skirts"));
    assert_true_errors(&baked);
    let western = &baked.description.tiles[0].lods;
    let eastern = &baked.description.tiles[1].lods;
    assert!(western[3].triangles <= 90);

    for west in western {
        let west_heights = rasterise(&baked.model(&west.file));
        for east in eastern {
            let east_heights = rasterise(&baked.model(&east.file));
            let covered = -east.skirt.unwrap()..=west.skirt.unwrap();
            for z in 0..=32 {
                let gap = west_heights[&[32, z]] - east_heights[&[32, z]];
                assert!(covered.contains(&(gap as f32)));
            }
        }
    }

    for face in baked.model(&western[1].file).faces() {
        let normal = area_normal(face);
        let is_wall = normal.y == 0.0;
        if is_wall {
            let outward = face[0].xz() - Vec2::splat(16.0);
            assert!(normal.xz().dot(outward) > 0.0);
        }
    }
}

#[test]
fn a_large_adaptive_mesh_is_one_sheet_ordered_for_the_vertex_cache() {
    let baked = bake(
        "Grid(
            size: (576, 320),
            control: Random(points: (10, 6), range: (0, 90)),
            levels: 6,
            displace: (amplitude: 5),
            output: (lods: [MaxError(0.4)], heightmaps: [R32]),
        )",
    );
    assert_true_errors(&baked);
    let model = baked.model("t.glb");
    let vertices = model.positions.len();
    let is_on_border = |at: &&Vec3| at.x % 576.0 == 0.0 || at.z % 320.0 == 0.0;
    let on_border = model.positions.iter().filter(is_on_border).count();
    let by_eulers_formula = 2 * vertices - on_border - 2;
    assert_eq!(model.triangles.len(), by_eulers_formula);

    let corners = model.triangles.as_flattened();
    let indices: Vec<u32> = corners.iter().map(|&index| index as u32).collect();
    let cache = meshopt::analyze_vertex_cache(&indices, vertices, 16, 0, 0);
    assert!(cache.acmr < 0.8);
}

#[test]
fn a_plane_in_four_tiles_has_its_own_normal_on_their_borders() {
    let baked = bake(
        "Grid(
            size: (64, 64),
            control: Heights([[0, 64], [0, 64]]),
            levels: 6,
            output: (tile: 32, uv: Tile),
        )",
    );
    let names = ["t_x0_z0.glb", "t_x0_z1.glb", "t_x1_z0.glb", "t_x1_z1.glb"];
    assert!(baked.files.keys().eq(names));
    let expected = Vec3::new(-1.0, 1.0, 0.0).normalize();
    for tile in &baked.description.tiles {
        let origin = [32.0 * tile.x as f32, 0.0, 32.0 * tile.z as f32];
        assert_eq!(tile.origin, origin);
        let model = baked.model(&tile.lods[0].file);
        assert_eq!(model.positions.len(), 33 * 33);
        for normal in &model.normals {
            assert!(normal.abs_diff_eq(expected, 1e-6));
        }
        assert_eq!(model.uvs[0][0], Vec2::ZERO);
        assert_eq!(model.uvs[0][33 * 33 - 1], Vec2::ONE);
    }
}

#[test]
fn the_full_collider_of_a_checkerboard_splits_cells_as_the_mesh_does() {
    let baked = bake(
        "Grid(
            size: (2, 2),
            control: Heights([[1, -1, 1], [-1, 1, -1], [1, -1, 1]]),
            levels: 0,
            output: (collider: Step(1), godot_collider: true),
        )",
    );
    let mesh = baked.model("t.glb");
    let collider = baked.model("t_collider.glb");
    assert!(mesh.faces().eq(collider.faces()));
    let text = String::from_utf8_lossy(&baked.files["t_collider.glb"]);
    assert!(text.contains("\"t_collider-colonly\""));
}

#[test]
fn a_collider_with_the_error_of_the_first_level_is_that_level_without_its_skirt() {
    let output = "tile: 32, seams: Skirts, lods: [MaxError(0.3), Step(8)], collider: MaxError(0.3)";
    let baked = rough(1, output);
    assert_true_errors(&baked);
    let mesh = baked.model("t_x0_z0.glb");
    let collider = baked.model("t_x0_z0_collider.glb");
    let ground = mesh.faces().filter(|&face| area_normal(face).y > 0.0);
    assert!(ground.eq(collider.faces()));
    assert!(collider.triangles.len() < mesh.triangles.len());
}

#[test]
fn a_normal_map_restores_the_full_surfaces_normals() {
    let baked = rough(1, "lods: [Step(1), Step(2)], normal_map: true");
    let full = baked.model("t.glb");
    let coarse = baked.model("t_lod1.glb");
    let image = baked.image_of("t_lod1.glb");
    let (texels, _) = image.as_chunks::<3>();
    for &[a, b, _] in &coarse.triangles {
        let uv = coarse.uvs[0][a].midpoint(coarse.uvs[0][b]);
        let texel = (uv * Vec2::new(65.0, 49.0)).as_usizevec2();
        let sample = 65 * texel.y + texel.x;
        let stored = texels[sample].map(|byte| f32::from(byte) / 127.5 - 1.0);
        let restored = frame_between(&coarse, a, b) * Vec3::from(stored);
        assert!(restored.abs_diff_eq(full.normals[sample], 0.01));
    }
}

/// The tangent frame that a shader has half-way between two vertices.
fn frame_between(model: &Model, a: usize, b: usize) -> Mat3 {
    let normal = (model.normals[a] + model.normals[b]).normalize();
    let tangents = Vec3::from_slice(&model.tangents[a]) + Vec3::from_slice(&model.tangents[b]);
    let tangent = tangents.reject_from(normal).normalize();
    Mat3::from_cols(tangent, normal.cross(tangent), normal)
}

/// 65×49 samples, one metre apart.
fn rough(seed: u32, output: &str) -> Baked {
    bake(&format!(
        "Grid(
            seed: {seed},
            size: (64, 48),
            control: Random(points: (5, 4), range: (0, 20)),
            levels: 4,
            displace: (amplitude: 3),
            output: (heightmaps: [R32], {output}),
        )"
    ))
}

/// Checks that each mesh covers its tile once, and that its stated error is the one it has.
fn assert_true_errors(baked: &Baked) {
    let heights = baked.floats("t_height.r32");
    let [columns, _] = baked.description.resolution.unwrap();
    let rows: Vec<&[f32]> = heights.chunks(columns as usize).collect();
    for tile in &baked.description.tiles {
        let size = Vec3::from(tile.bounds.max) - Vec3::from(tile.bounds.min);
        for mesh in tile.lods.iter().chain(&tile.collider) {
            let model = baked.model(&mesh.file);
            let areas: Vec<f32> = model.faces().map(area_from_above).collect();
            if mesh.skirt.is_none() {
                assert!(areas.iter().all(|&area| area > 0.0), "{}", mesh.file);
            }
            assert_eq!(areas.iter().sum::<f32>(), size.x * size.z);

            let drawn = rasterise(&model);
            assert_eq!(drawn.len() as f32, (size.x + 1.0) * (size.z + 1.0));
            let mut error: f64 = 0.0;
            for ([x, z], y) in drawn {
                error = error.max((y - f64::from(rows[z][x])).abs());
            }
            let overstated = f64::from(mesh.error) - error;
            let is_true = (-1e-9..0.02).contains(&overstated);
            assert!(is_true, "{mesh:?} errs by {error}");
        }
    }
}

fn area_from_above(face: [Vec3; 3]) -> f32 {
    area_normal(face).y / 2.0
}

/// The mesh's height over each sample under it, by testing each triangle on the samples near it.
fn rasterise(model: &Model) -> BTreeMap<[usize; 2], f64> {
    let mut heights = BTreeMap::new();
    for face in model.faces() {
        let [a, b, c] = face.map(|corner| corner.xz());
        let low = a.min(b).min(c).as_usizevec2();
        let high = a.max(b).max(c).as_usizevec2();
        for x in low.x..=high.x {
            for z in low.y..=high.y {
                if let Some(height) = height_on(face, DVec2::new(x as f64, z as f64)) {
                    heights.insert([x, z], height);
                }
            }
        }
    }
    heights
}

/// The height of a triangle over a point, if it covers the point and faces up.
fn height_on(face: [Vec3; 3], at: DVec2) -> Option<f64> {
    let [a, b, c] = face.map(|corner| corner.xz().as_dvec2());
    let area = (c - a).perp_dot(b - a);
    if area <= 0.0 {
        return None;
    }
    let opposite_edges = [(b, c), (c, a), (a, b)];
    let mut height = 0.0;
    for (corner, (from, to)) in face.into_iter().zip(opposite_edges) {
        let weight = (at - from).perp_dot(to - from) / area;
        if weight < 0.0 {
            return None;
        }
        height += weight * f64::from(corner.y);
    }
    Some(height)
}

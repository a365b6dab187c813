//! Texture coordinates 65 km from the origin, against those of double precision.

use glam::{DVec2, Vec3Swizzles};

use crate::support::{Baked, bake};

/// Four tiles of level ground, whose samples are 2 m apart.
fn far_region(layers: &str, output: &str) -> Baked {
    bake(&format!(
        "Grid(
            size: (65536, 65536), control: Heights([[0, 0], [0, 0]]), levels: 15,
            region: (from: (64960, 64960), size: (128, 128)),
            layers: [{layers}], output: (tile: 32, {output}),
        )"
    ))
}

#[test]
fn repeating_coordinates_are_within_a_tenth_of_a_millimetre() {
    let baked = far_region("", "uv: Repeat(3)");
    for tile in &baked.description.tiles {
        let mesh = baked.model(&tile.lods[0].file);
        let origin = DVec2::from(tile.uv[0].unwrap().origin);
        assert_eq!(origin % (256.0 * 3.0), DVec2::ZERO);
        for (position, uv) in mesh.positions.iter().zip(&mesh.uvs[0]) {
            let found = origin + 3.0 * uv.as_dvec2();
            assert!(found.abs_diff_eq(position.xz().as_dvec2(), 1e-4), "{found}");
        }
    }
}

#[test]
fn quantize_keeps_floats_for_coordinates_that_span_a_vast_terrain() {
    let stored_as = |mapping: &str| {
        let baked = far_region("", &format!("uv: {mapping}, quantize: true"));
        let file = &baked.files[&baked.description.tiles[0].lods[0].file];
        let glb = gltf::Gltf::from_slice_without_validation(file).unwrap();
        let primitive = glb.meshes().next().unwrap().primitives().next().unwrap();
        primitive
            .get(&gltf::Semantic::TexCoords(0))
            .unwrap()
            .data_type()
    };
    assert_eq!(stored_as("Terrain"), gltf::accessor::DataType::F32);
    assert_eq!(stored_as("Tile"), gltf::accessor::DataType::U16);
}

#[test]
fn v_starts_again_along_a_long_road_and_stretches_no_face() {
    // Its third period ends at x = 65,000.
    let start = 65_000.0 - 3.0 * 12_288.0;
    let road = format!("Road(points: [({start}, 65000), (65500, 65000)], width: 6, mesh: true)");
    let baked = far_region(&road, "lods: []");
    let mut periods = Vec::new();
    for data in baked
        .description
        .data
        .iter()
        .filter(|it| it.kind == "roads")
    {
        let mesh = baked.model(&data.file);
        let period = |vertex: usize| {
            let dropped =
                f64::from(mesh.positions[vertex].x) - start - f64::from(mesh.uvs[0][vertex].y);
            let period = (dropped / 12_288.0).round();
            assert!((dropped - 12_288.0 * period).abs() < 0.005, "{dropped}");
            period as u32
        };
        for [a, b, c] in mesh.triangles.iter().map(|corners| corners.map(period)) {
            assert!(a == b && b == c);
            periods.push(a);
        }
    }
    periods.sort_unstable();
    periods.dedup();
    assert_eq!(periods, [2, 3]);
}

//! An error holds for the mesh as it is written.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use orogen_core::Lattice;

use crate::support::{bake, field, window_of};

/// The faces of a GLB, quantized or not, in world coordinates.
pub(crate) fn faces(glb: &[u8]) -> Vec<[DVec3; 3]> {
    let glb = gltf::Gltf::from_slice_without_validation(glb).unwrap();
    let node = glb.nodes().next().unwrap();
    let (translation, _, scale) = node.transform().decomposed();
    let [translation, scale] = [translation, scale].map(|parts| DVec3::from(parts.map(f64::from)));
    let primitive = node.mesh().unwrap().primitives().next().unwrap();
    let accessor = primitive.get(&gltf::Semantic::Positions).unwrap();
    let blob = |_: gltf::Buffer| glb.blob.as_deref();
    let stored: Vec<[f64; 3]> = if accessor.data_type() == gltf::accessor::DataType::U16 {
        let steps = gltf::accessor::Iter::<[u16; 3]>::new(accessor, blob).unwrap();
        steps.map(|at| at.map(f64::from)).collect()
    } else {
        let steps = gltf::accessor::Iter::<[f32; 3]>::new(accessor, blob).unwrap();
        steps.map(|at| at.map(f64::from)).collect()
    };
    let indices = primitive.reader(blob).read_indices().unwrap().into_u32();
    let corner = |index: u32| translation + scale * DVec3::from(stored[index as usize]);
    indices
        .map(corner)
        .collect::<Vec<_>>()
        .as_chunks()
        .0
        .to_vec()
}

/// The samples under a face, each with the face's height there.
pub(crate) fn samples_under([a, b, c]: [DVec3; 3], lattice: Lattice) -> Vec<(UVec2, f64)> {
    let bounds = orogen_core::Rect::around([a, b, c].map(|at| at.xz().as_vec2()));
    let to_face = glam::DMat2::from_cols((b - a).xz(), (c - a).xz()).inverse();
    let mut found = Vec::new();
    for sample in lattice.window(bounds).samples() {
        let DVec2 { x: u, y: v } = to_face * (lattice.position(sample).as_dvec2() - a.xz());
        if u >= 0.0 && v >= 0.0 && u + v <= 1.0 {
            found.push((sample, a.y + u * (b.y - a.y) + v * (c.y - a.y)));
        }
    }
    found
}

fn assert_within(ground: &str, tile: &str, metres: f32) {
    let output = format!("{tile} lods: [MaxError({metres})], quantize: true");
    let recipe = format!("Grid({ground}, output: ({output}))");
    let field = field(&recipe);
    let heights = window_of(&field, field.lattice().whole());
    let baked = bake(&recipe);
    let mut seen = 0;
    for mesh in baked.description.tiles.iter().flat_map(|tile| &tile.lods) {
        assert!(mesh.error <= metres);
        for face in faces(&baked.files[&mesh.file]) {
            for (sample, height) in samples_under(face, field.lattice()) {
                let error = (height - f64::from(heights.at(sample))).abs();
                assert!(error <= f64::from(mesh.error) + 1e-6, "{error} at {sample}");
                seen += 1;
            }
        }
    }
    assert!(seen > heights.window().area() * 9 / 10);
}

#[test]
fn a_mesh_too_wide_for_16_bits_still_keeps_its_error() {
    let wide = "size: (16000, 16000), control: Random(points: (5, 5), range: (0, 300)), levels: 6";
    assert_within(wide, "", 0.1);
}

#[test]
fn the_sideways_move_of_vertices_on_steep_ground_counts() {
    let crags = "size: (3001, 3001), control: Random(points: (5, 5), range: (0, 2500)), levels: 5,
        displace: (amplitude: 250)";
    assert_within(crags, "", 2.0);
    assert_within(crags, "tile: 48,", 0.5);
}

//! What the exported meshes hold.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::support::bake;

/// y = x, over 8 by 4 metres.
const RAMP: &str = "size: (8, 4), control: Heights([[0, 8], [0, 8]]), levels: 2";
const PYRAMID: &str = "base: Inline(
    vertices: [(0, 0, 0), (8, 0, 0), (8, 0, 8), (0, 0, 8), (4, 3, 4)],
    triangles: [(0, 4, 1), (1, 4, 2), (2, 4, 3), (3, 4, 0)],
    uvs: [(0, 0), (2, 0), (2, 2), (0, 2), (1, 1)],
)";

#[test]
fn a_plane_has_its_own_normal_and_tangent_by_every_method() {
    let (normal, tangent) = (
        Vec3::new(-1.0, 1.0, 0.0).normalize(),
        Vec3::new(1.0, 1.0, 0.0).normalize(),
    );
    for method in ["Smooth", "FaceAverage", "Area", "Angle", "Flat"] {
        let model = bake(&format!(
            "Grid({RAMP}, output: (normals: {method}, tangents: true))"
        ))
        .model("t.glb");
        assert_eq!(
            model.positions.len(),
            if method == "Flat" { 96 } else { 25 }
        );
        assert!(
            model
                .normals
                .iter()
                .all(|found| found.abs_diff_eq(normal, 1e-6)),
            "{method}"
        );
        assert!(
            model
                .tangents
                .iter()
                .all(|&found| tangent.extend(1.0).abs_diff_eq(found.into(), 1e-6))
        );
        assert!(
            model
                .faces()
                .all(|[a, b, c]| (b - a).cross(c - a).normalize().abs_diff_eq(normal, 1e-6))
        );
    }
}

#[test]
fn texture_coordinates_span_the_terrain_or_repeat() {
    let model = bake(&format!("Grid({RAMP}, output: (uv2: Repeat(2)))")).model("t.glb");
    for (vertex, at) in model.positions.iter().enumerate() {
        assert_eq!(model.uvs[0][vertex], at.xz() / Vec2::new(8.0, 4.0));
        assert_eq!(model.uvs[1][vertex], at.xz() / 2.0);
    }
}

#[test]
fn a_mesh_of_256_by_256_vertices_takes_long_indices() {
    let index_bytes = |rows| {
        let recipe = format!(
            "Grid(size: (1, 1), control: Random(points: (256, {rows}), range: (0, 1)), levels: 0)"
        );
        bake(&recipe).model("t.glb").index_bytes
    };
    assert_eq!([255, 256].map(index_bytes), [2, 4]);
}

#[test]
fn columns_run_along_x_and_rows_along_z_in_mesh_and_heightmap() {
    let baked = bake(
        "Grid(size: (20, 5), control: Heights([[1, 2, 3], [4, 5, 6]]), levels: 0, output: (heightmaps: [R32]))",
    );
    assert_eq!(baked.floats("t_height.r32"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert!(
        baked
            .model("t.glb")
            .positions
            .iter()
            .all(|at| at.y == 1.0 + at.x / 10.0 + 3.0 * at.z / 5.0)
    );
    assert_eq!(baked.description.bounds.max, [20.0, 6.0, 5.0]);
}

#[test]
fn a_base_meshs_texture_coordinates_carry_through_and_its_border_can_be_pinned() {
    let model = bake(&format!(
        "Mesh({PYRAMID}, scheme: Midpoint, displace: (amplitude: 1), pin_border: true)"
    ))
    .model("t.glb");
    assert_eq!(model.triangles.len(), 4 * 64);
    assert!(
        model
            .positions
            .iter()
            .zip(&model.uvs[0])
            .all(|(at, &uv)| uv == at.xz() / 4.0)
    );
    let border: Vec<_> = model
        .positions
        .iter()
        .filter(|at| at.x % 8.0 == 0.0 || at.z % 8.0 == 0.0)
        .collect();
    assert!(border.len() == 32 && border.iter().all(|at| at.y == 0.0));
}

#[test]
fn subdivision_stops_at_the_first_level_with_no_edge_too_long() {
    let longest = |stop: &str| {
        let model = bake(&format!(
            "Mesh({PYRAMID}, stop: {stop}, displace: (amplitude: 1, direction: Normal))"
        ))
        .model("t.glb");
        let edges = model
            .faces()
            .flat_map(|[a, b, c]| [a.distance(b), b.distance(c), c.distance(a)]);
        (edges.fold(0.0, f32::max), model.triangles.len().ilog(4) - 1)
    };
    let (edge, levels) = longest("EdgeLength(0.7)");
    assert!(edge <= 0.7 && longest(&format!("Levels({})", levels - 1)).0 > 0.7);
}

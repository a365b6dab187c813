//! What the exported meshes hold.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::support::{Model, area_normal, bake};

/// The plane y = x, over 8 by 4 metres.
fn plane(output: &str) -> Model {
    let shape = "size: (8, 4), control: Heights([[0, 8], [0, 8]]), levels: 2";
    bake(&format!("Grid({shape}, output: ({output}))")).model("t.glb")
}

/// Four triangles over 8 by 8 metres, with more fields.
fn pyramid(fields: &str) -> Model {
    let base = "Inline(
        vertices: [(0, 0, 0), (8, 0, 0), (8, 0, 8), (0, 0, 8), (4, 3, 4)],
        triangles: [(0, 4, 1), (1, 4, 2), (2, 4, 3), (3, 4, 0)],
        uvs: [(0, 0), (2, 0), (2, 2), (0, 2), (1, 1)],
    )";
    bake(&format!("Mesh(base: {base}, {fields})")).model("t.glb")
}

#[test]
fn a_plane_has_its_own_normal_and_tangent_by_every_method() {
    let normal = Vec3::new(-1.0, 1.0, 0.0).normalize();
    let tangent = Vec3::new(1.0, 1.0, 0.0).normalize().extend(1.0);
    let methods = [
        ("Smooth", 25),
        ("FaceAverage", 25),
        ("Area", 25),
        ("Angle", 25),
        ("Flat", 96),
    ];
    for (method, vertices) in methods {
        let model = plane(&format!("normals: {method}, tangents: true"));
        assert_eq!(model.positions.len(), vertices, "{method}");
        for found in &model.normals {
            assert!(found.abs_diff_eq(normal, 1e-6), "{method}");
        }
        for &found in &model.tangents {
            assert!(tangent.abs_diff_eq(found.into(), 1e-6), "{method}");
        }
        for face in model.faces() {
            let found = area_normal(face).normalize();
            assert!(found.abs_diff_eq(normal, 1e-6), "{method}");
        }
    }
}

#[test]
fn texture_coordinates_span_the_terrain_or_repeat() {
    let model = plane("uv2: Repeat(2)");
    for (vertex, at) in model.positions.iter().enumerate() {
        assert_eq!(model.uvs[0][vertex], at.xz() / Vec2::new(8.0, 4.0));
        assert_eq!(model.uvs[1][vertex], at.xz() / 2.0);
    }
}

#[test]
fn a_mesh_of_256_by_256_vertices_takes_long_indices() {
    let index_bytes = |rows: u32| {
        let control = format!("Random(points: (256, {rows}), range: (0, 1))");
        let recipe = format!("Grid(size: (1, 1), control: {control}, levels: 0)");
        bake(&recipe).model("t.glb").index_bytes
    };
    assert_eq!(index_bytes(255), 2);
    assert_eq!(index_bytes(256), 4);
}

#[test]
fn columns_run_along_x_and_rows_along_z_in_mesh_and_heightmap() {
    let baked = bake(
        "Grid(
            size: (20, 5),
            control: Heights([[1, 2, 3], [4, 5, 6]]),
            levels: 0,
            output: (heightmaps: [R32]),
        )",
    );
    assert_eq!(baked.floats("t_height.r32"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    for at in baked.model("t.glb").positions {
        assert_eq!(at.y, 1.0 + at.x / 10.0 + 3.0 * at.z / 5.0);
    }
    assert_eq!(baked.description.bounds.max, [20.0, 6.0, 5.0]);
}

#[test]
fn a_base_meshs_texture_coordinates_carry_through_and_its_border_can_be_pinned() {
    let model = pyramid("scheme: Midpoint, displace: (amplitude: 1), pin_border: true");
    assert_eq!(model.triangles.len(), 4 * 64);
    for (at, &uv) in model.positions.iter().zip(&model.uvs[0]) {
        assert_eq!(uv, at.xz() / 4.0);
    }
    let is_on_border = |at: &&Vec3| at.x % 8.0 == 0.0 || at.z % 8.0 == 0.0;
    let border = model.positions.iter().filter(is_on_border);
    let border_heights: Vec<f32> = border.map(|at| at.y).collect();
    assert_eq!(border_heights, [0.0; 32]);
}

#[test]
fn subdivision_stops_at_the_first_level_with_no_edge_too_long() {
    let displace = "displace: (amplitude: 1, direction: Normal)";
    let enough = pyramid(&format!("stop: EdgeLength(0.7), {displace}"));
    assert!(longest_edge(&enough) <= 0.7);

    let levels = (enough.triangles.len() / 4).ilog(4);
    let too_few = pyramid(&format!("stop: Levels({}), {displace}", levels - 1));
    assert!(longest_edge(&too_few) > 0.7);
}

fn longest_edge(model: &Model) -> f32 {
    model
        .faces()
        .flat_map(|[a, b, c]| [a.distance(b), b.distance(c), c.distance(a)])
        .fold(0.0, f32::max)
}

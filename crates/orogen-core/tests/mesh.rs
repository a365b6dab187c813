//! Triangle subdivision on meshes small enough to check by eye.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use orogen_core::mesh::{Border, Corner, Mesh, NewVertices, Scheme};

fn weld(faces: impl IntoIterator<Item = [Vec3; 3]>) -> Mesh {
    let bare = |face: [Vec3; 3]| face.map(|position| Corner { position, uv: None });
    Mesh::weld(&faces.into_iter().map(bare).collect::<Vec<_>>())
}

fn octahedron() -> Mesh {
    weld((0..8).map(|octant: u32| {
        let sign = |bit: u32| if octant & bit == 0 { 1.0 } else { -1.0 };
        let [x, y, z] = [Vec3::X * sign(1), Vec3::Y * sign(2), Vec3::Z * sign(4)];
        if octant.count_ones().is_multiple_of(2) {
            [x, y, z]
        } else {
            [x, z, y]
        }
    }))
}

fn field(cells: u32, height: impl Fn(f32, f32) -> f32) -> Mesh {
    let at = |x: u32, z: u32| vec3(x as f32, height(x as f32, z as f32), z as f32);
    weld((0..cells * cells).flat_map(|cell| {
        let x = cell % cells;
        let z = cell / cells;
        [
            [at(x, z), at(x, z + 1), at(x + 1, z)],
            [at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)],
        ]
    }))
}

fn lift(new: NewVertices) {
    for (position, i) in new.positions.iter_mut().zip(0..) {
        position.y += 0.01 * (1 + i % 7) as f32;
    }
}

#[test]
fn a_closed_mesh_stays_closed_and_its_counts_follow_euler() {
    let mut mesh = octahedron();
    for _ in 0..4 {
        let v = mesh.positions().len();
        let e = mesh.edges().len();
        let f = mesh.triangles().len();
        mesh = mesh.subdivide(Scheme::Butterfly, Border::Pinned, lift);
        assert_eq!(mesh.positions().len(), v + e);
        assert_eq!(mesh.edges().len(), 2 * e + 3 * f);
        assert_eq!(mesh.triangles().len(), 4 * f);

        let mut uses = HashMap::new();
        for &[a, b, c] in mesh.triangles() {
            for side in [(a, b), (b, c), (c, a)] {
                *uses.entry(side).or_insert(0) += 1;
            }
        }
        for &[a, b] in mesh.edges() {
            assert_eq!(uses[&(a, b)], 1);
            assert_eq!(uses[&(b, a)], 1);
        }
    }
}

#[test]
fn the_butterfly_weights_for_valence_four_round_an_octahedron() {
    // Each end gives 3/4 of itself, 3/8 of the other end and -1/8 of that one's opposite.
    // That is 5/8 on average.
    let mesh = octahedron().subdivide(Scheme::Butterfly, Border::Free, |_| {});
    for at in &mesh.positions()[6..] {
        assert_eq!(
            (at.abs().max_element(), at.abs().element_sum()),
            (0.625, 1.25)
        );
    }
}

#[test]
fn the_butterfly_reproduces_cubics_inside_a_regular_mesh() {
    let cubic = |x: f32, z: f32| 0.01 * x * x * z - 0.004 * z * z * z + 0.05 * x * z;
    let once = field(12, cubic).subdivide(Scheme::Butterfly, Border::Free, |_| {});
    let twice = once.subdivide(Scheme::Butterfly, Border::Free, |_| {});
    let inside: Vec<_> = twice
        .positions()
        .iter()
        .filter(|at| (at.xz() - 6.0).abs().max_element() <= 3.0)
        .collect();
    assert_eq!(inside.len(), 25 * 25);
    assert!(
        inside
            .iter()
            .all(|at| (at.y - cubic(at.x, at.z)).abs() < 1e-4)
    );
}

#[test]
fn a_free_border_is_smooth_and_keeps_its_corners() {
    let mesh = field(4, |x, _| 0.1 * x * x).subdivide(Scheme::Butterfly, Border::Free, |_| {});
    assert!(
        mesh.positions()
            .iter()
            .all(|at| (at.xz() - 2.0).abs().max_element() <= 2.0)
    );
    for at in mesh.positions().iter().filter(|at| at.z == 0.0) {
        assert!((at.y - 0.1 * at.x * at.x).abs() < 1e-6, "{at}");
    }
}

#[test]
fn a_pinned_border_does_not_move() {
    let mut mesh = field(2, |_, _| 0.0);
    for _ in 0..3 {
        mesh = mesh.subdivide(Scheme::Midpoint, Border::Pinned, lift);
    }
    for at in &mesh.positions()[9..] {
        assert_eq!(
            at.y == 0.0,
            (at.xz() - 1.0).abs().max_element() == 1.0,
            "{at}"
        );
    }
}

#[test]
fn a_seam_stays_in_the_uvs_and_opens_no_crack() {
    let face = |corners: [Vec3; 3], shift: f32| {
        corners.map(|position| Corner {
            position,
            uv: Some(position.xz() + shift),
        })
    };
    let faces = [
        face([Vec3::ZERO, Vec3::Z, Vec3::X], 0.0),
        face([Vec3::X, Vec3::Z, Vec3::X + Vec3::Z], 5.0),
    ];
    let mesh = Mesh::weld(&faces).subdivide(Scheme::Midpoint, Border::Free, lift);
    let surface = mesh
        .subdivide(Scheme::Midpoint, Border::Free, lift)
        .into_surface(Vec::new());

    assert_eq!(surface.positions.len(), 25 + 5);
    let mut heights = HashMap::new();
    for (face, triangle) in surface.triangles.iter().enumerate() {
        for at in triangle.map(|vertex| vertex as usize) {
            let position = surface.positions[at];
            let shift = if face < 16 { 0.0 } else { 5.0 };
            assert_eq!(surface.uvs[0][at] - position.xz(), Vec2::splat(shift));
            let place = (position.xz() * 4.0).as_uvec2();
            let first_height = *heights.entry(place).or_insert(position.y);
            assert_eq!(first_height, position.y);
        }
    }
}

#[test]
fn three_faces_on_one_edge_share_its_new_vertex() {
    let fins = weld([Vec3::Y, Vec3::Z, -Vec3::Z].map(|tip| [Vec3::ZERO, Vec3::X, tip]));
    assert_eq!(
        fins.subdivide(Scheme::Butterfly, Border::Free, lift)
            .positions()
            .len(),
        5 + 7
    );
}

//! Normals and tangents of shapes whose answers are known.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use orogen_core::{Heights, Lattice, Surface};
use orogen_normals::{Normals, grid, mesh};

const SMOOTH: [Normals; 4] = [
    Normals::Smooth,
    Normals::FaceAverage,
    Normals::Area,
    Normals::Angle,
];

#[test]
fn a_plane_has_its_own_normal_up_to_the_border() {
    let lattice = Lattice {
        size: vec2(8.0, 3.0),
        samples: UVec2::new(5, 4),
    };
    let heights = Heights::from_fn(lattice.whole(), |at| {
        lattice.position(at).dot(vec2(1.0, -0.5))
    });
    for method in SMOOTH {
        for normal in grid::normals(&heights, lattice, lattice.whole(), method) {
            assert!(
                normal.abs_diff_eq(vec3(-1.0, 1.0, 0.5) / 1.5, 1e-6),
                "{method:?}: {normal}"
            );
        }
    }
}

#[test]
fn faces_count_equally_by_area_or_by_angle() {
    // At the origin meet a level face of area 2 and 90°, and an upright one of area 1 and 45°.
    let positions = [
        Vec3::ZERO,
        vec3(0.0, 0.0, 2.0),
        vec3(2.0, 0.0, 0.0),
        vec3(1.0, 1.0, 0.0),
    ];
    let at_origin = |method| mesh::normals(&positions, &[[0, 1, 2], [0, 2, 3]], method)[0];
    for (method, up) in [
        (Normals::FaceAverage, 1.0),
        (Normals::Area, 2.0),
        (Normals::Angle, 2.0),
    ] {
        assert!(
            at_origin(method).abs_diff_eq(vec3(0.0, up, 1.0).normalize(), 1e-6),
            "{method:?}"
        );
    }
}

#[test]
fn faces_without_area_give_a_unit_normal() {
    for method in SMOOTH {
        assert_eq!(
            mesh::normals(&[Vec3::ZERO, Vec3::X, 2.0 * Vec3::X], &[[0, 1, 2]], method),
            [Vec3::Y; 3]
        );
    }
}

fn square(uv: impl Fn(Vec2) -> Vec2) -> Surface {
    let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z];
    let uvs = vec![positions.iter().map(|at| uv(at.xz())).collect()];
    Surface {
        positions,
        uvs,
        normals: vec![Vec3::Y; 4],
        triangles: vec![[0, 2, 1], [1, 2, 3]],
        ..Surface::default()
    }
}

#[test]
fn flat_faces_have_their_own_normals() {
    let mut bent = square(|at| at);
    bent.positions[3].y = 1.0;
    let normals = mesh::flatten(&bent).normals;
    assert_eq!(normals[..3], [Vec3::Y; 3]);
    assert!(
        normals[3..]
            .iter()
            .all(|n| n.abs_diff_eq(vec3(-1.0, 1.0, -1.0).normalize(), 1e-6))
    );
}

#[test]
fn level_ground_has_the_tangent_that_gltf_gives_it() {
    let mut ground = square(|at| at);
    mesh::add_tangents(&mut ground);
    assert_eq!(ground.tangents, [[1.0, 0.0, 0.0, 1.0]; 4]);
    assert_eq!(grid::tangent(Vec3::Y), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_mirrored_texture_splits_the_vertices_on_its_axis() {
    let mut ground = square(|at| if at == Vec2::ONE { Vec2::ZERO } else { at });
    mesh::add_tangents(&mut ground);
    let signs = ground
        .triangles
        .iter()
        .map(|face| face.map(|v| ground.tangents[v as usize][3]));
    assert_eq!(signs.collect::<Vec<_>>(), [[1.0; 3], [-1.0; 3]]);
}

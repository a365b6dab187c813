//! The polygons in which a surface cuts one voxel, as in marching cubes.
//!
//! The table is derived from the contour on each face. Where a face has two choices, it parts the
//! corners that are in rock. Both voxels at a face so agree, and the surface is closed.

use std::sync::LazyLock;

/// An edge of a voxel: its first corner, whose bits are x, y and z, and its axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CubeEdge {
    pub(crate) corner: u8,
    pub(crate) axis: u8,
}

/// The corners of each face, counter-clockwise from outside.
const FACES: [[u8; 4]; 6] = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
];

/// For the corners in rock, as bits, each polygon's edges, counter-clockwise from the air.
pub(crate) fn polygons(rock: u8) -> &'static [Vec<CubeEdge>] {
    static TABLE: LazyLock<Vec<Vec<Vec<CubeEdge>>>> =
        LazyLock::new(|| (0..=u8::MAX).map(trace).collect());
    &TABLE[usize::from(rock)]
}

fn trace(rock: u8) -> Vec<Vec<CubeEdge>> {
    let mut sides: Vec<[CubeEdge; 2]> = FACES.iter().flat_map(|it| contour(it, rock)).collect();
    let mut polygons = Vec::new();
    while let Some([first, mut next]) = sides.pop() {
        let mut polygon = vec![first];
        while let Some(found) = sides.iter().position(|side| side[0] == next) {
            polygon.push(next);
            next = sides.swap_remove(found)[1];
        }
        polygons.push(polygon);
    }
    polygons
}

/// A side for each run of a face's corners that are in rock, from the edge before it to that after.
fn contour(face: &[u8; 4], rock: u8) -> Vec<[CubeEdge; 2]> {
    let is_rock = |place: usize| rock >> face[place % 4] & 1 == 1;
    let edge_after = |place: usize| {
        let [from, to] = [face[place % 4], face[(place + 1) % 4]];
        CubeEdge {
            corner: from.min(to),
            axis: (from ^ to).trailing_zeros() as u8,
        }
    };
    let side = |before: usize| {
        let last = (before + 1..).find(|&place| !is_rock(place + 1))?;
        Some([edge_after(before), edge_after(last)])
    };
    let befores = (0..4).filter(|&place| !is_rock(place) && is_rock(place + 1));
    befores.filter_map(side).collect()
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    fn middle(edge: &CubeEdge) -> Vec3 {
        let bit = |axis: u8| f32::from(edge.corner >> axis & 1);
        Vec3::new(bit(0), bit(1), bit(2)) + Vec3::AXES[usize::from(edge.axis)] / 2.0
    }

    #[test]
    fn level_ground_is_one_square_that_faces_up() {
        let [square] = polygons(0b0011_0011) else {
            panic!("one polygon");
        };
        let corners: Vec<Vec3> = square.iter().map(middle).collect();
        assert_eq!(corners.len(), 4);
        assert_eq!(
            (corners[1] - corners[0]).cross(corners[2] - corners[0]),
            Vec3::Y
        );
    }

    #[test]
    fn every_edge_from_rock_to_air_is_cut_once() {
        for rock in 0..=u8::MAX {
            let cut = polygons(rock).concat();
            let ends = (0..8).flat_map(|corner| (0..3).map(move |axis| CubeEdge { corner, axis }));
            for edge in ends.filter(|edge| edge.corner >> edge.axis & 1 == 0) {
                let other = edge.corner | 1 << edge.axis;
                let crosses = rock >> edge.corner & 1 != rock >> other & 1;
                let count = cut.iter().filter(|&&it| it == edge).count();
                assert_eq!(count, usize::from(crosses), "{rock:08b}");
            }
        }
    }
}

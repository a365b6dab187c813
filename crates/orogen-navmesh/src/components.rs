//! The connected pieces of some triangles.

use glam::IVec2;

use crate::grid::CellRect;
use crate::mesh::{Area, Vertex, VertexKey};

/// The ends of an edge, the lesser first.
pub(crate) type EdgeKey = [VertexKey; 2];

/// For each triangle, the least number of those that it is joined to by edges.
pub(crate) fn components(triangles: &[([Vertex; 3], Area)]) -> Vec<usize> {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for (number, &(corners, _)) in triangles.iter().enumerate() {
        edges.extend(edges_of(corners).map(|ends| (edge_key(ends), number)));
    }
    edges.sort_unstable();
    let mut parents: Vec<usize> = (0..triangles.len()).collect();
    for [(edge, first), (next, second)] in edges.array_windows() {
        if edge == next {
            let (a, b) = (root(&mut parents, *first), root(&mut parents, *second));
            parents[a.max(b)] = a.min(b);
        }
    }
    let numbers = 0..triangles.len();
    numbers.map(|number| root(&mut parents, number)).collect()
}

fn root(parents: &mut [usize], mut number: usize) -> usize {
    while parents[number] != number {
        parents[number] = parents[parents[number]];
        number = parents[number];
    }
    number
}

/// Those of a triangle's edges that lie along a side of `rect`, each with the way out over it.
pub(crate) fn portals(
    corners: [Vertex; 3],
    rect: CellRect,
) -> impl Iterator<Item = (EdgeKey, IVec2)> {
    edges_of(corners).into_iter().filter_map(move |ends| {
        let [from, to] = ends.map(|vertex| vertex.corner);
        let is_along = |side| IVec2::from(from.cmpeq(side) & to.cmpeq(side));
        let outward = is_along(rect.max) - is_along(rect.min);
        (outward != IVec2::ZERO).then(|| (edge_key(ends), outward))
    })
}

pub(crate) fn edges_of<T: Copy>([a, b, c]: [T; 3]) -> [[T; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

fn edge_key(ends: [Vertex; 2]) -> EdgeKey {
    let [from, to] = ends.map(Vertex::key);
    [from.min(to), from.max(to)]
}

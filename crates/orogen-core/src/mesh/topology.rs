//! The edge table of a triangle mesh. Only the base mesh needs a lookup: each finer table follows
//! from the last by arithmetic.
//!
//! Side `3f + i` of face `f` runs from its corner `i` to the next. A split turns face `f` into a
//! child `4f + i` at each corner and the middle child `4f + 3`, and edge `e` into
//! `2e` and `2e + 1`.

use std::collections::HashMap;

use rayon::prelude::*;

/// The twin on an edge that has one face, more than two, or two that face opposite ways.
const NO_TWIN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Topology {
    pub(super) faces: Vec<[u32; 3]>,
    pub(super) edges: Vec<[u32; 2]>,
    /// Each side's edge.
    side_edges: Vec<[u32; 3]>,
    /// The side that runs the other way along each side.
    twins: Vec<[u32; 3]>,
}

impl Topology {
    pub(super) fn new(faces: Vec<[u32; 3]>) -> Self {
        let mut edges = Vec::new();
        let mut sides_of_edges: Vec<Vec<u32>> = Vec::new();
        let mut numbers = HashMap::new();
        let mut side_edges = vec![[0; 3]; faces.len()];
        for (side, edge) in side_edges.as_flattened_mut().iter_mut().enumerate() {
            let face = faces[side / 3];
            let a = face[side % 3];
            let b = face[(side + 1) % 3];
            *edge = *numbers.entry((a.min(b), a.max(b))).or_insert_with(|| {
                edges.push([a, b]);
                sides_of_edges.push(Vec::new());
                edges.len() as u32 - 1
            });
            sides_of_edges[*edge as usize].push(side as u32);
        }
        Self {
            twins: pair_sides(&faces, &sides_of_edges),
            faces,
            edges,
            side_edges,
        }
    }

    /// The table after a split that numbers edge `e`'s new vertex `vertices + e`.
    pub(super) fn split(&self, vertices: usize) -> Self {
        let first_new = vertices as u32;
        Self {
            edges: self.split_edges(first_new),
            faces: self.children(|face| self.child_faces(face, first_new)),
            side_edges: self.children(|face| self.child_side_edges(face)),
            twins: self.children(|face| self.child_twins(face)),
        }
    }

    /// The two halves of each edge, and then the three edges inside each face.
    fn split_edges(&self, first_new: u32) -> Vec<[u32; 2]> {
        let mut edges = vec![[0; 2]; 2 * self.edges.len() + 3 * self.faces.len()];
        let (halves, inner) = edges.split_at_mut(2 * self.edges.len());

        let halves = halves.as_chunks_mut().0.par_iter_mut().zip(&self.edges);
        halves.enumerate().for_each(|(edge, (halves, &[a, b]))| {
            let middle = first_new + edge as u32;
            *halves = [[a, middle], [middle, b]];
        });
        let inner = inner.as_chunks_mut().0.par_iter_mut().zip(&self.side_edges);
        inner.for_each(|(inner, side_edges)| {
            let [m0, m1, m2] = side_edges.map(|edge| first_new + edge);
            *inner = [[m0, m2], [m1, m0], [m2, m1]];
        });
        edges
    }

    /// A finer table, from the entries of each face's four children.
    fn children(&self, of: impl Fn(usize) -> [[u32; 3]; 4] + Send + Sync) -> Vec<[u32; 3]> {
        let families: Vec<_> = (0..self.faces.len()).into_par_iter().map(of).collect();
        families.into_flattened()
    }

    #[inline]
    fn child_faces(&self, face: usize, first_new: u32) -> [[u32; 3]; 4] {
        let [v0, v1, v2] = self.faces[face];
        let [m0, m1, m2] = self.side_edges[face].map(|edge| first_new + edge);
        [[v0, m0, m2], [v1, m1, m0], [v2, m2, m1], [m0, m1, m2]]
    }

    #[inline]
    fn child_side_edges(&self, face: usize) -> [[u32; 3]; 4] {
        let first_halves = [0, 1, 2].map(|i| {
            let edge = self.side_edges[face][i];
            let runs_with_edge = self.edges[edge as usize][0] == self.faces[face][i];
            if runs_with_edge {
                2 * edge
            } else {
                2 * edge + 1
            }
        });
        let [f0, f1, f2] = first_halves;
        let [s0, s1, s2] = first_halves.map(|half| half ^ 1);
        let first_inner = 2 * self.edges.len() + 3 * face;
        let [i0, i1, i2] = [0, 1, 2].map(|i| (first_inner + i) as u32);
        [[f0, i0, s2], [f1, i1, s0], [f2, i2, s1], [i1, i2, i0]]
    }

    #[inline]
    fn child_twins(&self, face: usize) -> [[u32; 3]; 4] {
        let half_of_twins = |half: fn(u32) -> u32| {
            self.twins[face].map(|twin| if twin == NO_TWIN { NO_TWIN } else { half(twin) })
        };
        // The first half of a side runs along the second half of its twin.
        let [f0, f1, f2] = half_of_twins(second_half);
        let [s0, s1, s2] = half_of_twins(first_half);
        let first_side = 12 * face as u32;
        [
            [f0, first_side + 11, s2],
            [f1, first_side + 9, s0],
            [f2, first_side + 10, s1],
            [first_side + 4, first_side + 7, first_side + 1],
        ]
    }

    /// The edge of each side that has no twin.
    pub(super) fn border_edges(&self) -> impl Iterator<Item = usize> {
        let edges = self.side_edges.as_flattened();
        let twins = self.twins.as_flattened();
        edges
            .iter()
            .zip(twins)
            .filter(|&(_, &twin)| twin == NO_TWIN)
            .map(|(&edge, _)| edge as usize)
    }

    /// The edges that have more than two faces, or two that face opposite ways.
    pub(super) fn tangled_edges(&self) -> Vec<usize> {
        let mut edges: Vec<usize> = self.border_edges().collect();
        edges.sort_unstable();
        edges
            .chunk_by(|a, b| a == b)
            .filter(|sides| sides.len() > 1)
            .map(|sides| sides[0])
            .collect()
    }

    /// One side along each edge.
    pub(super) fn a_side_of_each_edge(&self) -> Vec<u32> {
        let mut sides = vec![0; self.edges.len()];
        for (side, &edge) in self.side_edges.as_flattened().iter().enumerate() {
            sides[edge as usize] = side as u32;
        }
        sides
    }

    pub(super) fn start(&self, side: u32) -> usize {
        self.faces.as_flattened()[side as usize] as usize
    }

    pub(super) fn end(&self, side: u32) -> usize {
        self.start(next(side))
    }

    pub(super) fn twin(&self, side: u32) -> Option<u32> {
        let twin = self.twins.as_flattened()[side as usize];
        (twin != NO_TWIN).then_some(twin)
    }
}

/// Each side's twin, from the sides along each edge.
fn pair_sides(faces: &[[u32; 3]], sides_of_edges: &[Vec<u32>]) -> Vec<[u32; 3]> {
    let mut twins = vec![[NO_TWIN; 3]; faces.len()];
    let starts = faces.as_flattened();
    for sides in sides_of_edges {
        if let [a, b] = sides[..]
            && starts[a as usize] != starts[b as usize]
        {
            twins.as_flattened_mut()[a as usize] = b;
            twins.as_flattened_mut()[b as usize] = a;
        }
    }
    twins
}

/// After a split, the first side of the child at a side's start.
#[inline]
fn first_half(side: u32) -> u32 {
    12 * (side / 3) + 3 * (side % 3)
}

/// After a split, the last side of the child at a side's end.
#[inline]
fn second_half(side: u32) -> u32 {
    12 * (side / 3) + 3 * ((side + 1) % 3) + 2
}

pub(super) fn next(side: u32) -> u32 {
    if side % 3 == 2 { side - 2 } else { side + 1 }
}

pub(super) fn previous(side: u32) -> u32 {
    if side.is_multiple_of(3) {
        side + 2
    } else {
        side - 1
    }
}

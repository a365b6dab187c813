//! The edge table of a triangle mesh. Only the base mesh needs a lookup: each finer table follows
//! from the last by arithmetic.
//!
//! Side `3f + i` of face `f` runs from its corner `i` to the next. A split turns face `f` into a
//! child `4f + i` at each corner and the middle child `4f + 3`, and edge `e` into `2e` and `2e + 1`.

use std::collections::HashMap;

use rayon::prelude::*;

/// In place of a twin, for an edge that has one face, more than two, or two that face opposite ways.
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
            let (a, b) = (faces[side / 3][side % 3], faces[side / 3][(side + 1) % 3]);
            *edge = *numbers.entry((a.min(b), a.max(b))).or_insert_with(|| {
                edges.push([a, b]);
                sides_of_edges.push(Vec::new());
                edges.len() as u32 - 1
            });
            sides_of_edges[*edge as usize].push(side as u32);
        }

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
        Self {
            faces,
            edges,
            side_edges,
            twins,
        }
    }

    /// The table after a split that numbers edge `e`'s new vertex `vertices + e`.
    pub(super) fn split(&self, vertices: usize) -> Self {
        let middle = |edge: u32| vertices as u32 + edge;
        let halves = 2 * self.edges.len();
        let mut edges = vec![[0; 2]; halves + 3 * self.faces.len()];
        let (outer, inner) = edges.split_at_mut(halves);
        let outer = outer
            .as_chunks_mut()
            .0
            .par_iter_mut()
            .zip(&self.edges)
            .enumerate();
        outer.for_each(|(edge, (halves, &[a, b]))| {
            *halves = [[a, middle(edge as u32)], [middle(edge as u32), b]];
        });
        inner
            .as_chunks_mut()
            .0
            .par_iter_mut()
            .zip(&self.side_edges)
            .for_each(|(inner, sides)| {
                let [m0, m1, m2] = sides.map(middle);
                *inner = [[m0, m2], [m1, m0], [m2, m1]];
            });

        let faces = self.children(|face| {
            let ([v0, v1, v2], [m0, m1, m2]) =
                (self.faces[face], self.side_edges[face].map(middle));
            [[v0, m0, m2], [v1, m1, m0], [v2, m2, m1], [m0, m1, m2]]
        });
        let side_edges = self.children(|face| {
            let [f0, f1, f2] = [0, 1, 2].map(|i| {
                let edge = self.side_edges[face][i];
                2 * edge + u32::from(self.edges[edge as usize][0] != self.faces[face][i])
            });
            let [i0, i1, i2] = [0, 1, 2].map(|i| (halves + 3 * face + i) as u32);
            [
                [f0, i0, f2 ^ 1],
                [f1, i1, f0 ^ 1],
                [f2, i2, f1 ^ 1],
                [i1, i2, i0],
            ]
        });
        let twins = self.children(|face| {
            let half_of_twins = |half: fn(u32) -> u32| {
                self.twins[face].map(|twin| if twin == NO_TWIN { NO_TWIN } else { half(twin) })
            };
            let [f0, f1, f2] = half_of_twins(|side| 12 * (side / 3) + 3 * ((side + 1) % 3) + 2);
            let [s0, s1, s2] = half_of_twins(|side| 12 * (side / 3) + 3 * (side % 3));
            let at = 12 * face as u32;
            [
                [f0, at + 11, s2],
                [f1, at + 9, s0],
                [f2, at + 10, s1],
                [at + 4, at + 7, at + 1],
            ]
        });
        Self {
            faces,
            edges,
            side_edges,
            twins,
        }
    }

    fn children(&self, of: impl Fn(usize) -> [[u32; 3]; 4] + Send + Sync) -> Vec<[u32; 3]> {
        (0..self.faces.len())
            .into_par_iter()
            .map(of)
            .collect::<Vec<_>>()
            .into_flattened()
    }

    pub(super) fn border_edges(&self) -> impl Iterator<Item = usize> {
        let sides = self
            .side_edges
            .as_flattened()
            .iter()
            .zip(self.twins.as_flattened());
        sides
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
        Some(self.twins.as_flattened()[side as usize]).filter(|&twin| twin != NO_TWIN)
    }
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

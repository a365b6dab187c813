//! Kruskal's algorithm, keeping only what joins a few chosen nodes: the terminals.

use glam::UVec2;

/// The steepest cell on the easiest way between two nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct SpanningEdge {
    /// The lower number first, in a link that a [`UnionFind`] made.
    pub(super) nodes: [u32; 2],
    pub(super) grade: f32,
    pub(super) cell: UVec2,
}

/// Sets of joined nodes. The terminals have the lowest numbers, and a set's root is its lowest
/// node, so it is a terminal if the set has one.
pub(super) struct UnionFind {
    parents: Vec<u32>,
    terminals: u32,
    links: Vec<SpanningEdge>,
}

impl UnionFind {
    /// So many `nodes`, all apart, of which the first are `terminals`.
    pub(super) fn new(nodes: u32, terminals: u32) -> Self {
        Self {
            parents: (0..nodes).collect(),
            terminals,
            links: Vec::with_capacity(terminals as usize),
        }
    }

    /// Joins two nodes. Links must come gentlest first.
    #[inline]
    pub(super) fn join(&mut self, link: SpanningEdge) {
        let one = self.root(link.nodes[0]);
        let other = self.root(link.nodes[1]);
        let low = one.min(other);
        let high = one.max(other);
        self.parents[high as usize] = low;
        if high < self.terminals && low != high {
            self.links.push(SpanningEdge {
                nodes: [low, high],
                ..link
            });
        }
    }

    /// A tree, gentlest link first, in which any two terminals have the same steepest link between
    /// them as among all the nodes.
    pub(super) fn into_links(self) -> Vec<SpanningEdge> {
        self.links
    }

    #[inline]
    fn root(&mut self, mut node: u32) -> u32 {
        loop {
            let parent = self.parents[node as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[node as usize] = grandparent;
            node = grandparent;
        }
    }
}

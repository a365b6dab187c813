//! Texture coordinates, which have a topology of their own.

use glam::Vec2;

use super::topology::Topology;

/// A mesh's faces over vertices that are split at seams.
#[derive(Clone, Debug)]
pub(super) struct UvLayer {
    pub(super) uvs: Vec<Vec2>,
    pub(super) topology: Topology,
}

impl UvLayer {
    pub(super) fn split(&self) -> Self {
        let midpoint = |&[a, b]: &[u32; 2]| self.uvs[a as usize].midpoint(self.uvs[b as usize]);
        let added = self.topology.edges.iter().map(midpoint);
        Self {
            uvs: self.uvs.iter().copied().chain(added).collect(),
            topology: self.topology.split(self.uvs.len()),
        }
    }
}

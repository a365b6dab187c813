//! One-to-four subdivision of a triangle mesh.
//!
//! Each edge is split once and the faces around it share the new vertex, so cracks cannot open.
//! Texture coordinates have a topology of their own, split in step, which keeps their seams.

mod butterfly;
mod texture;
mod topology;
mod weld;

use glam::Vec3;
use orogen_schema::Describe;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Surface;
use butterfly::Butterfly;
use texture::UvLayer;
use topology::Topology;
pub use weld::Corner;

/// Where an edge's new vertex goes, before it is displaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Scheme {
    /// Halfway, which keeps the base mesh's facets.
    Midpoint,
    /// On a smooth surface through the old vertices (the modified butterfly rule).
    #[default]
    Butterfly,
}

/// What happens to the vertices added on a mesh's border.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Border {
    /// They are smoothed and displaced like the rest.
    Free,
    /// They stay on the base mesh's border edges.
    Pinned,
}

/// A triangle mesh with one vertex at each position.
#[derive(Clone, Debug)]
pub struct Mesh {
    positions: Vec<Vec3>,
    topology: Topology,
    texture: Option<UvLayer>,
}

/// The vertices that a subdivision is adding, for the caller to displace.
pub struct NewVertices<'a> {
    /// The mesh before the subdivision.
    pub old: &'a Mesh,
    /// One position for each of the old mesh's edges.
    pub positions: &'a mut [Vec3],
}

impl Mesh {
    /// Joins faces wherever their corners have the same position, since modelling tools split
    /// vertices at seams and hard edges. Faces with two corners at one position are left out.
    ///
    /// If any corner has texture coordinates the mesh does, and the other corners take (0, 0).
    pub fn weld(faces: &[[Corner; 3]]) -> Self {
        let mut faces = faces.to_vec();
        faces.retain(weld::has_distinct_corners);
        let (positions, topology) = weld::by_position(&faces);
        Self {
            positions,
            topology,
            texture: weld::texture(&faces),
        }
    }

    /// The vertices' positions. Subdivision keeps them and appends one for each edge.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// The faces' vertices.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.topology.faces
    }

    /// The edges' vertices.
    pub fn edges(&self) -> &[[u32; 2]] {
        &self.topology.edges
    }

    /// Whether the base mesh came with texture coordinates.
    pub fn has_uvs(&self) -> bool {
        self.texture.is_some()
    }

    /// The middle of each edge that has more than two faces, or two that face opposite ways.
    /// Subdivision treats those as borders.
    pub fn tangles(&self) -> Vec<Vec3> {
        let edges = self.topology.tangled_edges();
        edges
            .iter()
            .map(|&edge| self.midpoint(self.edges()[edge]))
            .collect()
    }

    /// The length of the longest edge, in metres.
    pub fn longest_edge(&self) -> f32 {
        let squared = |&[a, b]: &[u32; 2]| {
            self.positions[a as usize].distance_squared(self.positions[b as usize])
        };
        self.edges()
            .par_iter()
            .map(squared)
            .reduce(|| 0.0, f32::max)
            .sqrt()
    }

    /// Replaces each face by four. `displace` moves the new vertices.
    pub fn subdivide(
        &self,
        scheme: Scheme,
        border: Border,
        displace: impl FnOnce(NewVertices),
    ) -> Self {
        let mut positions = Vec::with_capacity(self.positions.len() + self.edges().len());
        positions.extend_from_slice(&self.positions);
        match scheme {
            Scheme::Midpoint => {
                positions.par_extend(self.edges().par_iter().map(|&edge| self.midpoint(edge)));
            }
            Scheme::Butterfly => {
                let butterfly = Butterfly {
                    positions: &self.positions,
                    topology: &self.topology,
                };
                positions.par_extend(butterfly.new_vertices());
            }
        }
        let added = &mut positions[self.positions.len()..];
        displace(NewVertices {
            old: self,
            positions: added,
        });
        if border == Border::Pinned {
            for edge in self.topology.border_edges() {
                added[edge] = self.midpoint(self.edges()[edge]);
            }
        }
        Self {
            positions,
            topology: self.topology.split(self.positions.len()),
            texture: self.texture.as_ref().map(UvLayer::split),
        }
    }

    /// The surface with these normals, one a vertex. Its own texture coordinates, if it has any,
    /// become its only set, and vertices are duplicated along their seams.
    pub fn into_surface(self, normals: Vec<Vec3>) -> Surface {
        let Self {
            positions,
            topology,
            texture,
        } = self;
        let welded = Surface {
            positions,
            normals,
            triangles: topology.faces,
            ..Surface::default()
        };
        let Some(UvLayer { uvs, topology }) = texture else {
            return welded;
        };
        let mut sources = vec![0; uvs.len()];
        let split_corners = topology.faces.as_flattened();
        let welded_corners = welded.triangles.as_flattened();
        for (&split, &source) in split_corners.iter().zip(welded_corners) {
            sources[split as usize] = source;
        }
        Surface {
            uvs: vec![uvs],
            ..welded.select(&sources, topology.faces)
        }
    }

    #[inline]
    fn midpoint(&self, [a, b]: [u32; 2]) -> Vec3 {
        self.positions[a as usize].midpoint(self.positions[b as usize])
    }
}

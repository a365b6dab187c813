//! One tile's rock, at any level of detail.

use glam::Vec3;
use orogen_core::{Heights, Openings, Window};
use orogen_normals::Normals;
use orogen_work::{Cancel, Cancelled};

use crate::cells::RockCells;
use crate::decimation::Decimation;
use crate::extraction::extract;
use crate::field::Field;
use crate::proximity::FullMesh;
use crate::solids::Solids;
use crate::vertex::{Vertex, VertexMaker};

/// The faces that close a tile's rock cells and its collar, and those of solids over and under it.
pub struct Rock {
    /// Relative to the tile's first sample, at a height of 0.
    full: FullMesh,
    /// The start for the next coarser level.
    decimation: Decimation,
    levels: Vec<Level>,
    voxel: f32,
}

/// A level that has been made.
struct Level {
    limit: f32,
    error: f32,
    triangles: Vec<[u32; 3]>,
}

/// Some of a [`Rock`]'s vertices, joined anew.
pub struct RockLevel<'a> {
    pub(crate) vertices: &'a [Vertex],
    pub(crate) triangles: &'a [[u32; 3]],
    /// The metres that it was asked to be within.
    pub limit: f32,
    /// The most metres between it and the full mesh.
    pub error: f32,
}

impl Solids {
    /// The rock of the cells between `samples`, if they have any. `heights` must reach their margin
    /// further. `normals` are the height field's, and the ground of `holes` stays open.
    pub fn rock(
        &self,
        heights: &Heights,
        samples: Window,
        normals: Normals,
        holes: Option<&Openings>,
        cancel: Cancel,
    ) -> Result<Option<Rock>, Cancelled> {
        let Some(near) = self.near(samples) else {
            return Ok(None);
        };
        let mut field = Field::new(&near, heights, samples);
        let cells = RockCells::new(&mut field, samples, cancel)?;
        if cells.is_empty() {
            return Ok(None);
        }
        let maker = VertexMaker::new(field, samples, normals);
        let mut mesh = extract(maker, &cells, samples, holes, cancel)?;
        mesh.vertices.shrink_to_fit();
        mesh.triangles.shrink_to_fit();
        let corner = near.voxels.lattice.position(samples.start);
        for vertex in &mut mesh.vertices {
            vertex.position -= Vec3::new(corner.x, 0.0, corner.y);
        }
        let full = FullMesh::new(mesh, near.voxels.size);
        Ok((!full.mesh.triangles.is_empty()).then(|| Rock {
            decimation: Decimation::new(&full.mesh),
            levels: Vec::new(),
            full,
            voxel: near.voxels.size,
        }))
    }
}

impl Rock {
    /// An error in metres that removes only the triangles which voxels add to smooth faces.
    pub fn slight_error(&self) -> f32 {
        0.05 * self.voxel
    }

    /// Its lowest and its highest point.
    pub fn range(&self) -> (f32, f32) {
        let heights = self
            .full
            .mesh
            .vertices
            .iter()
            .map(|vertex| vertex.position.y);
        let widen = |(low, high): (f32, f32), height: f32| (low.min(height), high.max(height));
        heights.fold((f32::MAX, f32::MIN), widen)
    }

    /// It within `error` metres. The triangles depend on the levels that were asked for before.
    pub fn level(&mut self, error: f32, cancel: Cancel) -> Result<RockLevel<'_>, Cancelled> {
        let known = self.levels.iter().position(|level| level.limit == error);
        let number = known.unwrap_or(self.levels.len());
        if known.is_none() {
            self.add_level(error, cancel)?;
        }
        let level = &self.levels[number];
        Ok(RockLevel {
            vertices: &self.full.mesh.vertices,
            triangles: &level.triangles,
            limit: level.limit,
            error: level.error,
        })
    }

    fn add_level(&mut self, limit: f32, cancel: Cancel) -> Result<(), Cancelled> {
        if self.decimation.limit > limit {
            self.decimation = Decimation::new(&self.full.mesh);
        }
        if self.decimation.limit < limit {
            self.decimation.simplify(&self.full, limit, cancel)?;
        }
        self.levels.push(Level {
            limit,
            error: self.decimation.error,
            triangles: self.decimation.triangles(),
        });
        Ok(())
    }
}

//! The surfaces of the sea, lakes and rivers, as one mesh for each tile.

mod block;
pub(super) mod contours;
mod folds;
pub(super) mod horizon;
mod refinement;
mod rim;
mod sheet;
mod speed;
mod surface;
mod tolerance;
mod vertex;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;
use orogen_core::{Heights, Surface, Window};
use orogen_export::gltf::MaterialKind;
use orogen_mask::{Carve, Waters};
use orogen_mesh::Detail;
use orogen_recipe::Grid;
use orogen_solid::Solids;
use orogen_work::{Cancelled, Fingerprint};
use rayon::prelude::*;

use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use super::mesh_size::MeshSize;
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::name::Name;
use crate::storage::{Piece, Storage};
use crate::tile::{Tile, TileMesh};
use block::{Block, blocks};
pub(super) use speed::manning;
pub(super) use surface::{Bed, add_vertex, distant_color};
pub(super) use vertex::Attributes;
use vertex::Vertex;

/// A position, a normal, the flow, the depth, the speed and a colour.
const VERTEX_BYTES: u64 = 48;
/// Three indices of the widest kind.
const TRIANGLE_BYTES: u64 = 12;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: Some(estimate),
    is_in_tile: true,
};

fn estimate(recipe: &Grid, parts: &[Part]) -> SizeEstimate {
    if recipe.water.is_none() {
        return SizeEstimate::default();
    }
    // At most, each cell needs a surface of its own.
    let of_tile = |part: &Part| {
        let size = MeshSize::of_tile(part.window.size(), Detail::Step(1));
        VERTEX_BYTES * size.vertices + TRIANGLE_BYTES * size.triangles
    };
    SizeEstimate {
        is_upper_bound: true,
        ..SizeEstimate::of_bytes(Scope::EachTile.parts(parts).iter().map(of_tile).sum())
    }
}

fn wanted(grid: &Terrain) -> Outputs {
    let Some(waters) = &grid.scene.water else {
        return Vec::new();
    };
    vec![Box::new(WaterMesh {
        waters: Arc::clone(waters),
        solids: grid.solids.clone(),
        storage: storage(grid),
    })]
}

pub(super) fn storage(grid: &Terrain) -> Storage {
    let mut storage = Storage::new(&grid.recipe.output, grid.scene.size.max_element());
    // Rounding would move a lake off its level.
    storage.quantization = None;
    storage
}

struct WaterMesh {
    waters: Arc<Waters>,
    solids: Option<Arc<Solids>>,
    storage: Storage,
}

impl Output for WaterMesh {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        self.storage.files(&name(part))
    }

    fn margin(&self) -> Option<u32> {
        Some(Block::MARGIN + self.solids.as_ref().map_or(0, |it| it.margin()))
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let water = Block::water_for(&self.waters, part.window, part.lattice);
        let around = part.surroundings(Block::MARGIN);
        let solids = self.solids.as_ref().and_then(|it| it.fingerprint(around));
        solids.unwrap_or_default().with(&(self.storage, water))
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let mesh = self.make(part, ground, |piece| self.storage.write(piece, sink))??;
        Ok(Entry::Data(vec![DataFile {
            tile: part.tile.map(Into::into),
            ..DataFile::of_mesh("water", mesh)
        }]))
    }

    fn shows_from_afar(&self) -> bool {
        true
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        tile.water = Some(self.make(part, ground, TileMesh::of)?);
        Ok(())
    }
}

impl WaterMesh {
    fn make<T>(
        &self,
        part: &Part,
        ground: Ground,
        deliver: impl FnOnce(Piece) -> T,
    ) -> Result<T, Cancelled> {
        let origin = part.origin();
        let surface = welded(&self.triangles(part, ground)?, origin);
        let name = name(part);
        let piece = Piece {
            material: MaterialKind::Water,
            ..Piece::new(&name, origin, &surface)
        };
        Ok(deliver(piece))
    }

    /// The ground, lowered where solids let water in.
    fn bed<'a>(&self, part: &Part, ground: Ground<'a>) -> Result<Cow<'a, Heights>, Cancelled> {
        let heights = ground.covering(part.surroundings(self.margin().unwrap_or(0)))?;
        let around = part.surroundings(Block::MARGIN);
        let lower =
            |solids: &Arc<Solids>| solids.water_bed(&heights, around, self.waters.sea_level());
        Ok(self
            .solids
            .as_ref()
            .and_then(lower)
            .map_or(heights, Cow::Owned))
    }

    /// The triangles of each block.
    fn triangles(&self, part: &Part, ground: Ground) -> Result<Vec<Vec<[Vertex; 3]>>, Cancelled> {
        let heights = self.bed(part, ground)?;
        let of_block = |window: Window| {
            ground.cancel.check()?;
            let water = Block::water_for(&self.waters, window, part.lattice);
            if water.leaves_dry(&heights, window) {
                return Ok(Vec::new());
            }
            let block = Block::new(&water, &heights, window, part.lattice);
            Ok(refinement::triangles(&block))
        };
        blocks(part.window).into_par_iter().map(of_block).collect()
    }
}

fn name(part: &Part) -> Name {
    part.name.followed_by("water")
}

fn welded(blocks: &[Vec<[Vertex; 3]>], origin: Vec3) -> Surface {
    let mut surface = Surface::default();
    let mut numbers = HashMap::new();
    for triangle in blocks.iter().flatten() {
        let number = |vertex: Vertex| {
            let position = vertex.position() - origin;
            let add = || add_vertex(&mut surface, position, &vertex.water, Bed::Ground);
            *numbers.entry(vertex.key).or_insert_with(add)
        };
        let corners = triangle.map(number);
        surface.triangles.push(corners);
    }
    surface
}

//! The mesh of the roads on one tile, and its collider. A tile that has no road has neither.

use std::sync::Arc;

use glam::Vec3;
use orogen_core::Rect;
use orogen_export::gltf::MaterialKind;
use orogen_recipe::Grid;
use orogen_recipe::limits::mesh_bytes;
use orogen_road::Ribbons;
use orogen_sculpt::layer::Layer;
use orogen_work::{Cancelled, Evaluation, Fingerprint};
use serde::Serialize;

use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use super::storage::ground_storage;
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::name::Name;
use crate::storage::{Piece, Storage};
use crate::tile::{Tile, TileMesh};

/// The least metres between a road's mesh and the ground.
const CLEARANCE: f32 = 0.04;
/// The further steps of `quantize`, by which rounding may move the ground and its slopes.
const ROUNDING: f32 = 1.5;

pub(super) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: Some(estimate),
    is_in_tile: true,
};

/// A ribbon has as many vertices as triangles.
fn estimate(recipe: &Grid, _parts: &[Part]) -> SizeEstimate {
    let mut triangles = 0;
    for layer in recipe.shape.iter().chain(&recipe.layers) {
        if let Layer::Road(road) = layer {
            triangles += road.mesh_triangles();
        }
    }
    let files = 1 + u64::from(recipe.output.collider.is_some());
    SizeEstimate::of_bytes(files * mesh_bytes(&recipe.output, triangles, triangles))
}

/// The faces of the roads, as they are written.
pub(super) fn ribbons(grid: &Terrain, evaluation: &Evaluation) -> Result<Ribbons, Cancelled> {
    let step = ground_storage(grid).quantization.unwrap_or(0.0);
    Ribbons::new(&grid.stack, CLEARANCE + ROUNDING * step, evaluation)
}

fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    let settings = &grid.recipe.output;
    let mut storage = ground_storage(grid);
    // Rounding a road's own vertices would open its junctions.
    storage.quantization = None;
    let ribbons = Arc::new(ribbons(grid, evaluation)?);
    let mut uses = vec![RoadMeshUse::Drawing {
        has_tangents: settings.tangents,
    }];
    if settings.collider.is_some() {
        uses.push(RoadMeshUse::Collision {
            is_for_godot: settings.godot_collider,
        });
    }
    let mut outputs: Outputs = Vec::new();
    for mesh_use in uses {
        outputs.push(Box::new(Roads {
            ribbons: Arc::clone(&ribbons),
            storage,
            mesh_use,
        }));
    }
    Ok(outputs)
}

struct Roads {
    ribbons: Arc<Ribbons>,
    storage: Storage,
    mesh_use: RoadMeshUse,
}

#[derive(Clone, Copy, Serialize)]
enum RoadMeshUse {
    Drawing { has_tangents: bool },
    Collision { is_for_godot: bool },
}

impl Output for Roads {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        if !self.ribbons.enter(rect(part)) {
            return Vec::new();
        }
        self.storage.files(&self.name(part))
    }

    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let faces = self.ribbons.fingerprint(rect(part));
        faces.with(&(self.storage, self.mesh_use))
    }

    fn write(&self, part: &Part, _ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let mesh = self.make(part, |piece| self.storage.write(piece, sink))?;
        Ok(Entry::Data(vec![DataFile {
            tile: part.tile.map(Into::into),
            ..DataFile::of_mesh(self.kind(), mesh)
        }]))
    }

    fn add_to_tile(&self, part: &Part, _ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        let mesh = Some(self.make(part, TileMesh::of));
        match self.mesh_use {
            RoadMeshUse::Drawing { .. } => tile.roads = mesh,
            RoadMeshUse::Collision { .. } => tile.roads_collider = mesh,
        }
        Ok(())
    }
}

impl Roads {
    fn make<T>(&self, part: &Part, deliver: impl FnOnce(Piece) -> T) -> T {
        let mut surface = self.ribbons.within(rect(part));
        match self.mesh_use {
            RoadMeshUse::Drawing { has_tangents } => {
                if has_tangents {
                    orogen_normals::mesh::add_tangents(&mut surface);
                }
            }
            RoadMeshUse::Collision { .. } => {
                surface.normals.clear();
                surface.uvs.clear();
            }
        }
        let corner = part.lattice.position(part.window.start);
        let name = self.name(part);
        let mut piece = Piece::new(&name, Vec3::new(corner.x, 0.0, corner.y), &surface);
        piece.material = MaterialKind::Road;
        if let RoadMeshUse::Collision { is_for_godot: true } = self.mesh_use {
            piece.role = "-colonly";
        }
        deliver(piece)
    }

    fn name(&self, part: &Part) -> Name {
        part.name.followed_by(self.kind())
    }

    fn kind(&self) -> &'static str {
        match self.mesh_use {
            RoadMeshUse::Drawing { .. } => "roads",
            RoadMeshUse::Collision { .. } => "roads_collider",
        }
    }
}

fn rect(part: &Part) -> Rect {
    part.lattice.rect(part.window)
}

//! The mesh of the roads on one tile, and its collider. A tile that has no road has neither.

use std::sync::Arc;

use glam::Vec3;
use orogen_core::Rect;
use orogen_export::gltf::MaterialKind;
use orogen_road::Ribbons;
use orogen_work::{Cancelled, Evaluation, Fingerprint};
use serde::Serialize;

use super::kind::{Output, Outputs, Scope};
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::model::{Piece, Storage};
use crate::name::Name;

/// The least metres between a road's mesh and the ground.
const CLEARANCE: f32 = 0.04;
/// The further steps of `quantize`, by which rounding may move the ground and its slopes.
const ROUNDING: f32 = 1.5;

pub(super) fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    let settings = &grid.recipe.output;
    let lattice = grid.stack.lattice();
    let details = settings.lods().iter().copied().chain(settings.collider);
    let mut storage = Storage::new(settings, grid.tile_side()).serving(details, lattice);
    // Rounding a road's own vertices would open its junctions.
    let step = storage.quantization.take().unwrap_or(0.0);
    let ribbons = Arc::new(Ribbons::new(
        &grid.stack,
        CLEARANCE + ROUNDING * step,
        evaluation,
    )?);

    let mut purposes = vec![Purpose::Drawing {
        has_tangents: settings.tangents,
    }];
    if settings.collider.is_some() {
        purposes.push(Purpose::Collision {
            is_for_godot: settings.godot_collider,
        });
    }
    let mut outputs: Outputs = Vec::new();
    for purpose in purposes {
        outputs.push(Box::new(Roads {
            ribbons: Arc::clone(&ribbons),
            storage,
            purpose,
        }));
    }
    Ok(outputs)
}

struct Roads {
    ribbons: Arc<Ribbons>,
    storage: Storage,
    purpose: Purpose,
}

#[derive(Clone, Copy, Serialize)]
enum Purpose {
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
        faces.with(&(self.storage, self.purpose))
    }

    fn write(&self, part: &Part, _ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let mut surface = self.ribbons.within(rect(part));
        match self.purpose {
            Purpose::Drawing { has_tangents } => {
                if has_tangents {
                    orogen_normals::mesh::add_tangents(&mut surface);
                }
            }
            Purpose::Collision { .. } => {
                surface.normals.clear();
                surface.uvs.clear();
            }
        }
        let corner = part.lattice.position(part.window.start);
        let name = self.name(part);
        let mut piece = Piece::new(&name, Vec3::new(corner.x, 0.0, corner.y), &surface);
        piece.material = MaterialKind::Road;
        if let Purpose::Collision { is_for_godot: true } = self.purpose {
            piece.role = "-colonly";
        }
        let mesh = self.storage.write(piece, sink)?;
        Ok(Entry::Data(vec![DataFile {
            tile: part.tile.map(Into::into),
            ..DataFile::new(self.kind(), mesh.file)
        }]))
    }
}

impl Roads {
    fn name(&self, part: &Part) -> Name {
        part.name.followed_by(self.kind())
    }

    fn kind(&self) -> &'static str {
        match self.purpose {
            Purpose::Drawing { .. } => "roads",
            Purpose::Collision { .. } => "roads_collider",
        }
    }
}

fn rect(part: &Part) -> Rect {
    part.lattice.rect(part.window)
}

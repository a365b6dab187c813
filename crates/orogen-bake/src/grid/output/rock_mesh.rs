//! A tile's rock alone, which fills the holes of a heightmap.

use std::sync::Arc;

use orogen_mask::{Carve, Holes};
use orogen_mesh::Detail;
use orogen_normals::Normals;
use orogen_solid::Solids;
use orogen_work::Fingerprint;

use super::kind::{Output, OutputKind, Outputs, Scope};
use super::requests;
use super::rock::RockPainter;
use super::storage::ground_storage;
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::name::Name;
use crate::storage::Storage;
use crate::tile::RockPart;

/// The metres that it is within, unless the first level of detail has a `MaxError`.
const ERROR: f32 = 0.1;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: None,
    is_in_tile: false,
};

fn wanted(grid: &Terrain) -> Outputs {
    let output = &grid.recipe.output;
    let has_heightmaps = !requests::heightmaps(output).is_empty();
    let Some(solids) = grid.solids.as_ref().filter(|_| has_heightmaps) else {
        return Vec::new();
    };
    let error = match output.lods().first() {
        Some(&Detail::MaxError(metres)) => metres,
        Some(Detail::Step(_) | Detail::Triangles(_)) | None => ERROR,
    };
    let mut storage = ground_storage(grid);
    // Rounding would part it from the heightmap.
    storage.quantization = None;
    vec![Box::new(RockMeshes {
        solids: Arc::clone(solids),
        holes: Arc::clone(&grid.holes),
        painter: RockPainter::new(grid),
        normals: output.normals,
        error,
        storage,
    })]
}

struct RockMeshes {
    solids: Arc<Solids>,
    holes: Arc<Holes>,
    painter: RockPainter,
    normals: Normals,
    error: f32,
    storage: Storage,
}

impl Output for RockMeshes {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        if !self.solids.are_near(part.window) {
            return Vec::new();
        }
        self.storage.files(&name(part))
    }

    fn margin(&self) -> Option<u32> {
        Some(self.holes.margin().max(self.painter.margin()))
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let settings = (self.normals, self.error, self.storage);
        let painting = self.painter.fingerprint(part.window);
        painting.with(&(settings, self.holes.near(part.window)))
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let parts = self.parts(part, ground)?;
        let submeshes = Vec::from_iter(parts.iter().map(RockPart::submesh));
        let (name, origin) = (name(part), part.origin());
        let mesh = (self.storage).write_submeshes(&name, "_mesh", origin, &submeshes, sink)?;
        Ok(Entry::Data(vec![DataFile {
            tile: part.tile.map(Into::into),
            ..DataFile::of_mesh("rock", mesh)
        }]))
    }
}

impl RockMeshes {
    fn parts(&self, part: &Part, ground: Ground) -> Result<Vec<RockPart>, Failure> {
        let (window, cancel) = (part.window, ground.cancel);
        if let Some(parts) = ground.levels.first_rock.take((window, self.error)) {
            return Ok(parts);
        }
        let heights = ground.covering(part.surroundings(self.margin().unwrap_or(0)))?;
        let voids = self.holes.voids(&heights, window, cancel)?;
        let rock = (self.solids).rock(&heights, window, self.normals, voids.as_ref(), cancel)?;
        let Some(rock) = rock else {
            return Ok(Vec::new());
        };
        let mut painted = self.painter.tile(rock, part, &heights, None);
        Ok(painted.alone(self.error, cancel)?)
    }
}

fn name(part: &Part) -> Name {
    part.name.followed_by("rock")
}

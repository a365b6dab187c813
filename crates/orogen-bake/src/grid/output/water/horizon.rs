//! The sea past the terrain's border, as one mesh.
//!
//! It surrounds the whole terrain, so that it has no edge of its own beside a coast. A region has
//! the part that lies straight out from its share of the border, so regions never overlap.

mod border;
mod rings;

use glam::Vec3;
use orogen_core::Surface;
use orogen_export::gltf::{MaterialKind, Submesh, Textures};
use orogen_work::{Cancelled, Evaluation, Fingerprint};

use super::super::kind::{Output, OutputKind, Outputs, Scope};
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::name::Name;
use crate::storage::Storage;
use crate::tile::TileMesh;
use border::BorderProfile;

/// The rings that share the first primitive. Each further one has its own.
const NEAR_RINGS: usize = 4;

pub(in crate::grid::output) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: None,
    is_in_tile: false,
};

fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    let horizon = Horizon::new(grid, evaluation)?;
    Ok(Vec::from_iter(horizon.map(|it| Box::new(it) as _)))
}

impl Terrain {
    /// The sea past its border, with the attributes of a tile's water. There is none unless some of
    /// the border lies under the sea.
    pub fn horizon(&self, evaluation: &Evaluation) -> Result<Option<TileMesh>, Failure> {
        let mesh = |it: Horizon| TileMesh::of_surface(&it.surface(&rings::distances(it.reach)));
        Ok(Horizon::new(self, evaluation)?.map(mesh))
    }

    /// The same sea as its file has it, from near to far.
    pub(in crate::grid) fn horizon_primitives(
        &self,
        evaluation: &Evaluation,
    ) -> Result<Vec<Surface>, Cancelled> {
        let horizon = Horizon::new(self, evaluation)?;
        Ok(horizon.iter().flat_map(Horizon::primitives).collect())
    }
}

struct Horizon {
    sides: Vec<BorderProfile>,
    sea_level: f32,
    /// The metres from the border to its outer edge.
    reach: f32,
    storage: Storage,
}

impl Horizon {
    fn new(grid: &Terrain, evaluation: &Evaluation) -> Result<Option<Self>, Cancelled> {
        let reach = grid.recipe.output.horizon();
        let waters = grid.scene.water.as_deref().filter(|_| reach > 0.0);
        let Some((waters, sea_level)) = waters.and_then(|it| Some((it, it.sea_level()?))) else {
            return Ok(None);
        };
        let sides = border::profiles(grid, waters, sea_level, evaluation)?;
        Ok(sides.iter().any(BorderProfile::has_sea).then(|| Self {
            sides,
            sea_level,
            reach,
            storage: super::storage(grid),
        }))
    }

    /// The sea between the rings at some `distances` from the border.
    fn surface(&self, distances: &[f32]) -> Surface {
        let mut surface = Surface::default();
        for side in &self.sides {
            rings::add_sea(&mut surface, side, self.sea_level, distances);
        }
        surface
    }

    /// Godot rounds a primitive's positions to 16 bits of its extent. In one that reached the
    /// horizon, that would open a gap of a metre along the border.
    fn primitives(&self) -> Vec<Surface> {
        let distances = rings::distances(self.reach);
        let near = distances.len().min(NEAR_RINGS);
        let far = distances[near - 1..].windows(2);
        let bands = [&distances[..near]].into_iter().chain(far);
        bands.map(|band| self.surface(band)).collect()
    }
}

impl Output for Horizon {
    fn scope(&self) -> Scope {
        Scope::Whole
    }

    fn files(&self, part: &Part) -> Vec<String> {
        self.storage.files(&name(part))
    }

    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, _part: &Part) -> Fingerprint {
        Fingerprint::default().with(&(&self.sides, self.sea_level, self.reach, self.storage))
    }

    fn write(&self, part: &Part, _ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let surfaces = self.primitives();
        let submeshes = surfaces.iter().map(|surface| Submesh {
            surface,
            material: MaterialKind::Water.material("", surface, Textures::default()),
        });
        let submeshes: Vec<Submesh> = submeshes.collect();
        let name = name(part);
        let mesh = (self.storage).write_submeshes(&name, "_mesh", Vec3::ZERO, &submeshes, sink)?;
        Ok(Entry::Data(vec![DataFile::of_mesh("horizon", mesh)]))
    }
}

fn name(part: &Part) -> Name {
    part.name.followed_by("horizon")
}

//! Where an agent can walk on one tile, or on a grid that has no tiles.

mod colliders;
mod tiles;

use orogen_core::Surface;
use orogen_export::gltf::{PbrMaterial, Submesh};
use orogen_navmesh::Area;
use orogen_recipe::Grid;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};

use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use super::storage::ground_storage;
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::name::Name;
use crate::storage::Storage;
use crate::tile::{MeshPart, Tile, TileMesh};
pub(crate) use tiles::NavmeshTiles;

/// The square metres for each triangle on hilly ground with woods, for a radius of 1 m.
const TRIANGLE_AREA: f32 = 40.0;
/// Three indices, and about one position.
const TRIANGLE_BYTES: u64 = 18;
/// The JSON of a file.
const FILE_BYTES: u64 = 1000;

pub(super) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: Some(estimate),
    is_in_tile: true,
};

fn estimate(recipe: &Grid, parts: &[Part]) -> SizeEstimate {
    let Some(agent) = recipe.output.navmesh else {
        return SizeEstimate::default();
    };
    let of_tile = |part: &Part| {
        let area = part.lattice.cropped(part.window).size.element_product();
        FILE_BYTES + TRIANGLE_BYTES * (area / (TRIANGLE_AREA * agent.radius)) as u64
    };
    SizeEstimate {
        is_upper_bound: true,
        ..SizeEstimate::of_bytes(Scope::EachTile.parts(parts).iter().map(of_tile).sum())
    }
}

fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    let Some(tiles) = NavmeshTiles::new(grid, evaluation)? else {
        return Ok(Vec::new());
    };
    let mut storage = ground_storage(grid);
    // Rounding would part the tiles.
    storage.quantization = None;
    Ok(vec![Box::new(NavmeshFiles { tiles, storage })])
}

struct NavmeshFiles {
    tiles: NavmeshTiles,
    storage: Storage,
}

impl Output for NavmeshFiles {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        self.storage.files(&name(part))
    }

    /// The colliders that it is made from have their heights in their own fingerprints.
    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let tile = part.tile.unwrap_or_default();
        self.tiles.fingerprint(tile).with(&self.storage)
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let surfaces = self.surfaces(part, ground.cancel)?;
        let submeshes = surfaces.iter().map(|(area, surface)| Submesh {
            surface,
            material: PbrMaterial::matt(area.name()),
        });
        let submeshes = Vec::from_iter(submeshes);
        let origin = part.origin();
        let mesh =
            (self.storage).write_submeshes(&name(part), "_mesh", origin, &submeshes, sink)?;
        Ok(Entry::Data(vec![DataFile {
            tile: part.tile.map(Into::into),
            ..DataFile::of_mesh("navmesh", mesh)
        }]))
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        let mut mesh = TileMesh {
            origin: part.origin().into(),
            ..TileMesh::default()
        };
        for (area, surface) in self.surfaces(part, ground.cancel)? {
            let own = TileMesh::of_surface(&surface);
            let (first_vertex, first_triangle) = (mesh.positions.len(), mesh.triangles.len());
            let renumbered = |triangle: [u32; 3]| triangle.map(|it| it + first_vertex as u32);
            mesh.triangles
                .extend(own.triangles.into_iter().map(renumbered));
            mesh.positions.extend(own.positions);
            let triangles = first_triangle..mesh.triangles.len();
            mesh.parts.push(MeshPart::plain(area.name(), triangles));
        }
        tile.navmesh = Some(mesh);
        Ok(())
    }
}

impl NavmeshFiles {
    /// Those of the areas that a part has.
    fn surfaces(&self, part: &Part, cancel: Cancel) -> Result<Vec<(Area, Surface)>, Failure> {
        let tile = part.tile.unwrap_or_default();
        let mesh = self.tiles.build(tile, &self.tiles.agent, cancel)?;
        let surface = |area| (area, mesh.surface(area, self.tiles.size(tile)));
        let surfaces = Area::ALL.into_iter().map(surface);
        Ok(surfaces.filter(|it| !it.1.triangles.is_empty()).collect())
    }
}

fn name(part: &Part) -> Name {
    part.name.followed_by("nav")
}

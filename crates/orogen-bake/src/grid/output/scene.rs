//! The whole level as one GLB that needs no extension and no other file.

mod assembly;
mod paint;
mod splitting;
mod tile;

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::UVec2;
use orogen_mesh::Mapping;
use orogen_recipe::{Color, Grid, Place, Problem};
use orogen_work::{Cancelled, Evaluation, Fingerprint, Store};
use rayon::prelude::*;

use super::kind::{Output, OutputKind, Outputs, Scope};
use crate::description::Entry;
use crate::grid::art::Art;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::grid::tiles::TileOutputs;
use crate::job::{Failure, Sink};
use assembly::Level;
use tile::SceneTile;

/// The most triangles of its ground, water and roads, which take about 500 MB.
const MOST_TRIANGLES: usize = 10_000_000;
/// The most placements. Each is a node, and editors slow to a halt past this.
const MOST_PLACEMENTS: usize = 250_000;

pub(super) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: None,
    is_in_tile: false,
};

fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    if !grid.recipe.output.scene {
        return Ok(Vec::new());
    }
    let mut terrain = grid.clone();
    terrain.recipe.output.splat_maps = None;
    terrain.recipe.output.collider = None;
    terrain.recipe.output.navmesh = None;
    terrain.recipe.cover.clear();
    color_without_shader(&mut terrain.recipe);
    Ok(vec![Box::new(Scene {
        tiles: TileOutputs::new(&terrain, evaluation)?,
        terrain,
        store: evaluation.store().cloned().unwrap_or_default(),
    })])
}

/// Ground without surfaces is not cut up by material, so its meshes must lay on a colour map.
fn color_without_shader(recipe: &mut Grid) {
    let has_surfaces = recipe.materials.iter().any(|it| it.surface.is_some());
    let output = &mut recipe.output;
    let needs_shader = match output.color() {
        Color::Splat => true,
        Color::Baked => output.uv == Some(Mapping::Off),
        Color::Vertices | Color::Plain | Color::Textures { .. } => false,
    };
    if needs_shader && !has_surfaces {
        output.color = Some(Color::Baked);
        output.uv = None;
        output.uv2 = None;
    }
}

struct Scene {
    /// With the outputs that the scene is made from, and no others.
    terrain: Terrain,
    tiles: TileOutputs,
    store: Store,
}

/// What the tiles that are done have come to.
#[derive(Default)]
struct Tally {
    triangles: AtomicUsize,
    placements: AtomicUsize,
}

impl Output for Scene {
    fn scope(&self) -> Scope {
        Scope::Whole
    }

    fn files(&self, part: &Part) -> Vec<String> {
        vec![part.name.file("scene.glb")]
    }

    /// It reads them tile by tile, and the tiles' fingerprints cover them.
    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let Terrain {
            recipe,
            surfaces,
            models,
            ..
        } = &self.terrain;
        let materials = recipe.materials.iter().map(|it| (&it.name, &it.surface));
        let placed = recipe
            .placed()
            .into_iter()
            .map(|(_, name, model)| (name, model));
        let own = Fingerprint::default().with(&(
            self.tiles.fingerprint(&self.terrain, part.window),
            (recipe.output.tile, recipe.output.horizon()),
            (materials.collect::<Vec<_>>(), &self.terrain.material_colors),
            placed.collect::<Vec<_>>(),
        ));
        let of_surfaces = surfaces.all().iter().map(|it| it.fingerprint());
        let of_art = of_surfaces.chain(models.all().iter().map(|it| it.fingerprint()));
        of_art.fold(own, |sum, part| sum.with_part(&part))
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let evaluation = Evaluation::new(&self.store, ground.cancel);
        let art = Art::new(&self.terrain, &evaluation)?;
        let level = Level {
            terrain: &self.terrain,
            tiles: self.make_tiles(&art, &evaluation)?,
            horizon: self.terrain.horizon_primitives(&evaluation)?,
            art: &art,
        };
        let data = part.data_file("scene", "scene.glb");
        sink.file(&data.file, &mut |out| level.write(out))?;
        Ok(Entry::Data(vec![data]))
    }
}

impl Scene {
    /// It stops as soon as there is too much.
    fn make_tiles(&self, art: &Art, evaluation: &Evaluation) -> Result<Vec<SceneTile>, Failure> {
        let tally = Tally::default();
        let make = |at: UVec2| {
            let tile = self.tiles.tile(&self.terrain, at, evaluation.cancel())?;
            let tile = SceneTile::new(at, tile, &self.terrain, art);
            tally.add(&tile)?;
            Ok(tile)
        };
        let tiles: Vec<UVec2> = self.terrain.tiling().tiles().collect();
        tiles.into_par_iter().map(make).collect()
    }
}

impl Tally {
    fn add(&self, tile: &SceneTile) -> Result<(), Problem> {
        let added = |sum: &AtomicUsize, more| sum.fetch_add(more, Ordering::Relaxed) + more;
        let at = Place::root().field("output").field("scene");
        if added(&self.placements, tile.placement_count()) > MOST_PLACEMENTS {
            return Err(at.error(
                format!("this level has over {MOST_PLACEMENTS} placements, too many for one scene"),
                "build a `region` of it, lower a `density`, or move small things to `cover`",
            ));
        }
        if added(&self.triangles, tile.triangle_count()) > MOST_TRIANGLES {
            return Err(at.error(
                format!("this level has over {MOST_TRIANGLES} triangles, too many for one scene"),
                "build a `region` of it, lower `levels`, or start `lods` with a larger `MaxError`",
            ));
        }
        Ok(())
    }
}

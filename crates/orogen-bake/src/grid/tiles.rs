//! The tiles of a grid, made in memory by the outputs that write their files.

use std::fmt;

use glam::UVec2;
use orogen_core::Window;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};

use super::distant::DistantSlot;
use super::ground::Ground;
use super::output::{Output, cover_outputs, road_outputs, scatter_outputs, tile_outputs};
use super::part::Part;
use super::shared_levels::SharedLevels;
use super::terrain::Terrain;
use crate::job::Failure;
use crate::name::Name;
use crate::tile::Tile;

/// What makes the tiles of one terrain.
pub struct TileOutputs(Vec<Box<dyn Output>>);

impl TileOutputs {
    /// Does the work that all tiles share, such as laying the roads' meshes.
    pub fn new(terrain: &Terrain, evaluation: &Evaluation) -> Result<Self, Cancelled> {
        tile_outputs(terrain, evaluation).map(Self)
    }

    /// Those that make only the roads' meshes.
    pub(crate) fn roads(terrain: &Terrain, evaluation: &Evaluation) -> Result<Self, Cancelled> {
        road_outputs(terrain, evaluation).map(Self)
    }

    /// Those that make only the placements.
    pub(crate) fn placements(
        terrain: &Terrain,
        evaluation: &Evaluation,
    ) -> Result<Self, Cancelled> {
        scatter_outputs(terrain, evaluation).map(Self)
    }

    /// Those that make only the density maps of cover.
    pub(crate) fn cover(terrain: &Terrain, evaluation: &Evaluation) -> Result<Self, Cancelled> {
        cover_outputs(terrain, evaluation).map(Self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One of the tiles of the `terrain` that they are for.
    pub fn tile(&self, terrain: &Terrain, tile: UVec2, cancel: Cancel) -> Result<Tile, Failure> {
        let is_tiled = terrain.recipe.output.tile.is_some();
        let part = Part::new(
            &Name::of_terrain(""),
            &terrain.recipe,
            terrain.lattice(),
            is_tiled.then_some(tile),
        );
        self.make(terrain, &part, cancel)
    }

    /// What a tile with the samples of `window` would hold.
    pub(crate) fn within(
        &self,
        terrain: &Terrain,
        window: Window,
        cancel: Cancel,
    ) -> Result<Tile, Failure> {
        self.make(terrain, &part_of(terrain, window), cancel)
    }

    /// Covers all of [`Self::within`], output by output.
    pub(crate) fn fingerprint(&self, terrain: &Terrain, window: Window) -> Vec<String> {
        let part = part_of(terrain, window);
        let mut fingerprints = Vec::new();
        for output in self.0.iter().filter(|it| !it.files(&part).is_empty()) {
            let ground = |margin| terrain.stack.fingerprint(part.surroundings(margin));
            let ground: Fingerprint = output.margin().map(ground).unwrap_or_default();
            let placed = ground.with(&(part.lattice, window));
            fingerprints.push(placed.with_part(&output.fingerprint(&part)).finish());
        }
        fingerprints
    }

    fn make(&self, terrain: &Terrain, part: &Part, cancel: Cancel) -> Result<Tile, Failure> {
        let margin = self.0.iter().filter_map(|output| output.margin()).max();
        let heights = margin.map(|margin| terrain.heights(part.surroundings(margin), cancel));
        let heights = heights.transpose()?;
        let ground = Ground {
            stack: &terrain.stack,
            shared: heights.as_ref(),
            levels: &SharedLevels::default(),
            distant: DistantSlot::default(),
            cancel,
        };
        let mut tile = Tile {
            resolution: part.window.size().into(),
            ..Tile::default()
        };
        for output in &self.0 {
            if !output.files(part).is_empty() {
                output.add_to_tile(part, ground, &mut tile)?;
            }
        }
        Ok(tile)
    }
}

fn part_of(terrain: &Terrain, window: Window) -> Part {
    let whole = Part::new(
        &Name::of_terrain(""),
        &terrain.recipe,
        terrain.lattice(),
        None,
    );
    Part { window, ..whole }
}

impl fmt::Debug for TileOutputs {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("TileOutputs").finish_non_exhaustive()
    }
}

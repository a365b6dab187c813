//! The tiles of a grid, made in memory by the outputs that write their files.

use std::fmt;

use glam::UVec2;
use orogen_work::{Cancel, Cancelled, Evaluation};

use super::ground::Ground;
use super::output::{Output, tile_outputs};
use super::part::Part;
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

    /// One of the tiles of the `terrain` that they are for.
    pub fn tile(&self, terrain: &Terrain, tile: UVec2, cancel: Cancel) -> Result<Tile, Failure> {
        let is_tiled = terrain.recipe.output.tile.is_some();
        let part = Part::new(
            &Name::of_terrain(""),
            &terrain.recipe,
            terrain.lattice(),
            is_tiled.then_some(tile),
        );
        let margin = self.0.iter().filter_map(|output| output.margin()).max();
        let heights = margin.map(|margin| terrain.heights(part.surroundings(margin), cancel));
        let heights = heights.transpose()?;
        let ground = Ground {
            stack: &terrain.stack,
            shared: heights.as_ref(),
            cancel,
        };
        let mut tile = Tile {
            resolution: part.window.size().into(),
            ..Tile::default()
        };
        for output in &self.0 {
            if !output.files(&part).is_empty() {
                output.add_to_tile(&part, ground, &mut tile)?;
            }
        }
        Ok(tile)
    }
}

impl fmt::Debug for TileOutputs {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("TileOutputs").finish_non_exhaustive()
    }
}

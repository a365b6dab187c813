//! All that a far tile needs to know of one of its children.

use std::collections::BTreeMap;

use orogen_core::{Heights, Lattice};
use orogen_mask::Waters;
use orogen_model::Silhouette;
use orogen_work::{Cancel, Cancelled, Hashed};
use serde::{Deserialize, Serialize};

use super::colors::NodeColors;
use super::ground::CoarseGround;
use super::nodes::NodeGrid;
use super::sides::QuadSides;
use super::water::CoarseWater;
use super::woods::Woods;
use crate::grid::distant::DistantTile;
use crate::grid::part::Part;

/// A quad, on the nodes of its `ground`.
#[derive(Serialize, Deserialize)]
pub(super) struct QuadSummary {
    pub(super) ground: CoarseGround,
    pub(super) sides: QuadSides,
    /// With the roads, and with the placements that `woods` no longer holds.
    pub(super) colors: NodeColors,
    /// There is none if all of it is dry.
    pub(super) water: Option<CoarseWater>,
    pub(super) woods: Woods,
}

/// A tile at full resolution.
pub(super) struct TileSource<'a> {
    pub(super) part: &'a Part,
    /// They reach past it, where the grid does.
    pub(super) heights: &'a Heights,
    pub(super) waters: Option<&'a Waters>,
    pub(super) silhouettes: &'a BTreeMap<String, Vec<Silhouette>>,
    pub(super) distant: DistantTile,
}

impl QuadSummary {
    /// With nodes that are about `step` samples apart.
    pub(super) fn of_tile(tile: TileSource, step: f64, cancel: Cancel) -> Result<Self, Cancelled> {
        let TileSource {
            part,
            heights,
            distant,
            ..
        } = tile;
        let grid = NodeGrid::full(part.window).coarsened(step);
        let mut colors = NodeColors::new(&grid, &distant);
        colors.pave(&grid, part, heights, &distant.paving);
        let borders = distant.borders.expect("far tiles need levels of detail");
        let placed = distant.placements.unwrap_or_default();
        let water = match tile.waters {
            Some(waters) => CoarseWater::new(&grid, waters, heights, part.lattice, cancel)?,
            None => None,
        };
        let mut summary = Self {
            ground: CoarseGround::new(grid, heights),
            sides: QuadSides::of_tile(part.window, heights, &borders),
            colors,
            water,
            woods: Woods::new(placed, tile.silhouettes, heights, part.lattice),
        };
        summary.thin_woods(part.lattice, step);
        Ok(summary)
    }

    /// The children of a quad, row by row, as one.
    pub(super) fn joined(parts: &[Hashed<Self>]) -> Self {
        let parts = parts.iter();
        let ground = CoarseGround::joined(parts.clone().map(|it| &it.ground));
        let grid = &ground.grid;
        let colors = parts.clone().map(|it| (&it.ground.grid, &it.colors));
        let waters = parts.clone();
        let waters = waters.filter_map(|it| Some((&it.ground.grid, it.water.as_ref()?)));
        Self {
            sides: QuadSides::joined(grid.window(), parts.clone().map(|it| &it.sides)),
            colors: NodeColors::joined(grid, colors),
            water: CoarseWater::joined(grid, waters),
            woods: Woods::joined(parts.map(|it| &it.woods)),
            ground,
        }
    }

    /// Leaves the placements that show in a far tile whose nodes are `step` samples apart.
    pub(super) fn thin_woods(&mut self, lattice: Lattice, step: f64) {
        let texel = step as f32 * lattice.spacing().max_element();
        (self.woods).thin(texel, &self.ground.grid, lattice, &mut self.colors);
    }

    /// The same, with nodes that are about `step` samples apart.
    pub(super) fn coarsened(self, step: f64) -> Self {
        let own = &self.ground.grid;
        let grid = own.coarsened(step);
        Self {
            colors: self.colors.coarsened(own, &grid),
            water: self.water.map(|water| water.coarsened(own, &grid)),
            ground: self.ground.coarsened(grid),
            ..self
        }
    }
}

//! The cells on which triangles are sampled, and how they are cut into tiles and blocks.

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3Swizzles};
use orogen_validate::{Place, Problem};
use serde::{Deserialize, Serialize};

use crate::agent::Agent;

/// The most cells along a block's side.
const BLOCK_SIDE: u32 = 256;
/// The most cells along a tile's side.
const TILE_SIDE: f64 = 32_768.0;
/// The most cells of a terrain.
const CELLS: f64 = (1_u64 << 35) as f64;
/// The cells beyond the agent's radius that can decide what lies on a block's side.
const CONTEXT: i32 = 7;

/// Cells of about half an agent's radius, a whole number of which fill a tile.
#[derive(Clone, Copy, Debug)]
pub struct CellGrid {
    /// The least corner of the first tile, in X and Z.
    origin: DVec2,
    /// The metres along a cell's sides.
    pub(crate) cell: DVec2,
    pub(crate) tile_cells: IVec2,
    /// The cells that a block reads on each side of its own.
    pub(crate) apron: i32,
}

/// The cells from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct CellRect {
    pub(crate) min: IVec2,
    pub(crate) max: IVec2,
}

impl CellGrid {
    /// For tiles of `tile_size` metres that start at `origin`, and have passed [`Self::check_size`].
    pub fn new(agent: &Agent, origin: DVec2, tile_size: DVec2) -> Self {
        let tile_cells = (tile_size / agent.cell()).round().max(DVec2::ONE);
        let cell = tile_size / tile_cells;
        Self {
            origin,
            cell,
            tile_cells: tile_cells.as_ivec2(),
            apron: (f64::from(agent.radius) / cell.min_element()).ceil() as i32 + CONTEXT,
        }
    }

    /// Refuses the navmesh `at` a place, if its tiles or all of it would have too many cells.
    pub fn check_size(
        agent: &Agent,
        tile_size: DVec2,
        whole_size: DVec2,
        at: &Place,
    ) -> Result<(), Problem> {
        let cell = agent.cell();
        if tile_size.min_element() < 2.0 * f64::from(agent.radius) {
            let message = "this agent is wider than a tile";
            return Err(at.error(message, "write a larger `tile`, or a smaller `radius`"));
        }
        if (whole_size / cell).element_product() > CELLS {
            let square_kilometres = (CELLS * cell * cell / 1e6).floor();
            return Err(at.error(
                format!("a navmesh for this `radius` covers at most {square_kilometres} km²"),
                "build a `region` of the terrain, or leave `navmesh` out",
            ));
        }
        if tile_size.max_element() / cell > TILE_SIDE {
            let metres = (TILE_SIDE * cell).floor();
            return Err(at.error(
                format!("one tile of a navmesh for this `radius` spans at most {metres} m"),
                "cut the terrain into smaller tiles, as with `output: (tile: 256)`",
            ));
        }
        Ok(())
    }

    /// The metres around a tile within which bodies can change its navmesh.
    pub fn margin(&self) -> f64 {
        f64::from(self.apron + 1) * self.cell.max_element()
    }

    pub(crate) fn tile(&self, tile: UVec2) -> CellRect {
        let min = tile.as_ivec2() * self.tile_cells;
        CellRect {
            min,
            max: min + self.tile_cells,
        }
    }

    /// The tile that holds a point, or the nearest of so many `tiles`.
    pub(crate) fn tile_at(&self, at: DVec2, tiles: UVec2) -> UVec2 {
        let tile = (at - self.origin) / (self.cell * self.tile_cells.as_dvec2());
        tile.as_uvec2().min(tiles - 1)
    }

    /// The columns and rows of blocks in a tile.
    pub(crate) fn blocks(&self) -> IVec2 {
        let blocks = self.tile_cells.as_uvec2().map(|it| it.div_ceil(BLOCK_SIDE));
        blocks.as_ivec2()
    }

    /// The cells along the sides of each block but the last.
    pub(crate) fn block_size(&self) -> IVec2 {
        (self.tile_cells - 1) / self.blocks() + 1
    }

    /// A point in cells, whose centres lie at whole numbers. Its height stays in metres.
    pub(crate) fn to_cells(self, point: DVec3) -> DVec3 {
        let at = (point.xz() - self.origin) / self.cell - 0.5;
        DVec3::new(at.x, point.y, at.y)
    }

    /// Where a cell's least corner lies, in X and Z.
    pub(crate) fn corner_position(&self, corner: IVec2) -> DVec2 {
        self.origin + corner.as_dvec2() * self.cell
    }
}

impl CellRect {
    pub(crate) fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub(crate) fn grown(self, cells: i32) -> Self {
        Self {
            min: self.min - cells,
            max: self.max + cells,
        }
    }

    pub(crate) fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    /// The number of one of its cells, first row first.
    pub(crate) fn index(self, cell: IVec2) -> usize {
        let within = cell - self.min;
        (within.y * self.size().x + within.x) as usize
    }

    pub(crate) fn cell(self, index: usize) -> IVec2 {
        let columns = self.size().x;
        self.min + IVec2::new(index as i32 % columns, index as i32 / columns)
    }

    pub(crate) fn area(self) -> usize {
        self.size().element_product() as usize
    }
}

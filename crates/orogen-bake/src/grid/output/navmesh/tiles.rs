//! Makes any tile of a grid's navmesh, for its file or for a check.

use std::fmt;

use glam::{UVec2, Vec2, Vec3};
use orogen_check::Navigable;
use orogen_core::{Lattice, Rect};
use orogen_navmesh::{Agent, CellGrid, Navmesh, NoPath, build_tile, search};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint, Hashed, Query, Store};
use serde::Serialize;

use super::colliders::Colliders;
use crate::grid::terrain::Terrain;
use crate::job::Failure;

pub(crate) struct NavmeshTiles {
    pub(super) agent: Agent,
    cells: CellGrid,
    colliders: Colliders,
    lattice: Lattice,
    /// The first sample of the first tile.
    start: UVec2,
    /// The grid's cells along a whole tile's sides.
    tile_cells: UVec2,
    count: UVec2,
    /// Keeps the tiles that checks walk on, so that an edit makes only its own again.
    store: Store,
}

/// One tile for a check, unless it cannot be meshed.
#[derive(Serialize)]
struct TileQuery<'a> {
    /// Hashed as far as they reach the tile.
    tiles: Hashed<&'a NavmeshTiles>,
    lattice: Lattice,
    start: UVec2,
    tile: UVec2,
    agent: Agent,
}

impl NavmeshTiles {
    /// There are none if the recipe asks for no navmesh.
    pub(crate) fn new(grid: &Terrain, evaluation: &Evaluation) -> Result<Option<Self>, Cancelled> {
        let Some(agent) = grid.recipe.output.navmesh else {
            return Ok(None);
        };
        let (lattice, first) = (grid.lattice(), grid.tile_window(UVec2::ZERO));
        let tile_cells = first.cells().size();
        let [origin, size] = [first.start, tile_cells].map(|it| lattice.precise_position(it));
        Ok(Some(Self {
            agent,
            cells: CellGrid::new(&agent, origin, size),
            colliders: Colliders::new(grid, evaluation)?,
            lattice,
            start: first.start,
            tile_cells,
            count: grid.tiling().count(),
            store: evaluation.store().cloned().unwrap_or_default(),
        }))
    }

    /// Covers all that a tile is made from.
    pub(super) fn fingerprint(&self, tile: UVec2) -> Fingerprint {
        let around = self.colliders.fingerprint(self.surroundings(tile));
        around.with(&(self.agent, self.tile_cells))
    }

    /// `agent` must have the radius of the recipe's.
    pub(super) fn build(
        &self,
        tile: UVec2,
        agent: &Agent,
        cancel: Cancel,
    ) -> Result<Navmesh, Failure> {
        let groups = self.colliders.within(self.surroundings(tile), cancel)?;
        let bodies = Vec::from_iter(groups.iter().flat_map(|group| group.iter()));
        Ok(build_tile(&bodies, agent, &self.cells, tile, cancel)?)
    }

    /// From a tile's origin exactly to that of the next one along both axes.
    pub(super) fn size(&self, tile: UVec2) -> Vec2 {
        self.origin(tile + 1) - self.origin(tile)
    }

    fn origin(&self, tile: UVec2) -> Vec2 {
        self.lattice.position(self.start + tile * self.tile_cells)
    }

    fn surroundings(&self, tile: UVec2) -> Rect {
        Rect::around([self.origin(tile), self.origin(tile + 1)]).grown(self.cells.margin() as f32)
    }
}

impl Navigable for NavmeshTiles {
    fn agent(&self) -> Agent {
        self.agent
    }

    fn search(
        &self,
        ends: [Vec3; 2],
        agent: &Agent,
        cancel: Cancel,
    ) -> Result<Option<NoPath>, Cancelled> {
        let evaluation = Evaluation::new(&self.store, cancel);
        let build = |tile| {
            let query = TileQuery {
                tiles: Hashed::derived(self, &self.fingerprint(tile)),
                lattice: self.lattice,
                start: self.start,
                tile,
                agent: *agent,
            };
            let mesh = evaluation.query(&query).map_err(Some)?;
            Option::clone(&mesh).ok_or(None)
        };
        match search(ends, agent, &self.cells, self.count, &build) {
            Ok(fault) => Ok(fault),
            Err(Some(cancelled)) => Err(cancelled),
            // The build reports a tile that cannot be meshed.
            Err(None) => Ok(None),
        }
    }
}

impl Query for TileQuery<'_> {
    type Output = Option<Navmesh>;

    fn run(&self, evaluation: &Evaluation) -> Result<Option<Navmesh>, Cancelled> {
        match self
            .tiles
            .build(self.tile, &self.agent, evaluation.cancel())
        {
            Ok(mesh) => Ok(Some(mesh)),
            Err(Failure::Cancelled) => Err(Cancelled),
            Err(Failure::Recipe(_) | Failure::Sink(_)) => Ok(None),
        }
    }
}

impl fmt::Debug for NavmeshTiles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("NavmeshTiles")
            .finish_non_exhaustive()
    }
}

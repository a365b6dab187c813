//! Which parts of a grid a picture needs, and at how many levels.

use glam::{Vec2, Vec3};
use orogen_core::{Lattice, Rect, Surface, Window};
use orogen_recipe::Grid;
use orogen_road::Ribbons;
use orogen_work::Evaluation;

use super::relief::Relief;
use super::request::{Focus, Request, square};
use crate::grid::{GridPlan, Terrain};
use crate::inputs::Inputs;
use crate::job::Failure;
use crate::track::{cropped, tracks};

/// Other ground gives a road another route, so such a grid keeps up to this many cells a side.
const ROUTED_CELLS: u32 = 4096;
/// The metres between a road's mesh and the ground.
const CLEARANCE: f32 = 0.04;
/// How far the finer ground reaches from the centre of a view around a place, in its radii.
const SURROUNDINGS: f32 = 2.0;
/// The share of the finer ground's reach by which its centre lies ahead of an eye.
const LEAD: f32 = 0.7;

/// All that a perspective view of a grid shows.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// All that is built.
    pub whole: Relief,
    /// The ground near the focus, if that is finer.
    pub near: Option<Relief>,
    /// The meshes of roads, decks and tunnels, in world coordinates.
    pub roads: Surface,
    /// The height of the sea.
    pub sea_level: Option<f32>,
}

/// A grid that is yet to be fitted, and what is asked of it.
pub(super) struct PreviewBuilder<'a> {
    pub(super) recipe: &'a Grid,
    pub(super) inputs: &'a Inputs,
    pub(super) request: &'a Request,
    pub(super) evaluation: &'a Evaluation<'a>,
}

impl PreviewBuilder<'_> {
    /// The ground of a map.
    pub(super) fn relief(&self) -> Result<Relief, Failure> {
        let rect = match self.request.focus {
            Focus::Whole | Focus::Eye { .. } => Rect::EVERYWHERE,
            Focus::Around { center, radius } => square(center, radius),
        };
        self.with_relief(rect, self.request.cells, |_, relief| Ok(relief))
    }

    pub(super) fn scenery(&self) -> Result<Scenery, Failure> {
        let cells = self.request.cells;
        let whole_cells = match self.request.focus {
            Focus::Whole | Focus::Around { .. } => cells,
            Focus::Eye { .. } => 2 * cells,
        };
        let full = self.plan()?.lattice();
        let is_coarse = self.recipe.window(full).cells().size().max_element() > whole_cells;
        let alone = |grid: &Terrain, whole: Relief| {
            Ok(Scenery {
                roads: self.roads(grid, whole.rect())?,
                sea_level: grid.scene.sea_level,
                whole,
                near: None,
            })
        };
        let Some(rect) = self.near_rect(full).filter(|_| is_coarse) else {
            return self.with_relief(Rect::EVERYWHERE, whole_cells, alone);
        };
        if self.window(full, rect) == self.recipe.window(full) {
            return self.with_relief(rect, 2 * cells, alone);
        }
        let whole = self.with_relief(Rect::EVERYWHERE, whole_cells, |_, whole| Ok(whole))?;
        self.with_relief(rect, 2 * cells, |grid, near| {
            // The finer roads run on through the coarser ground, so that they do not break.
            let tracks = cropped(&tracks(grid), whole.rect());
            Ok(Scenery {
                near: Some(near),
                ..alone(grid, Relief { tracks, ..whole })?
            })
        })
    }

    /// The ground that is seen from close by.
    fn near_rect(&self, full: Lattice) -> Option<Rect> {
        let reach = self.request.cells as f32 / 2.0 * full.spacing().min_element();
        match self.request.focus {
            Focus::Whole => None,
            Focus::Around { center, radius } => {
                Some(square(center, reach.max(SURROUNDINGS * radius)))
            }
            Focus::Eye { at, toward, .. } => {
                let ahead = (toward - at).normalize_or(Vec2::X);
                Some(square(at + LEAD * reach * ahead, reach))
            }
        }
    }

    fn plan(&self) -> Result<GridPlan<'_>, Failure> {
        let plan = GridPlan::new(self.recipe, self.inputs)?;
        let full = plan.lattice();
        let field = match self.recipe.region {
            Some(_) => "region",
            None => "size",
        };
        let built = full.rect(self.recipe.window(full));
        self.request.focus.check(built, field)?;
        Ok(plan)
    }

    /// The built samples that cover `rect`, which must meet them.
    fn window(&self, lattice: Lattice, rect: Rect) -> Window {
        let built = self.recipe.window(lattice);
        let start = (rect.min / lattice.spacing()).as_uvec2();
        let start = start.clamp(built.start, built.end - 2);
        let last = (rect.max / lattice.spacing()).ceil().as_uvec2();
        Window {
            start,
            end: last.clamp(start + 1, built.end - 1) + 1,
        }
    }

    /// Fits the grid with only as many levels as give `rect` about `cells` cells a side.
    fn with_relief<T>(
        &self,
        rect: Rect,
        cells: u32,
        finish: impl FnOnce(&Terrain, Relief) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let full = self.plan()?;
        let fitted_cells = if self.is_routed() {
            cells.max(ROUTED_CELLS)
        } else {
            cells
        };
        let size = self.window(full.lattice(), rect).cells().size();
        let excess = size.max_element().div_ceil(fitted_cells);
        let levels = full
            .levels()
            .saturating_sub(excess.next_power_of_two().ilog2());
        let grid = Terrain::planned(full.coarsened(levels), self.evaluation)?;
        let window = self.window(grid.stack.lattice(), rect);
        let relief = Relief::new(&grid, window, cells, self.request, self.evaluation.cancel())?;
        finish(&grid, relief)
    }

    fn is_routed(&self) -> bool {
        let stages = self.recipe.stages();
        stages
            .iter()
            .any(|(_, stage)| stage.centreline_label().is_some() && stage.centreline().is_none())
    }

    fn roads(&self, grid: &Terrain, rect: Rect) -> Result<Surface, Failure> {
        let mut surface = Ribbons::new(&grid.stack, CLEARANCE, self.evaluation)?.within(rect);
        for position in &mut surface.positions {
            *position += Vec3::new(rect.min.x, 0.0, rect.min.y);
        }
        Ok(surface)
    }
}

//! A grid, fitted with as many of its levels as a picture can afford.

use orogen_core::{Lattice, Rect, Window};
use orogen_recipe::Grid;
use orogen_work::Evaluation;

use super::request::Request;
use crate::grid::{GridPlan, Terrain};
use crate::inputs::Inputs;
use crate::job::Failure;

/// Other ground gives a road another route, so such a grid keeps up to this many cells a side.
const ROUTED_CELLS: u32 = 4096;

/// A grid that is yet to be fitted, and what is asked of it.
pub(super) struct PreviewBuilder<'a> {
    pub(super) recipe: &'a Grid,
    pub(super) inputs: &'a Inputs,
    pub(super) request: &'a Request,
    pub(super) evaluation: &'a Evaluation<'a>,
}

impl PreviewBuilder<'_> {
    /// Where the samples lie with all the recipe's levels.
    pub(super) fn lattice(&self) -> Result<Lattice, Failure> {
        Ok(self.plan()?.lattice())
    }

    /// Fits the grid with only as many levels as give `rect` at most `cells` cells a side.
    pub(super) fn fit(&self, rect: Rect, cells: u32) -> Result<Terrain, Failure> {
        let full = self.plan()?;
        let size = self.window(full.lattice(), rect).cells().size();
        let excess = size.max_element().div_ceil(cells);
        let dropped = excess.next_power_of_two().ilog2();
        let levels = full.levels().saturating_sub(dropped);
        Ok(Terrain::planned(full.coarsened(levels), self.evaluation)?)
    }

    /// The cells a side that a map of `cells` is fitted with. Routes and streams take other ways
    /// on a coarser grid.
    pub(super) fn cells_for_routes(&self, cells: u32) -> u32 {
        let stages = self.recipe.stages();
        let is_routed = stages
            .iter()
            .any(|(_, stage)| stage.centreline_label().is_some() && stage.centreline().is_none());
        if is_routed || self.recipe.has_streams() {
            cells.max(ROUTED_CELLS)
        } else {
            cells
        }
    }

    /// The built samples that cover `rect`, which must meet them.
    pub(super) fn window(&self, lattice: Lattice, rect: Rect) -> Window {
        let built = self.recipe.window(lattice);
        let start = (rect.min / lattice.spacing()).as_uvec2();
        let start = start.clamp(built.start, built.end - 2);
        let last = (rect.max / lattice.spacing()).ceil().as_uvec2();
        Window {
            start,
            end: last.clamp(start + 1, built.end - 1) + 1,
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
}

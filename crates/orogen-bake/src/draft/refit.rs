//! Fitting a changed recipe, with all that can be taken from the one before.

use orogen_core::Lattice;
use orogen_mask::{Mask, Scene};
use orogen_material::Palette;
use orogen_recipe::limits::grid_levels;
use orogen_stage::{Fit, FitError, Site, Stack, stack_fits};
use orogen_work::Evaluation;

use super::blueprint::Blueprint;
use crate::grid::centrelines;

/// How long a draft may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// It approximates whatever is slow: weathering, drainage and routes.
    Quick,
    /// It gives the heights that a build would.
    Exact,
}

/// A recipe whose stages are fitted.
#[derive(Debug)]
pub(super) struct Fitted {
    pub(super) blueprint: Blueprint,
    pub(super) stack: Stack,
    pub(super) scene: Scene,
    /// Where the control points lie.
    control: Lattice,
    /// Whether a build may give other heights.
    pub(super) is_rough: bool,
}

impl Fitted {
    pub(super) fn anew(blueprint: &Blueprint, evaluation: &Evaluation) -> Result<Self, FitError> {
        let design = blueprint.design()?;
        let control = design.control_lattice();
        let grid = design.fit(evaluation)?;
        Ok(Self {
            blueprint: blueprint.clone(),
            stack: grid.stack,
            scene: grid.scene,
            control,
            is_rough: false,
        })
    }

    /// The materials on `lattice`, if they colour the meshes.
    pub(super) fn palette(&self, lattice: Lattice) -> Option<Palette> {
        let grid = self.blueprint.grid();
        grid.is_painted()
            .then(|| Palette::new(&grid.materials, lattice, &self.scene))
    }
}

/// Fits `new` on the source of `old`, or gives `None` if it needs another.
pub(super) fn refit(
    old: &Fitted,
    new: &Blueprint,
    effort: Effort,
    evaluation: &Evaluation,
) -> Result<Option<Fitted>, FitError> {
    let have_centrelines_moved = !new.has_centrelines_of(&old.blueprint);
    let mut is_rough = have_centrelines_moved && new.source_reads_centrelines();
    if !new.has_source_of(&old.blueprint) || (is_rough && effort == Effort::Exact) {
        return Ok(None);
    }
    let grid = new.grid();
    grid_levels(grid, old.control.samples.into())?;
    let mut scene = Scene {
        centrelines: centrelines(grid, evaluation.cancel())?,
        water: None,
        ..old.scene.clone()
    };

    let stages = grid.stacked_stages();
    let (written, formerly) = (new.stacked(), old.blueprint.stacked());
    let old_fits: Vec<&Fit> = old.stack.fits().collect();
    let is_untouched = |&number: &usize| {
        let follows_centrelines = stages[number].1.mask().is_some_and(Mask::reads_centrelines);
        formerly.get(number) == Some(&written[number])
            && !(have_centrelines_moved && follows_centrelines)
    };
    let untouched = (0..stages.len()).take_while(is_untouched).count();

    let fit = |number: usize, site: Site| {
        let (_, stage) = stages[number];
        if number < untouched {
            return Ok(old_fits[number].clone());
        }
        if effort == Effort::Exact || !stage.is_slow() {
            return stage.fit(site);
        }
        is_rough = true;
        match formerly.iter().position(|old| *old == written[number]) {
            Some(old) => Ok(old_fits[old].clone()),
            None => stage.rough_fit(site),
        }
    };
    let stack = stack_fits(
        old.stack.without_stages(),
        &stages,
        &mut scene,
        evaluation,
        fit,
    )?;
    Ok(Some(Fitted {
        blueprint: new.clone(),
        stack: stack.with_region(old.stack.region()),
        scene,
        control: old.control,
        is_rough,
    }))
}

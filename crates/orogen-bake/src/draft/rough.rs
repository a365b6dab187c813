//! A first answer to a change under the weathering.
//!
//! Weathering follows the design. So the saved ground is lifted by as much as the design has risen,
//! which a coarse level tells at once. Its valleys, water and layers move with it until the exact
//! draft comes.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Window};
use orogen_material::Palette;
use orogen_stage::{FitError, Site, Source, Stack, stack_fits};
use orogen_work::Evaluation;

use super::baseline::Baseline;
use super::blueprint::Blueprint;
use super::colors::paint;
use super::patch::Patch;
use super::refit::Effort;
use crate::job::Failure;
use crate::thinning::Thinning;

/// All that is built, at a coarse level.
pub(super) fn patch(
    baseline: &Baseline,
    proposed: &Blueprint,
    evaluation: &Evaluation,
) -> Result<Patch, Failure> {
    let new = CoarseDesign::new(proposed, evaluation)?;
    let (thinning, lattice) = (new.thinning, new.thinning.lattice());
    let shown = thinning.region();
    let saved = baseline.fitted();
    let is_comparable = (saved.stack.lattice(), saved.stack.region()) == (new.full, new.region);
    let Some(held) = baseline.held().filter(|_| is_comparable) else {
        let heights = Heights::from_fn(shown, |at| new.height(lattice.position(at)));
        return Ok(Patch {
            is_rough: true,
            ..Patch::new(thinning, shown, &heights, Vec::new())
        });
    };

    let old = CoarseDesign::new(&saved.blueprint, evaluation)?;
    let palette = saved.palette(lattice);
    let read = shown.grown(palette.as_ref().map_or(0, Palette::margin), lattice.samples);
    let heights = Heights::from_fn(read, |at| {
        let position = lattice.position(at.clamp(shown.start, shown.end - 1));
        held.at(at * thinning.step) + (new.height(position) - old.height(position))
    });
    let colors = match &palette {
        Some(palette) => paint(palette, &heights, shown, None, evaluation.cancel())?,
        None => Vec::new(),
    };
    Ok(Patch {
        is_rough: true,
        ..Patch::new(thinning, shown, &heights, colors)
    })
}

/// A recipe's subdivided and shaped ground, at about the level of a quick patch.
struct CoarseDesign {
    /// Where the recipe's finished samples lie, and those that it builds.
    full: Lattice,
    region: Window,
    thinning: Thinning,
    heights: Heights,
    spacing: Vec2,
}

impl CoarseDesign {
    fn new(blueprint: &Blueprint, evaluation: &Evaluation) -> Result<Self, FitError> {
        let (subdivision, mut scene) = blueprint.design()?.subdivide(evaluation)?;
        let full = subdivision.lattice();
        let region = blueprint.grid().window(full);
        let thinning = Thinning::new(full, region, region, Patch::most_samples(Effort::Quick));
        let level = subdivision.levels().saturating_sub(thinning.step.ilog2());

        let shape = blueprint.grid().shape_stages();
        let plain = Stack::new(Arc::new(subdivision.up_to(level)));
        let fit = |number: usize, site: Site| shape[number].1.rough_fit(site);
        let stack = stack_fits(plain, &shape, &mut scene, evaluation, fit)?;
        let lattice = stack.lattice();
        Ok(Self {
            full,
            region,
            thinning,
            heights: stack.heights(lattice.window(full.rect(region)), evaluation.cancel())?,
            spacing: lattice.spacing(),
        })
    }

    fn height(&self, position: Vec2) -> f32 {
        self.heights.on_surface(position / self.spacing)
    }
}

//! A grown landscape, whose finer tiers are computed window by window.

use std::borrow::Cow;
use std::sync::Mutex;

use glam::UVec2;
use orogen_core::{Heights, Lattice, Window};
use orogen_stage::{Source, Stack};
use orogen_work::{Cancel, Cancelled, Fingerprint, Hashed};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::geology::Geology;
use super::land::Land;
use super::padded_grid::PaddedGrid;
use super::scaling::DOUBLING_MARGIN;
use super::tier::Tier;
use super::{finish, slopes};

/// The samples that a thread computes at a time.
const BLOCK: UVec2 = UVec2::splat(560);

/// The tiers that were grown whole, and all that the finer ones are made from.
#[derive(Debug)]
pub(crate) struct Pyramid {
    grown: Hashed<Grown>,
    last_whole: Tier,
    /// The design of each finer tier, from the control grid's on.
    designs: Vec<Hashed<Stack>>,
    /// Covers all of those. Water runs across the whole terrain, so every window depends on it.
    fingerprint: Fingerprint,
}

/// What the work on the whole terrain leaves.
#[derive(Debug, Serialize, Deserialize)]
pub struct Grown {
    pub(crate) geology: Geology,
    /// The last tier that was grown whole.
    pub(crate) land: Land,
    /// The design of each finer tier that is coarser than the control grid.
    pub(crate) coarse_designs: Vec<Heights>,
}

/// What the blocks of one window of a tier are made from. They share it, so that their margins
/// do not add up from tier to tier.
struct TierInputs<'a> {
    tier: Tier,
    /// The coarser tier. For the one that was grown whole, it is that tier itself.
    land: Cow<'a, Land>,
    /// None for the tier that was grown whole.
    design: Option<Heights>,
}

impl Source for Pyramid {
    fn lattice(&self) -> Lattice {
        self.finest().lattice
    }

    fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let samples = self.lattice().samples;
        let inputs = self.inputs(self.finest(), window.grown(finish::MARGIN, samples), cancel)?;
        let heights = Mutex::new(Heights::filled(window, 0.0));
        blocks(window).try_for_each(|block| {
            let around = block.grown(finish::MARGIN, samples);
            let land = self.block(&inputs, around, cancel)?;
            let site = self.grown.geology.on(inputs.tier, around);
            let part = finish::finish(land, &site).to_heights(block);
            heights.lock().expect("pasting does not panic").paste(&part);
            Ok(())
        })?;
        Ok(heights.into_inner().expect("pasting does not panic"))
    }

    fn fingerprint(&self, _window: Window) -> Fingerprint {
        self.fingerprint.clone()
    }

    fn margin(&self) -> u32 {
        if self.designs.is_empty() {
            0
        } else {
            2 * slopes::MARGIN
        }
    }
}

impl Pyramid {
    pub(crate) fn new(grown: Hashed<Grown>, last_whole: Tier, designs: Vec<Hashed<Stack>>) -> Self {
        Self {
            fingerprint: Fingerprint::new("landscape").with(&(&grown, last_whole, &designs)),
            grown,
            last_whole,
            designs,
        }
    }

    fn finest(&self) -> Tier {
        let finer = self.grown.coarse_designs.len() + self.designs.len();
        self.last_whole
            .at_level(self.last_whole.level + finer as i32)
    }

    /// A window of the design of a tier that is not grown whole.
    fn design(&self, tier: Tier, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let number = (tier.level - self.last_whole.level - 1) as usize;
        let coarse = &self.grown.coarse_designs;
        match coarse.get(number) {
            Some(design) => Ok(design.crop(window)),
            None => self.designs[number - coarse.len()].heights(window, cancel),
        }
    }

    fn inputs(
        &self,
        tier: Tier,
        window: Window,
        cancel: Cancel,
    ) -> Result<TierInputs<'_>, Cancelled> {
        if tier.level == self.last_whole.level {
            return Ok(TierInputs {
                tier,
                land: Cow::Borrowed(&self.grown.land),
                design: None,
            });
        }
        let computed = window.grown(slopes::MARGIN, tier.lattice.samples);
        let parents = tier.parents(computed, DOUBLING_MARGIN);
        Ok(TierInputs {
            tier,
            land: self.land(tier.coarser(), parents, cancel)?,
            design: Some(self.design(tier, computed, cancel)?),
        })
    }

    /// At least `window` of `tier`.
    fn land(&self, tier: Tier, window: Window, cancel: Cancel) -> Result<Cow<'_, Land>, Cancelled> {
        if tier.level == self.last_whole.level {
            return Ok(Cow::Borrowed(&self.grown.land));
        }
        let inputs = self.inputs(tier, window, cancel)?;
        let land = Mutex::new(Land::unweathered(PaddedGrid::filled(window, 0.0), 0.0));
        blocks(window).try_for_each(|block| {
            let part = self.block(&inputs, block, cancel)?;
            land.lock().expect("pasting does not panic").paste(&part);
            Ok(())
        })?;
        let land = land.into_inner().expect("pasting does not panic");
        Ok(Cow::Owned(land))
    }

    fn block(&self, inputs: &TierInputs, block: Window, cancel: Cancel) -> Result<Land, Cancelled> {
        let tier = inputs.tier;
        let Some(design) = &inputs.design else {
            return Ok(inputs.land.crop(block));
        };
        let computed = block.grown(slopes::MARGIN, tier.lattice.samples);
        let parents = inputs.land.crop(tier.parents(computed, DOUBLING_MARGIN));
        let site = self.grown.geology.on(tier, computed);
        let mut land = parents.refined(&site, PaddedGrid::of(design, computed), slopes::WARP);
        slopes::weather(&mut land, &site, cancel)?;
        Ok(land.crop(block))
    }
}

/// As few equal parts as will do.
fn blocks(window: Window) -> impl ParallelIterator<Item = Window> {
    let counts = (window.size() + BLOCK - 1) / BLOCK;
    let size = (window.size() + counts - 1) / counts;
    window.blocks(size).collect::<Vec<_>>().into_par_iter()
}

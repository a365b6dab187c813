//! A grown landscape, whose finer tiers are computed window by window.

use std::borrow::Cow;
use std::sync::Mutex;

use glam::UVec2;
use orogen_core::{Heights, Lattice, Window};
use orogen_stage::{Source, Stack};
use orogen_work::{Cancel, Cancelled, Fingerprint};
use rayon::prelude::*;

use super::geology::Geology;
use super::grid::Grid;
use super::land::Land;
use super::scaling::DOUBLING_MARGIN;
use super::tier::Tier;
use super::{finish, slopes};

/// The samples that a thread computes at a time.
const BLOCK: UVec2 = UVec2::splat(560);

#[derive(Debug)]
pub(crate) struct Terrain {
    pub(crate) geology: Geology,
    /// The last tier that was grown whole.
    pub(crate) grown: Tier,
    pub(crate) land: Land,
    /// The design of each finer tier.
    pub(crate) designs: Vec<Stack>,
    /// Covers all of those. Water runs across the whole terrain, so every window depends on it.
    pub(crate) origin: Fingerprint,
}

/// What the blocks of one window of a tier are made from. They share it, so that their margins
/// do not add up from tier to tier.
struct Footing<'a> {
    tier: Tier,
    /// The coarser tier. For the one that was grown whole, it is that tier itself.
    land: Cow<'a, Land>,
    /// None for the tier that was grown whole.
    design: Option<Heights>,
}

impl Source for Terrain {
    fn lattice(&self) -> Lattice {
        self.tier_after(&self.designs).lattice
    }

    fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let samples = self.lattice().samples;
        let footing = self.footing(&self.designs, window.grown(finish::MARGIN, samples), cancel)?;
        let heights = Mutex::new(Heights::filled(window, 0.0));
        blocks(window).try_for_each(|block| {
            let around = block.grown(finish::MARGIN, samples);
            let land = self.block(&footing, around, cancel)?;
            let site = self.geology.on(footing.tier, around);
            let part = finish::finish(land, &site).to_heights(block);
            heights.lock().expect("pasting does not panic").paste(&part);
            Ok(())
        })?;
        Ok(heights.into_inner().expect("pasting does not panic"))
    }

    fn fingerprint(&self, _window: Window) -> Fingerprint {
        self.origin.clone()
    }

    fn margin(&self) -> u32 {
        if self.designs.is_empty() {
            0
        } else {
            2 * slopes::MARGIN
        }
    }
}

impl Terrain {
    /// The tier that the last of `designs` is for.
    fn tier_after(&self, designs: &[Stack]) -> Tier {
        self.grown.at_level(self.grown.level + designs.len() as i32)
    }

    /// For `window` of the tier that the last of `designs` is for.
    fn footing(
        &self,
        designs: &[Stack],
        window: Window,
        cancel: Cancel,
    ) -> Result<Footing<'_>, Cancelled> {
        let tier = self.tier_after(designs);
        let Some((design, coarser)) = designs.split_last() else {
            return Ok(Footing {
                tier,
                land: Cow::Borrowed(&self.land),
                design: None,
            });
        };
        let computed = window.grown(slopes::MARGIN, tier.lattice.samples);
        Ok(Footing {
            tier,
            land: self.land(coarser, tier.parents(computed, DOUBLING_MARGIN), cancel)?,
            design: Some(design.heights(computed, cancel)?),
        })
    }

    /// At least `window` of the tier that the last of `designs` is for.
    fn land(
        &self,
        designs: &[Stack],
        window: Window,
        cancel: Cancel,
    ) -> Result<Cow<'_, Land>, Cancelled> {
        if designs.is_empty() {
            return Ok(Cow::Borrowed(&self.land));
        }
        let footing = self.footing(designs, window, cancel)?;
        let land = Mutex::new(Land::unweathered(Grid::filled(window, 0.0), 0.0));
        blocks(window).try_for_each(|block| {
            let part = self.block(&footing, block, cancel)?;
            land.lock().expect("pasting does not panic").paste(&part);
            Ok(())
        })?;
        let land = land.into_inner().expect("pasting does not panic");
        Ok(Cow::Owned(land))
    }

    fn block(&self, footing: &Footing, block: Window, cancel: Cancel) -> Result<Land, Cancelled> {
        let tier = footing.tier;
        let Some(design) = &footing.design else {
            return Ok(footing.land.crop(block));
        };
        let computed = block.grown(slopes::MARGIN, tier.lattice.samples);
        let parents = footing.land.crop(tier.parents(computed, DOUBLING_MARGIN));
        let site = self.geology.on(tier, computed);
        let mut land = parents.refined(&site, Grid::of(design, computed), slopes::WARP);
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

//! A grown landscape, whose finer tiers are computed window by window.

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
const BLOCK: UVec2 = UVec2::splat(520);

#[derive(Debug)]
pub(crate) struct Terrain {
    pub(crate) geology: Geology,
    /// The last tier that was grown whole.
    pub(crate) grown: Tier,
    pub(crate) land: Land,
    /// The design of each finer tier.
    pub(crate) designs: Vec<Stack>,
    /// Covers the geology and the grown land.
    pub(crate) origin: Fingerprint,
}

impl Source for Terrain {
    fn lattice(&self) -> Lattice {
        self.finest().lattice
    }

    fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let counts = (window.size() + BLOCK - 1) / BLOCK;
        let blocks: Vec<Window> = window
            .blocks((window.size() + counts - 1) / counts)
            .collect();
        let heights = Mutex::new(Heights::filled(window, 0.0));
        blocks.into_par_iter().try_for_each(|block| {
            let part = self.block(block, cancel)?;
            heights.lock().expect("pasting does not panic").paste(&part);
            Ok(())
        })?;
        Ok(heights.into_inner().expect("pasting does not panic"))
    }

    fn fingerprint(&self, window: Window) -> Fingerprint {
        let mut fingerprint = self.origin.clone();
        let mut tier = self.finest();
        let mut window = before_finishing(window, tier);
        for design in self.designs.iter().rev() {
            let computed = window.grown(slopes::MARGIN, tier.lattice.samples);
            fingerprint = fingerprint.with_part(&design.fingerprint(computed));
            window = tier.parents(computed, DOUBLING_MARGIN);
            tier = tier.coarser();
        }
        fingerprint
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
    fn finest(&self) -> Tier {
        self.grown
            .at_level(self.grown.level + self.designs.len() as i32)
    }

    fn block(&self, block: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let tier = self.finest();
        let window = before_finishing(block, tier);
        let land = self.land(&self.designs, tier, window, cancel)?;
        Ok(finish::finish(land, &self.geology.on(tier, window)).to_heights(block))
    }

    /// `window` of the tier that the last of `designs` is for.
    fn land(
        &self,
        designs: &[Stack],
        tier: Tier,
        window: Window,
        cancel: Cancel,
    ) -> Result<Land, Cancelled> {
        let Some((design, coarser)) = designs.split_last() else {
            return Ok(self.land.crop(window));
        };
        let computed = window.grown(slopes::MARGIN, tier.lattice.samples);
        let parents = self.land(
            coarser,
            tier.coarser(),
            tier.parents(computed, DOUBLING_MARGIN),
            cancel,
        )?;
        let site = self.geology.on(tier, computed);
        let design = Grid::of(&design.heights(computed, cancel)?, computed);
        let mut land = parents.refined(&site, design, slopes::WARP);
        slopes::weather(&mut land, &site, cancel)?;
        Ok(land.crop(window))
    }
}

fn before_finishing(window: Window, tier: Tier) -> Window {
    window.grown(finish::MARGIN, tier.lattice.samples)
}

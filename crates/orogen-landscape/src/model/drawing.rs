//! A whole tier as it was designed.

use std::sync::Arc;

use orogen_core::{Heights, Lattice, Window};
use orogen_stage::{Source, Stack};
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::grid::Grid;
use super::marks::Marks;
use super::scaling::halved;
use super::tier::Tier;

#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) tier: Tier,
    pub(crate) heights: Grid,
    pub(crate) marks: Marks,
}

impl Drawing {
    pub(crate) fn unmarked(tier: Tier, heights: Grid) -> Self {
        Self {
            tier,
            heights,
            marks: Marks::none(tier.whole()),
        }
    }

    /// The drawing on a tier that is no finer than its own.
    pub(crate) fn at_level(&self, level: i32) -> Self {
        if level < self.tier.level {
            self.coarser().at_level(level)
        } else {
            self.clone()
        }
    }

    pub(crate) fn coarser(&self) -> Self {
        let tier = self.tier.coarser();
        let smooth = self.heights.clone().sloping().smoothed(1);
        Self {
            tier,
            heights: halved(&smooth, tier.whole()),
            marks: self.marks.halved(tier.whole()),
        }
    }

    pub(crate) fn into_stack(self) -> Stack {
        Stack::new(Arc::new(self))
    }
}

impl Source for Drawing {
    fn lattice(&self) -> Lattice {
        self.tier.lattice
    }

    fn heights(&self, window: Window, _cancel: Cancel) -> Result<Heights, Cancelled> {
        Ok(self.heights.to_heights(window))
    }

    fn fingerprint(&self, window: Window) -> Fingerprint {
        Fingerprint::new("drawing").with_heights(&self.heights.to_heights(window))
    }
}

//! A whole tier as it was designed.

use super::marks::Marks;
use super::padded_grid::PaddedGrid;
use super::scaling::halved;
use super::tier::Tier;

#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) tier: Tier,
    pub(crate) heights: PaddedGrid,
    pub(crate) marks: Marks,
}

impl Drawing {
    pub(crate) fn unmarked(tier: Tier, heights: PaddedGrid) -> Self {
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
}

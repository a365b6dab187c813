//! The places of a design that weathering must keep.

use orogen_core::Window;

use super::maths::max;
use super::padded_grid::PaddedGrid;
use super::scaling::halved;

/// Each grid covers a whole tier, and is 1 on its places and 0 elsewhere.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    /// Lines that keep their height on average.
    pub(crate) ridges: PaddedGrid,
    /// Floors that keep their height while the valleys are carved.
    pub(crate) valleys: PaddedGrid,
    /// The bottoms of closed basins.
    pub(crate) sinks: PaddedGrid,
    /// Rock that resists, by any weight between.
    pub(crate) hardness: PaddedGrid,
}

impl Marks {
    pub(crate) fn none(whole: Window) -> Self {
        let blank = PaddedGrid::filled(whole, 0.0);
        Self {
            ridges: blank.clone(),
            valleys: blank.clone(),
            sinks: blank.clone(),
            hardness: blank,
        }
    }

    /// 1 on the floors of valleys and basins.
    pub(crate) fn floors(&self) -> PaddedGrid {
        self.valleys.zip(&self.sinks, max)
    }

    /// The marks on the coarser tier's `whole`, none of which is lost.
    pub(crate) fn halved(&self, whole: Window) -> Self {
        let halve = |marks: &PaddedGrid| {
            let gathered = PaddedGrid::stencil([marks], [marks], |[own], [ring]| {
                let [east, south_east, south, ..] = ring;
                max(max(own, east), max(south_east, south))
            });
            halved(&gathered, whole)
        };
        let hardest = PaddedGrid::stencil([&self.hardness], [&self.hardness], |[own], [ring]| {
            ring.into_iter().fold(own, max)
        });
        Self {
            hardness: halved(&hardest, whole),
            ridges: halve(&self.ridges),
            valleys: halve(&self.valleys),
            sinks: halve(&self.sinks),
        }
    }
}

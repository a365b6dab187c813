//! The holes in a patch.
//!
//! A hole is a set of whole cells, and every sample on its rim is a vertex of every mesh. Two such
//! samples that are neighbours have a circle through them that holds no other sample, so every
//! Delaunay triangulation joins them. No face crosses a rim, and none has to be constrained.

use glam::UVec2;
use orogen_core::{Openings, Window};

/// The open cells of a patch or of a part of it, and those just outside.
#[derive(Clone, Copy, Debug)]
pub struct Cutout<'a> {
    openings: &'a Openings,
    /// Cells of ground whose corners count as a rim.
    kept: Option<&'a Openings>,
    /// The sample of the grid from which others are counted.
    origin: UVec2,
}

/// Where a sample lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SampleKind {
    Ground,
    Rim,
    Hole,
}

impl<'a> Cutout<'a> {
    /// For the patch that starts at `origin`. `openings` must reach one cell further than the
    /// patch, where the grid does.
    pub fn new(openings: &'a Openings, origin: UVec2) -> Self {
        Self {
            openings,
            kept: None,
            origin,
        }
    }

    pub(crate) fn keeping(self, kept: Option<&'a Openings>) -> Self {
        Self { kept, ..self }
    }

    /// For a part whose samples are counted from `start`.
    pub(crate) fn of_block(self, start: UVec2) -> Self {
        Self {
            origin: self.origin + start,
            ..self
        }
    }

    /// It depends on the four cells around the sample alone, so neighbouring patches agree.
    #[inline]
    pub(crate) fn standing(self, sample: UVec2) -> SampleKind {
        let at = self.origin + sample;
        let around = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];
        let cells = around.map(|back| at.saturating_sub(back));
        let is_kept = |kept: &Openings| cells.iter().any(|&cell| kept.is_open(cell));
        match cells.map(|cell| self.openings.is_open(cell)) {
            [false, false, false, false] if self.kept.is_some_and(is_kept) => SampleKind::Rim,
            [false, false, false, false] => SampleKind::Ground,
            [true, true, true, true] => SampleKind::Hole,
            _ => SampleKind::Rim,
        }
    }

    /// The samples of `window` that lie on a rim.
    pub(crate) fn rim(self, window: Window) -> impl Iterator<Item = UVec2> {
        window
            .samples()
            .filter(move |&sample| self.standing(sample) == SampleKind::Rim)
    }

    /// Whether a face that crosses no rim lies in a hole.
    #[inline]
    pub(crate) fn swallows(self, [a, b, c]: [UVec2; 3]) -> bool {
        self.openings.is_open(self.origin + (a + b + c) / 3)
    }

    /// Whether there is ground on both sides of the edge between two neighbouring samples.
    pub(crate) fn has_ground_beside(self, from: UVec2, to: UVec2) -> bool {
        let after = self.origin + from.min(to);
        let across = UVec2::ONE - (from.max(to) - from.min(to));
        !self.openings.is_open(after) && !self.openings.is_open(after.saturating_sub(across))
    }
}

//! A draft's result.

use glam::UVec2;
use orogen_core::{Heights, Rect, Window};

use super::colors::Colors;
use super::refit::Effort;
use crate::thinning::Thinning;

/// Evenly spaced samples that stand for the ground in a rectangle, first row first.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// Its columns and rows.
    pub samples: UVec2,
    /// From its first sample to its last.
    pub rect: Rect,
    /// In metres.
    pub heights: Vec<f32>,
    /// In sRGB, or none if the terrain's meshes have no colours.
    pub colors: Vec<[u8; 3]>,
    /// Whether [`Effort::Exact`] would give a better one.
    pub is_rough: bool,
}

impl Patch {
    /// About the most samples that a patch has. A larger one leaves out samples evenly.
    pub(super) fn most_samples(effort: Effort) -> usize {
        match effort {
            Effort::Quick => 400 * 400,
            Effort::Exact => 1100 * 1100,
        }
    }

    /// The part `shown` of `heights`, with its colours.
    pub(super) fn new(
        thinning: Thinning,
        shown: Window,
        heights: &Heights,
        colors: Colors,
    ) -> Self {
        Self {
            samples: shown.size(),
            rect: thinning.rect(shown),
            heights: heights.crop(shown).into_values(),
            colors,
            is_rough: false,
        }
    }
}

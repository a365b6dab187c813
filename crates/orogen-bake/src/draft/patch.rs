//! A draft's result.

use glam::UVec2;
use orogen_core::{Heights, Rect, Window};

use super::colors::Colors;
use crate::stride::Stride;

/// How long a draft may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// It approximates whatever is slow: the landscape, drainage and routes.
    Quick,
    /// It gives the heights that a build would.
    Exact,
}

impl Effort {
    /// About the most samples that a patch has. A larger one leaves out samples evenly.
    pub(super) fn most_samples(self) -> usize {
        match self {
            Self::Quick => 400 * 400,
            Self::Exact => 1100 * 1100,
        }
    }
}

/// Evenly spaced samples that stand for the ground in a rectangle, first row first.
#[derive(Clone, Debug, PartialEq)]
pub struct GroundPatch {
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

impl GroundPatch {
    /// The part `shown` of `heights`, with its colours.
    pub(super) fn new(stride: Stride, shown: Window, heights: &Heights, colors: Colors) -> Self {
        Self {
            samples: shown.size(),
            rect: stride.rect(shown),
            heights: heights.crop(shown).into_values(),
            colors,
            is_rough: false,
        }
    }
}

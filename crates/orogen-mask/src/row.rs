//! The points that are weighed together.

use std::ops::Range;

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Rect};

use crate::gradients::WideGradients;
use crate::known::KnownWeights;
use crate::memo::Memo;

/// Points at one Z, from west to east.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// Their X.
    pub xs: &'a [f32],
    /// Their Z.
    pub z: f32,
    /// Their heights.
    pub heights: &'a [f32],
    /// Without this, the ground around each counts as level.
    pub(crate) around: Option<Surroundings<'a>>,
    /// Where named masks and materials keep their weights for each other.
    pub(crate) known: Option<&'a KnownWeights>,
}

/// The ground around a row of neighbouring samples.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings<'a> {
    pub(crate) heights: &'a Heights,
    pub(crate) spacing: Vec2,
    pub(crate) wide_gradients: &'a WideGradients,
    pub(crate) memo: &'a Memo,
    /// The row's first sample.
    pub(crate) first: UVec2,
}

impl<'a> Row<'a> {
    /// Points whose neighbours are not known.
    pub fn alone(xs: &'a [f32], z: f32, heights: &'a [f32]) -> Self {
        Self {
            xs,
            z,
            heights,
            around: None,
            known: None,
        }
    }

    /// The ground from its first point to its last.
    pub fn rect(&self) -> Rect {
        let ends = self.xs.first().into_iter().chain(self.xs.last());
        Rect::around(ends.map(|&x| Vec2::new(x, self.z)))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Vec2> {
        self.xs.iter().map(|&x| Vec2::new(x, self.z))
    }

    /// The rise for each metre along X and Z at each point, as [`Heights::gradient`] gives it,
    /// or its mean within a `radius` in metres.
    pub(crate) fn gradients(&self, radius: Option<f32>) -> Vec<Vec2> {
        if let (Some(around), Some(radius)) = (self.around, radius) {
            let wide = around.wide_gradients;
            return wide.row(around.heights, around.spacing, radius, around.first.y);
        }
        let mut gradients = vec![Vec2::ZERO; self.xs.len()];
        if let Some(around) = self.around {
            around
                .heights
                .gradients(around.first, around.spacing, &mut gradients);
        }
        gradients
    }
}

/// Which of the points at `xs`, which ascend, and `z` lie in `rect`.
pub(crate) fn points_within(xs: &[f32], z: f32, rect: Rect) -> Range<usize> {
    if z < rect.min.y || z > rect.max.y {
        return 0..0;
    }
    xs.partition_point(|&x| x < rect.min.x)..xs.partition_point(|&x| x <= rect.max.x)
}

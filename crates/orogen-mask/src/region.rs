//! An area that is ready to weigh points.

use std::fmt::Debug;
use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use serde::Serialize;

use crate::blend::fade;
use crate::row::Row;
use crate::weights::Weigh;

/// A shape that points can be measured against.
pub(crate) trait Figure: erased_serde::Serialize + Debug + Send + Sync {
    /// A rectangle that holds it.
    fn bounds(&self) -> Rect;

    /// Sets the metres by which each point at `xs`, which ascend, and `z` lies outside it: 0 or
    /// less inside. For points farther than `reach`, any distance past that will do.
    fn distances(&self, xs: &[f32], z: f32, reach: f32, distances: &mut [f32]);
}

erased_serde::serialize_trait_object!(Figure);

/// A shape with weight 1, around which the weight fades to 0.
#[derive(Clone, Debug, Serialize)]
pub struct Region {
    figure: Arc<dyn Figure>,
    blend: f32,
}

impl Region {
    pub(crate) fn new(figure: impl Figure + 'static, blend: f32) -> Self {
        Self {
            figure: Arc::new(figure),
            blend,
        }
    }

    /// The same region with `blend` more metres of fading.
    #[must_use]
    pub fn softened(&self, blend: f32) -> Self {
        Self {
            blend: blend + self.blend,
            ..self.clone()
        }
    }

    /// Sets the weights of the points at `xs`, which ascend, and `z`.
    pub fn weigh_points(&self, xs: &[f32], z: f32, weights: &mut [f32]) {
        self.figure.distances(xs, z, self.blend, weights);
        for weight in weights {
            *weight = fade(*weight, self.blend);
        }
    }

    /// Whether a point has the full weight.
    pub fn covers(&self, at: Vec2) -> bool {
        let mut weight = [0.0];
        self.weigh_points(&[at.x], at.y, &mut weight);
        weight == [1.0]
    }
}

impl Weigh for Region {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        self.weigh_points(row.xs, row.z, weights);
    }

    fn reach(&self) -> Rect {
        self.figure.bounds().grown(self.blend)
    }
}

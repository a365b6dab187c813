//! An area that is ready to weigh points.

use std::fmt::Debug;
use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use serde::Serialize;

use crate::blend::fade;
use crate::row::{Row, points_within};
use crate::warp::Warp;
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
    warp: Option<Arc<Warp>>,
}

impl Region {
    pub(crate) fn new(figure: impl Figure + 'static, blend: f32, warp: Option<Warp>) -> Self {
        Self {
            figure: Arc::new(figure),
            blend,
            warp: warp.map(Arc::new),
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

    /// The metres around its shape in which its weight fades to 0.
    pub fn blend(&self) -> f32 {
        self.blend
    }

    /// Sets the weights of the points at `xs`, which ascend, and `z`.
    pub fn weigh_points(&self, xs: &[f32], z: f32, weights: &mut [f32]) {
        match &self.warp {
            Some(warp) => self.warped_distances(warp, xs, z, weights),
            None => self.figure.distances(xs, z, self.blend, weights),
        }
        for weight in weights {
            *weight = fade(*weight, self.blend);
        }
    }

    /// As [`Figure::distances`], from where each point was drawn.
    fn warped_distances(&self, warp: &Warp, xs: &[f32], z: f32, distances: &mut [f32]) {
        distances.fill(f32::INFINITY);
        let near = points_within(xs, z, self.reach());
        let mut points: Vec<Vec2> = xs[near.clone()].iter().map(|&x| Vec2::new(x, z)).collect();
        warp.straighten(&mut points);
        for (distance, at) in distances[near].chunks_mut(1).zip(points) {
            self.figure.distances(&[at.x], at.y, self.blend, distance);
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
        let as_drawn = self.figure.bounds().grown(self.blend);
        match &self.warp {
            Some(warp) => as_drawn.grown(warp.reach()),
            None => as_drawn,
        }
    }
}

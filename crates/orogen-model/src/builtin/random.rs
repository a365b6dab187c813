//! The chances that shape one thing, drawn in order.

use glam::Vec3;
use orogen_displace::{Random, unit};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// The share of a turn by which the things in a spiral stand apart most evenly.
pub(super) const GOLDEN_TURN: f32 = 0.381_966;

pub(super) struct RandomStream(ChaCha8Rng);

impl RandomStream {
    /// The stream with this `number` for a purpose such as `"conifer"`.
    pub(super) fn new(purpose: &str, number: u64) -> Self {
        Self(Random::new(0, purpose).at(number, 0))
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * unit(self.0.next_u32())
    }

    /// From `-most` to `most`.
    pub(super) fn within(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    /// A vector whose parts are each from `-most` to `most`.
    pub(super) fn jitter(&mut self, most: f32) -> Vec3 {
        Vec3::new(self.within(most), self.within(most), self.within(most))
    }

    /// A unit vector, evenly spread.
    pub(super) fn direction(&mut self) -> Vec3 {
        loop {
            let point = self.jitter(1.0);
            if (0.01..=1.0).contains(&point.length_squared()) {
                return point.normalize();
            }
        }
    }
}

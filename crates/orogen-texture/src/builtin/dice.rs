//! The random choices of one surface. An image is always painted whole, so they come in order.

use glam::{FloatExt, Vec2, Vec3};
use orogen_displace::{Random, unit};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::canvas::SIDE;

pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(purpose: &str) -> Self {
        Self(Random::new(0, purpose).at(0, 0))
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low.lerp(high, unit(self.0.next_u32()))
    }

    /// Mostly near `low`, as the sizes of stones are.
    pub(super) fn skewed(&mut self, low: f32, high: f32) -> f32 {
        let share = self.between(0.0, 1.0);
        low.lerp(high, share * share * share)
    }

    /// Within `reach` of 0.
    pub(super) fn around(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    /// Within `reach` of 0 along both axes.
    pub(super) fn offset(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.around(reach), self.around(reach))
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// Anywhere on the canvas.
    pub(super) fn point(&mut self) -> Vec2 {
        SIDE as f32 * (0.5 + self.offset(0.5))
    }

    pub(super) fn direction(&mut self) -> Vec2 {
        loop {
            let offset = self.offset(1.0);
            if (0.01..1.0).contains(&offset.length_squared()) {
                return offset.normalize();
            }
        }
    }

    /// A colour along a ramp through `colors`, made lighter or darker by up to the share `spread`.
    pub(super) fn color(&mut self, colors: &[Vec3], spread: f32) -> Vec3 {
        let place = self.between(0.0, (colors.len() - 1) as f32);
        let index = (place as usize).min(colors.len() - 2);
        let color = colors[index].lerp(colors[index + 1], place - index as f32);
        color * (1.0 + self.around(spread))
    }
}

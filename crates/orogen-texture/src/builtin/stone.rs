//! A loose stone: a dome, cut by a few planes.

use std::array;

use glam::{Vec2, Vec3};

use super::canvas::{Canvas, Paint, reach, unturned};
use super::dice::Dice;

/// The planes that cut its outline, and those that cut its top.
const SIDES: usize = 5;
const FACETS: usize = 3;
/// The turn from one side to the next.
const FIFTH_OF_A_TURN: Vec2 = Vec2::new(0.309, 0.951);

pub(super) struct Stone {
    pub(super) centre: Vec2,
    pub(super) radius: f32,
    /// The height of its widest part.
    pub(super) base: f32,
    pub(super) color: Vec3,
}

impl Stone {
    /// Lays it down with a shape of its own.
    pub(super) fn stamp(&self, canvas: &mut Canvas, dice: &mut Dice) {
        let heading = dice.direction();
        let stretch = dice.between(1.0, 1.3);
        let half = self.radius * Vec2::new(stretch, 1.0 / stretch);
        let mut outward = dice.direction();
        let sides: [Vec2; SIDES] = array::from_fn(|_| {
            outward = FIFTH_OF_A_TURN.rotate(outward);
            (outward + dice.offset(0.25)) * dice.between(1.0, 1.35)
        });
        let facets: [(f32, Vec2); FACETS] =
            array::from_fn(|_| (dice.between(0.6, 0.95), dice.offset(0.7)));
        let thickness = self.radius * dice.between(0.6, 0.95);
        let roughness = dice.between(0.6, 0.85);

        let per_half = half.recip();
        canvas.stamp(self.centre, reach(half, heading), |offset| {
            let local = unturned(offset, heading) * per_half;
            let further = |most: f32, side: &Vec2| most.max(side.dot(local));
            let outwards = sides.iter().fold(local.length_squared().sqrt(), further);
            let inset = (1.0 - outwards) * half.y;
            if inset <= -0.5 {
                return None;
            }
            let dome = (1.0 - outwards * outwards).max(0.0).sqrt();
            let lower = |least: f32, (top, tilt): &(f32, Vec2)| least.min(top + tilt.dot(local));
            let rise = facets.iter().fold(dome, lower);
            let paint = Paint {
                color: self.color * (0.7 + 0.45 * rise),
                height: self.base + thickness * rise,
                roughness,
            };
            Some((inset, paint))
        });
    }
}

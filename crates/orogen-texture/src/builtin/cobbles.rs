//! Rows of worn setts, with sand and moss in their joints.

use glam::{Vec2, Vec3};

use super::canvas::{Canvas, Paint, SIDE, unturned};
use super::dice::Dice;
use super::fractal::Fractal;
use super::{BuiltIn, rgb};
use crate::noise::smoothstep;

pub(crate) const COBBLES: BuiltIn = BuiltIn {
    name: "cobbles",
    color: [128, 122, 114],
    variation: 0.3,
    size: 3.0,
    is_regular: true,
    relief: 0.8,
    cavity: 0.55,
    paint,
};

const ROWS: usize = 20;
const SETTS_A_ROW: usize = 15;
/// The width over which a sett's top falls to its joint.
const SHOULDER: f32 = 6.0;

fn paint(dice: &mut Dice) -> Canvas {
    let damp = Fractal::new(dice, [7, 7], 4, 0.7);
    let chipping = Fractal::new(dice, [36, 36], 3, 0.7);
    let sway = Fractal::new(dice, [5, 3], 1, 1.0);
    let grain = Fractal::grain(dice);
    let (sand, moss) = (rgb([112, 100, 82]), rgb([78, 90, 52]));
    let mut canvas = Canvas::from_fn(|at| Paint {
        color: sand.lerp(moss, smoothstep(0.2, 1.6, damp.at(at)))
            * (1.0 + 0.2 * grain.opposite(at)),
        height: 1.4 + 0.5 * damp.opposite(at) + 0.25 * grain.at(at),
        roughness: 0.95,
    });

    let colors = [
        [116, 116, 118],
        [132, 130, 128],
        [142, 130, 116],
        [138, 134, 124],
        [158, 152, 142],
    ];
    let colors = colors.map(rgb);
    for (y, depth) in spans(dice, ROWS, 0.12) {
        for (x, length) in spans(dice, SETTS_A_ROW, 0.35) {
            let centre = Vec2::new(x, y);
            let sett = Sett {
                centre: centre + dice.offset(0.7) + 1.6 * sway.near(centre) * Vec2::Y,
                half: 0.5 * Vec2::new(length, depth) - dice.between(0.3, 1.2),
                color: dice.color(&colors, 0.12),
            };
            sett.stamp(&mut canvas, dice, &chipping);
        }
    }
    canvas.retouch(|at, paint| {
        let mottle = 0.08 * chipping.opposite(at) - 0.1 * damp.at(at);
        paint.color *= 1.0 + mottle + 0.07 * grain.at(at);
        paint.height += 0.35 * chipping.opposite(at) + 0.06 * grain.opposite(at);
    });
    canvas
}

/// The middles and lengths of `count` pieces that fill a side, and differ by the share `spread`.
fn spans(dice: &mut Dice, count: usize, spread: f32) -> Vec<(f32, f32)> {
    let shares: Vec<f32> = (0..count).map(|_| 1.0 + dice.around(spread)).collect();
    let per_share = SIDE as f32 / shares.iter().sum::<f32>();
    let mut end = dice.point().x;
    let span = |share: f32| {
        let length = share * per_share;
        end += length;
        (end - 0.5 * length, length)
    };
    shares.into_iter().map(span).collect()
}

struct Sett {
    centre: Vec2,
    half: Vec2,
    color: Vec3,
}

impl Sett {
    /// A box with round corners, a little askew.
    fn stamp(&self, canvas: &mut Canvas, dice: &mut Dice, chipping: &Fractal) {
        let heading = Vec2::new(1.0, dice.around(0.06)).normalize();
        let corners = [(); 4].map(|()| dice.between(3.5, 9.0));
        let (top, tilt) = (dice.between(5.0, 7.0), dice.offset(0.08));
        let roughness = dice.between(0.55, 0.75);
        canvas.stamp(self.centre, self.half + 3.0, |offset| {
            let local = unturned(offset, heading);
            let corner = corners[local.cmpgt(Vec2::ZERO).bitmask() as usize];
            let beyond = local.abs() - self.half + corner;
            let outside = beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0);
            let inset = corner - outside + 0.55 * chipping.near(self.centre + offset);
            let fall = 1.0 - (inset / SHOULDER).clamp(0.0, 1.0);
            let crown = 1.0 - 0.2 * (local / self.half).length_squared();
            let rise = crown * (1.0 - fall * fall * fall);
            let paint = Paint {
                color: self.color * (0.72 + 0.36 * rise),
                height: top * rise + tilt.dot(local),
                roughness: roughness + 0.2 * fall,
            };
            Some((inset, paint))
        });
    }
}

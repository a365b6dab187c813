//! Chippings in tar, worn bare in patches, with a few hairline cracks.

use glam::Vec2;

use super::canvas::{Canvas, Paint};
use super::cells::Cells;
use super::dice::Dice;
use super::fractal::Fractal;
use super::{BuiltIn, rgb};
use crate::noise::smoothstep;

pub(crate) const ASPHALT: BuiltIn = BuiltIn {
    name: "asphalt",
    color: [84, 83, 84],
    variation: 0.2,
    size: 2.0,
    is_regular: false,
    relief: 0.5,
    cavity: 0.7,
    paint,
};

const CHIPPINGS: usize = 42000;

fn paint(dice: &mut Dice) -> Canvas {
    let wear = Fractal::new(dice, [5, 5], 6, 0.75);
    let warp = Fractal::new(dice, [12, 12], 5, 0.58);
    let age = Fractal::new(dice, [4, 4], 2, 0.5);
    let grain = Fractal::grain(dice);
    let tar = rgb([72, 72, 75]);
    let mut canvas = Canvas::from_fn(|at| Paint {
        color: tar * (1.0 + 0.16 * grain.at(at)),
        height: 0.2 * grain.opposite(at),
        roughness: 0.8,
    });

    let colors = [[92, 92, 96], [118, 116, 112], [156, 150, 140]].map(rgb);
    for _ in 0..CHIPPINGS {
        let (centre, radius) = (dice.point(), dice.skewed(0.6, 1.9));
        let color = tar.lerp(dice.color(&colors, 0.2), dice.skewed(0.2, 1.0));
        canvas.stamp(centre, Vec2::splat(radius), |offset| {
            let inset = radius - offset.length_squared().sqrt();
            let paint = Paint {
                color,
                height: 0.5 + inset.min(0.6),
                roughness: 0.9,
            };
            Some((inset, paint))
        });
    }

    let slabs = Cells::new(dice, [4, 4], |_| ());
    canvas.retouch(|at, paint| {
        paint.color *= 1.0 + 0.06 * wear.at(at);
        let openness = smoothstep(0.4, 1.4, age.at(at));
        if openness > 0.0 {
            let inset = slabs.at(at.as_vec2() + 6.0 * warp.offset(at)).inset;
            let crack = openness * smoothstep(0.011, 0.002, inset);
            paint.color *= 1.0 - 0.45 * crack;
            paint.height -= 1.2 * crack;
        }
    });
    canvas
}

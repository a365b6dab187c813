//! Stones of all sizes, heaped on grit.

use super::canvas::{Canvas, Paint};
use super::dice::Dice;
use super::fractal::Fractal;
use super::stone::Stone;
use super::{BuiltIn, rgb};

pub(crate) const GRAVEL: BuiltIn = BuiltIn {
    name: "gravel",
    color: [138, 131, 120],
    variation: 0.3,
    size: 2.0,
    is_regular: false,
    relief: 0.6,
    cavity: 0.8,
    paint,
};

/// Each grade's count, its least and greatest radius, and the most that it lies above the grit.
const GRADES: [(usize, f32, f32, f32); 3] = [
    (9000, 1.8, 3.5, 1.5),
    (4200, 3.8, 7.5, 3.5),
    (260, 7.0, 15.0, 3.0),
];

fn paint(dice: &mut Dice) -> Canvas {
    let coarseness = Fractal::new(dice, [6, 6], 3, 0.7);
    let mottle = Fractal::new(dice, [100, 100], 2, 0.9);
    let grain = Fractal::grain(dice);
    let grit = rgb([130, 118, 102]);
    let mut canvas = Canvas::from_fn(|at| Paint {
        color: grit * (1.0 + 0.2 * grain.opposite(at)),
        height: 0.3 * mottle.opposite(at),
        roughness: 0.95,
    });

    let colors = [
        [108, 108, 110],
        [140, 138, 134],
        [150, 136, 116],
        [156, 150, 140],
        [184, 178, 166],
    ];
    let colors = colors.map(rgb);
    for (count, least, greatest, heap) in GRADES {
        for _ in 0..count {
            let centre = dice.point();
            let coarseness = coarseness.near(centre);
            if least > 3.0 && coarseness < dice.between(-3.0, 0.5) {
                continue;
            }
            let stone = Stone {
                centre,
                radius: dice.skewed(least, greatest),
                base: dice.between(0.0, heap),
                color: dice.color(&colors, 0.2) * (1.0 + 0.01 * coarseness),
            };
            stone.stamp(&mut canvas, dice);
        }
    }
    canvas.retouch(|at, paint| {
        paint.color *= 1.0 + 0.07 * mottle.at(at) + 0.05 * grain.at(at);
        paint.height += 0.15 * mottle.at(at);
    });
    canvas
}

//! Packed earth with crumbs, dry cracks and half-buried stones.

use super::canvas::{Canvas, Paint};
use super::cells::Cells;
use super::dice::Dice;
use super::fractal::Fractal;
use super::stone::Stone;
use super::{BuiltIn, rgb};
use crate::noise::smoothstep;

pub(crate) const DIRT: BuiltIn = BuiltIn {
    name: "dirt",
    color: [132, 112, 86],
    variation: 0.5,
    size: 2.0,
    is_regular: false,
    relief: 0.8,
    cavity: 0.9,
    paint,
};

const CRUMBS: usize = 16000;
const STONES: usize = 1100;

fn paint(dice: &mut Dice) -> Canvas {
    let lumps = Fractal::new(dice, [9, 9], 6, 0.68);
    let damp = Fractal::new(dice, [4, 4], 7, 0.9);
    let looseness = Fractal::new(dice, [7, 7], 3, 0.7);
    let warp = Fractal::new(dice, [30, 30], 3, 0.6);
    let grain = Fractal::grain(dice);
    let plates = Cells::new(dice, [15, 15], |_| ());
    let (dust, loam) = (rgb([152, 128, 98]), rgb([120, 96, 70]));
    let mut canvas = Canvas::from_fn(|at| {
        let crust = smoothstep(-0.3, -1.3, looseness.at(at));
        let mut crack = 0.0;
        if crust > 0.0 {
            let inset = plates.at(at.as_vec2() + 2.5 * warp.offset(at)).inset;
            crack = crust * smoothstep(0.035, 0.0, inset);
        }
        let dampness = smoothstep(-2.2, 2.2, damp.at(at) - 0.5 * lumps.at(at));
        Paint {
            color: dust.lerp(loam, dampness) * (1.0 + 0.07 * grain.at(at) - 0.25 * crack),
            height: 2.0 * lumps.at(at) + 0.1 * (2.0 - crust) * grain.opposite(at) - 1.2 * crack,
            roughness: 0.97 - 0.1 * dampness,
        }
    });

    let earths = [loam, dust, rgb([164, 142, 112])];
    let greys = [[112, 100, 88], [150, 134, 112], [172, 162, 146]].map(rgb);
    for (count, colors, largest) in [(CRUMBS, earths, 3.4), (STONES, greys, 8.0)] {
        for _ in 0..count {
            let centre = dice.point();
            if looseness.near(centre) < dice.around(1.8) {
                continue;
            }
            let radius = dice.skewed(0.9, largest) * dice.between(0.8, 1.2);
            let stone = Stone {
                centre,
                radius,
                base: canvas.height(centre) - radius * dice.between(0.0, 0.35),
                color: dice.color(&colors, 0.15),
            };
            stone.stamp(&mut canvas, dice);
        }
    }
    canvas
}

//! Soft drifts, with low ledges where the wind has cut into their crust.

use super::canvas::{Canvas, Paint};
use super::dice::Dice;
use super::fractal::Fractal;
use super::{BuiltIn, rgb};
use crate::noise::smoothstep;

pub(crate) const SNOW: BuiltIn = BuiltIn {
    name: "snow",
    color: [234, 238, 244],
    variation: 0.08,
    size: 4.0,
    is_regular: false,
    relief: 1.0,
    cavity: 0.1,
    paint,
};

fn paint(dice: &mut Dice) -> Canvas {
    let drifts = Fractal::new(dice, [3, 4], 4, 0.42);
    let crust = Fractal::new(dice, [6, 15], 5, 0.48);
    let exposure = Fractal::new(dice, [5, 5], 2, 0.5);
    let crumbs = Fractal::new(dice, [70, 80], 3, 0.8);
    let grain = Fractal::grain(dice);
    let (fresh, packed) = (rgb([240, 242, 246]), rgb([224, 231, 241]));
    Canvas::from_fn(|at| {
        let wind = smoothstep(-1.2, 1.0, exposure.at(at));
        let ledge = |level: f32| smoothstep(level - 0.25, level + 0.1, crust.at(at));
        let ledges = wind * (ledge(-0.9) + ledge(0.0) + ledge(0.9) - 1.5);
        let iciness = smoothstep(2.0, -2.0, ledges + 0.5 * drifts.at(at));
        let fine = 0.14 * crumbs.at(at) + 0.05 * grain.opposite(at);
        let glints = grain.at(at) > 1.7;
        Paint {
            color: fresh.lerp(packed, iciness) * (1.0 + 0.015 * grain.at(at)),
            height: 4.0 * drifts.at(at) + 0.6 * crust.at(at) + 0.8 * ledges + fine,
            roughness: if glints { 0.3 } else { 0.8 - 0.25 * iciness },
        }
    })
}

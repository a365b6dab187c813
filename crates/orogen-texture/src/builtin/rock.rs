//! Bedded rock: blocks, slabs and chips, each a tilted plane, under stains and lichen.

use glam::{Vec2, Vec3};

use super::canvas::{Canvas, Paint};
use super::cells::{Cell, Cells};
use super::dice::Dice;
use super::fractal::Fractal;
use super::{BuiltIn, rgb};
use crate::noise::smoothstep;

pub(crate) const ROCK: BuiltIn = BuiltIn {
    name: "rock",
    color: [126, 120, 112],
    variation: 0.4,
    size: 5.0,
    is_regular: false,
    relief: 0.9,
    cavity: 0.7,
    paint,
};

/// The face that a break has left.
#[derive(Clone, Copy)]
struct Facet {
    /// These two are from -1 to 1.
    level: f32,
    tone: f32,
    tilt: Vec2,
    /// Where the finer breaks start within it, so that they end at its edges.
    shift: Vec2,
}

fn paint(dice: &mut Dice) -> Canvas {
    let warp = Fractal::new(dice, [5, 5], 6, 0.47);
    let weathering = Fractal::new(dice, [14, 18], 5, 0.66);
    let beds = Fractal::new(dice, [4, 40], 4, 0.75);
    let streaks = Fractal::new(dice, [26, 4], 4, 0.7);
    let stains = Fractal::new(dice, [5, 6], 6, 0.72);
    let spots = Fractal::new(dice, [44, 44], 3, 0.7);
    let grain = Fractal::grain(dice);
    let [blocks, slabs, chips] =
        [[4, 6], [9, 19], [27, 40]].map(|count| Cells::new(dice, count, facet));
    let [grey, ochre, lichen] = [[128, 126, 124], [146, 128, 104], [170, 172, 150]].map(rgb);

    Canvas::from_fn(|at| {
        let point = at.as_vec2() + 6.0 * warp.offset(at);
        let block = blocks.at(point);
        let slab = slabs.at(point + block.value.shift);
        let chip = chips.at(point + slab.value.shift);
        let bed = beds.near(point + block.value.shift);
        let shatter = smoothstep(-1.0, 1.2, stains.opposite(at));

        let openness = smoothstep(-0.7, 1.2, weathering.opposite(at) + block.value.tone);
        let joint = openness * smoothstep(0.02, 0.0, block.inset);
        let crack = shatter * openness * smoothstep(0.04, 0.0, slab.inset);
        let breaks = 13.0 * height(&block) + 4.5 * height(&slab) + 1.5 * shatter * height(&chip);
        let wear = 0.9 * weathering.at(at) + 0.4 * bed + 0.1 * grain.opposite(at);

        let rust = smoothstep(-0.6, 2.0, stains.at(at) + 0.6 * slab.value.level);
        let tones = 0.09 * block.value.tone + 0.09 * slab.value.tone + 0.06 * chip.value.tone;
        let marks = 0.06 * bed + 0.06 * streaks.at(at) + 0.07 * weathering.at(at);
        let light = (1.0 + tones + marks + 0.06 * grain.at(at)) * (1.0 - 0.5 * joint.max(crack));
        let growth = smoothstep(1.7, 2.2, spots.at(at) - 0.55 * stains.at(at));
        Paint {
            color: Vec3::lerp(grey.lerp(ochre, 0.7 * rust), lichen, 0.6 * growth) * light,
            height: breaks + wear - 3.0 * joint - 1.2 * crack,
            roughness: 0.8 + 0.15 * growth,
        }
    })
}

fn facet(dice: &mut Dice) -> Facet {
    Facet {
        level: dice.around(1.0),
        tone: dice.around(1.0),
        tilt: dice.offset(1.0) * Vec2::new(2.2, 1.5),
        shift: dice.point(),
    }
}

/// Its plane, bevelled towards its edge.
fn height(cell: &Cell<Facet>) -> f32 {
    let plane = 0.5 * cell.value.level + cell.value.tilt.dot(cell.offset);
    let bevel = (cell.inset / 0.09).min(1.0);
    (0.3 + 0.7 * bevel) * plane + 0.15 * bevel
}

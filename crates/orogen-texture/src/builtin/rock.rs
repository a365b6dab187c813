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
    variation: 0.35,
    size: 5.0,
    is_regular: false,
    relief: 1.0,
    cavity: 0.55,
    paint,
};

/// The face that a break has left.
#[derive(Clone, Copy)]
struct Facet {
    /// These two are from -1 to 1.
    level: f32,
    tone: f32,
    tilt: Vec2,
    /// The share of a cell over which it comes to meet its neighbours.
    bevel: f32,
    /// Where the finer breaks start within it, so that they end at its edges.
    shift: Vec2,
}

fn paint(dice: &mut Dice) -> Canvas {
    let warp = Fractal::new(dice, [4, 4], 7, 0.56);
    let weathering = Fractal::new(dice, [4, 5], 7, 0.58);
    let beds = Fractal::new(dice, [5, 36], 4, 0.8);
    let streaks = Fractal::new(dice, [15, 3], 5, 0.72);
    let stains = Fractal::new(dice, [4, 5], 7, 0.75);
    let spots = Fractal::new(dice, [70, 70], 3, 0.8);
    let grain = Fractal::grain(dice);
    let counts = [[4, 7], [10, 20], [29, 43]];
    let [blocks, slabs, chips] = counts.map(|count| Cells::new(dice, count, facet));
    let [grey, ochre, lichen] = [[128, 126, 123], [142, 128, 108], [166, 167, 150]].map(rgb);

    Canvas::from_fn(|at| {
        let point = at.as_vec2() + 7.0 * warp.offset(at);
        let block = blocks.at(point);
        let slab = slabs.at(point + block.value.shift);
        let chip = chips.at(point + slab.value.shift);
        let bed = beds.near(point + block.value.shift);
        let shatter = smoothstep(-1.2, 1.2, stains.opposite(at));

        let openness = smoothstep(-0.5, 1.5, streaks.opposite(at));
        let joint = openness * smoothstep(0.018, 0.0, block.inset);
        let crack = shatter * openness * smoothstep(0.03, 0.0, slab.inset);
        let chipped = height(&chip, 0.7 + 1.1 * shatter, 0.0);
        let breaks = height(&block, 11.0, height(&slab, 2.0 + 3.5 * shatter, chipped));
        let wear = 4.0 * weathering.at(at) + 0.3 * bed + 0.16 * grain.opposite(at);

        let rust = smoothstep(-0.6, 2.0, stains.at(at) + 0.5 * slab.value.level);
        let tones = 0.1 * block.value.tone + 0.08 * slab.value.tone + 0.07 * chip.value.tone;
        let marks = 0.05 * bed + 0.09 * streaks.at(at) + 0.07 * spots.opposite(at);
        let light = (1.0 + tones + marks + 0.09 * grain.at(at)) * (1.0 - 0.5 * joint.max(crack));
        let growth = smoothstep(1.5, 2.2, spots.at(at) - 0.5 * stains.at(at));
        Paint {
            color: Vec3::lerp(grey.lerp(ochre, 0.7 * rust), lichen, 0.5 * growth) * light,
            height: breaks + wear - 2.0 * joint - 0.8 * crack,
            roughness: 0.8 + 0.15 * growth,
        }
    })
}

fn facet(dice: &mut Dice) -> Facet {
    Facet {
        level: dice.around(1.0),
        tone: dice.around(1.0),
        tilt: dice.offset(1.0) * Vec2::new(2.2, 1.5),
        bevel: dice.skewed(0.1, 0.45),
        shift: dice.point(),
    }
}

/// A facet's plane, times its `relief`, with the height of `finer` breaks on it. Both fall to 0 at
/// its edge, since a step would show the texels.
fn height(cell: &Cell<Facet>, relief: f32, finer: f32) -> f32 {
    let plane = 0.5 * cell.value.level + cell.value.tilt.dot(cell.offset);
    let inwards = |width: f32| (cell.inset / width).min(1.0);
    inwards(cell.value.bevel) * relief * plane + inwards(0.03) * finer
}

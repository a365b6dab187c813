//! Two trains of wind ripples, which fork where one gives way to the other.

use glam::{FloatExt, IVec2, Vec2};

use super::canvas::{Canvas, Paint, SIDE};
use super::dice::Dice;
use super::fractal::Fractal;
use super::stone::Stone;
use super::{BuiltIn, rgb};
use crate::noise::smoothstep;

pub(crate) const SAND: BuiltIn = BuiltIn {
    name: "sand",
    color: [204, 186, 148],
    variation: 0.2,
    size: 3.0,
    is_regular: false,
    relief: 1.0,
    cavity: 0.2,
    paint,
};

/// The crests of each train, along and down the canvas.
const TRAINS: [Vec2; 2] = [Vec2::new(7.0, 23.0), Vec2::new(10.0, 25.0)];
/// The share of a ripple that faces the wind.
const WINDWARD: f32 = 0.64;
const SHELLS: usize = 260;

fn paint(dice: &mut Dice) -> Canvas {
    let sway = Fractal::new(dice, [8, 6], 3, 0.4);
    let choice = Fractal::new(dice, [6, 8], 2, 0.5);
    let drift = Fractal::new(dice, [3, 4], 6, 0.62);
    let grain = Fractal::grain(dice);
    let ripple = |train: Vec2, at: IVec2| {
        let phase = 8.0 + train.dot(at.as_vec2()) / SIDE as f32 + 0.36 * sway.at(at);
        let share = phase - phase as u32 as f32;
        let rise = (share / WINDWARD).min((1.0 - share) / (1.0 - WINDWARD));
        rise.lerp(smoothstep(0.0, 1.0, rise), 0.6) - 0.5
    };
    let (pale, dark) = (rgb([216, 198, 158]), rgb([196, 172, 130]));
    let mut canvas = Canvas::from_fn(|at| {
        let [first, second] = TRAINS.map(|train| ripple(train, at));
        let strength = 0.2 + 0.8 * smoothstep(-1.6, 0.8, choice.opposite(at));
        let ripples = strength * first.lerp(second, smoothstep(-0.6, 0.6, choice.at(at)));
        let darkness = smoothstep(-2.5, 2.5, 0.5 * drift.opposite(at) - 1.6 * ripples);
        Paint {
            color: pale.lerp(dark, darkness) * (1.0 + 0.05 * grain.at(at)),
            height: 3.0 * ripples + 1.0 * drift.at(at) + 0.07 * grain.opposite(at),
            roughness: 0.9,
        }
    });

    let colors = [[140, 122, 100], [196, 176, 142], [236, 228, 208]].map(rgb);
    for _ in 0..SHELLS {
        let centre = dice.point();
        let stone = Stone {
            centre,
            radius: dice.skewed(0.6, 2.4),
            base: canvas.height(centre),
            color: dice.color(&colors, 0.1),
        };
        stone.stamp(&mut canvas, dice);
    }
    canvas
}

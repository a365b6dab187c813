//! A forest's floor: needles, leaves and twigs on dark mould, with some moss.

use glam::{Vec2, Vec3};

use super::canvas::{Canvas, Nib, Paint, reach, unturned};
use super::dice::Dice;
use super::fractal::Fractal;
use super::{BuiltIn, rgb};
use crate::noise::smoothstep;

pub(crate) const LITTER: BuiltIn = BuiltIn {
    name: "litter",
    color: [94, 80, 56],
    variation: 0.7,
    size: 2.0,
    is_regular: false,
    relief: 0.45,
    cavity: 0.7,
    paint,
};

const NEEDLES: usize = 5000;
const LEAVES: usize = 4200;
const TWIGS: usize = 46;

fn paint(dice: &mut Dice) -> Canvas {
    let depth = Fractal::new(dice, [8, 8], 4, 0.85);
    let mottle = Fractal::new(dice, [80, 80], 3, 0.9);
    let (mould, moss) = (rgb([68, 54, 40]), rgb([82, 90, 48]));
    let mut canvas = Canvas::from_fn(|at| {
        let growth = smoothstep(-0.6, -1.4, depth.at(at) + 0.3 * mottle.opposite(at));
        Paint {
            color: mould.lerp(moss, growth) * (1.0 + 0.2 * mottle.at(at)),
            height: 0.4 * mottle.at(at) + 2.0 * growth,
            roughness: 0.95,
        }
    });

    let needles = [[92, 66, 42], [142, 108, 66]].map(rgb);
    for _ in 0..NEEDLES {
        let paint = Paint {
            color: dice.color(&needles, 0.2),
            height: dice.skewed(1.0, 5.0),
            roughness: 0.8,
        };
        let nib = |at| Nib {
            at,
            radius: 0.4,
            paint,
        };
        let start = dice.point();
        let span = dice.between(7.0, 15.0) * dice.direction();
        canvas.stroke(nib(start), nib(start + span));
    }

    let leaves = [
        [92, 68, 46],
        [122, 88, 54],
        [138, 98, 56],
        [132, 110, 72],
        [166, 136, 84],
    ]
    .map(rgb);
    for _ in 0..LEAVES {
        let centre = dice.point();
        if depth.near(centre) > dice.between(-2.0, 0.6) {
            let freshness = dice.between(0.0, 1.0);
            let color = dice.color(&leaves, 0.15) * (0.6 + 0.5 * freshness);
            stamp_leaf(&mut canvas, dice, centre, 1.5 + 6.0 * freshness, color);
        }
    }
    for _ in 0..TWIGS {
        stroke_twig(&mut canvas, dice);
    }
    canvas.retouch(|at, paint| paint.color *= 1.0 + 0.09 * mottle.opposite(at));
    canvas
}

/// An oval with a point and a wavy edge, folded along its midrib.
fn stamp_leaf(canvas: &mut Canvas, dice: &mut Dice, centre: Vec2, height: f32, color: Vec3) {
    let heading = dice.direction();
    let length = dice.between(6.5, 12.5);
    let half = length * Vec2::new(1.0, dice.between(0.36, 0.6));
    let (tilt, fold, bend) = (dice.offset(0.25), dice.between(-0.3, 0.6), dice.around(1.5));
    let waviness = dice.skewed(0.0, 0.45);
    canvas.stamp(centre, reach(half + Vec2::Y, heading), |offset| {
        let local = unturned(offset, heading);
        let along = local.x / half.x;
        let across = local.y - bend * (along * along - 0.5);
        let width = half.y * (1.0 - along * along) * (1.0 - 0.3 * along);
        if across.abs() > width + 0.5 {
            return None;
        }
        // Side veins sweep towards the point, and the edge dips between them.
        let phase = 9.0 + 3.0 * along - 0.25 * across.abs();
        let between_veins = 1.0 - (2.0 * (phase - phase as u32 as f32) - 1.0).abs();
        let midrib = (1.0 - across.abs()).max(0.0);
        let side = if across * tilt.y > 0.0 { 1.06 } else { 0.94 };
        let paint = Paint {
            color: color * side * (1.05 + 0.3 * midrib - 0.15 * between_veins),
            height: height + tilt.dot(local) + fold * across.abs() + 0.3 * between_veins,
            roughness: 0.7,
        };
        Some((
            width * (1.0 - waviness * between_veins) - across.abs(),
            paint,
        ))
    });
}

fn stroke_twig(canvas: &mut Canvas, dice: &mut Dice) {
    let barks = [[70, 56, 44], [128, 112, 92]].map(rgb);
    let mut heading = dice.direction();
    let mut from = Nib {
        at: dice.point(),
        radius: dice.skewed(0.9, 2.2),
        paint: Paint {
            color: dice.color(&barks, 0.1),
            height: dice.between(6.0, 10.0),
            roughness: 0.9,
        },
    };
    for _ in 0..dice.between(3.0, 8.0) as u32 {
        heading = (heading + dice.offset(0.3)).normalize();
        let onwards = |span: Vec2, taper: f32| Nib {
            at: from.at + span,
            radius: taper * from.radius,
            ..from
        };
        let to = onwards(dice.between(8.0, 15.0) * heading, 0.92);
        canvas.stroke(from, to);
        if dice.chance(0.35) {
            let fork = heading + dice.around(1.2) * heading.perp();
            canvas.stroke(from, onwards(dice.between(6.0, 14.0) * fork, 0.4));
        }
        from = to;
    }
}

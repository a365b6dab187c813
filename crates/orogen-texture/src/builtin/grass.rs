//! Tufts of blades over thatch, with clover between them.

use glam::{Vec2, Vec3};

use super::canvas::{Canvas, Nib, Paint};
use super::dice::Dice;
use super::fractal::Fractal;
use super::{BuiltIn, rgb};
use crate::noise::smoothstep;

pub(crate) const GRASS: BuiltIn = BuiltIn {
    name: "grass",
    color: [96, 124, 62],
    variation: 1.0,
    size: 2.0,
    is_regular: false,
    relief: 0.22,
    cavity: 0.3,
    paint,
};

const STRAWS: usize = 1500;
const TUFTS: usize = 3600;
const BLADES_A_TUFT: usize = 6;
const CLOVERS: usize = 5000;

fn paint(dice: &mut Dice) -> Canvas {
    let lushness = Fractal::new(dice, [7, 7], 4, 0.8);
    let sheen = Fractal::new(dice, [5, 5], 4, 0.8);
    let comb = Fractal::new(dice, [9, 9], 2, 0.6);
    let thatch = Fractal::new(dice, [90, 90], 2, 1.0);
    let (moss, earth) = (rgb([70, 92, 44]), rgb([98, 94, 58]));
    let mut canvas = Canvas::from_fn(|at| Paint {
        color: earth.lerp(moss, smoothstep(-1.8, 0.2, lushness.at(at)))
            * (1.0 + 0.2 * thatch.at(at)),
        height: 0.4 * thatch.at(at),
        roughness: 0.95,
    });

    let straw = [[140, 132, 78], [176, 164, 106]].map(rgb);
    for _ in 0..STRAWS {
        let (root, heading) = (dice.point(), dice.direction());
        let blade = Blade {
            root,
            span: dice.between(8.0, 22.0) * heading,
            height: dice.skewed(1.0, 9.0),
            color: dice.color(&straw, 0.2),
        };
        blade.stroke(&mut canvas, dice);
    }

    let greens = [[88, 122, 58], [106, 138, 64], [126, 148, 72]].map(rgb);
    let dry = rgb([148, 154, 82]);
    for _ in 0..TUFTS {
        let centre = dice.point();
        let vigour = smoothstep(-2.0, 2.0, lushness.near(centre) + dice.around(0.9));
        let color = dice
            .color(&greens, 0.15)
            .lerp(dry, 0.7 * (1.0 - vigour) * (1.0 - vigour));
        let color = color * (1.0 + 0.11 * sheen.near(centre));
        let lean = 0.35 * comb.offset(centre.as_ivec2()) + dice.offset(0.9);
        for _ in 0..BLADES_A_TUFT {
            let heading = (dice.direction() + lean).normalize_or(Vec2::X);
            let length = (8.0 + 15.0 * vigour) * dice.between(0.6, 1.3);
            let blade = Blade {
                root: centre + dice.offset(3.0),
                span: length * heading,
                height: (3.0 + 7.0 * vigour) * dice.between(0.6, 1.2),
                color: color * dice.between(0.75, 1.25),
            };
            blade.stroke(&mut canvas, dice);
        }
    }

    let clover = [[80, 120, 60], [104, 140, 70]].map(rgb);
    for _ in 0..CLOVERS {
        let centre = dice.point();
        if lushness.opposite(centre.as_ivec2()) > dice.between(0.7, 2.2) {
            let color = dice.color(&clover, 0.15);
            stamp_clover(&mut canvas, dice, centre, color);
        }
    }
    canvas
}

struct Blade {
    root: Vec2,
    /// From its root to its tip.
    span: Vec2,
    /// That of its tip.
    height: f32,
    color: Vec3,
}

impl Blade {
    /// It bends once, and is darkest at its root.
    fn stroke(&self, canvas: &mut Canvas, dice: &mut Dice) {
        let width = dice.between(0.35, 0.65);
        let nib = |offset: Vec2, taper: f32, rise: f32, light: f32| Nib {
            at: self.root + offset,
            radius: taper * width,
            paint: Paint {
                color: light * self.color,
                height: rise * self.height,
                roughness: 0.75,
            },
        };
        let bend = 0.55 * self.span + dice.around(0.08) * self.span.perp();
        let knee = nib(bend, 1.0, 0.8, 1.0);
        canvas.stroke(nib(Vec2::ZERO, 0.9, 0.25, 0.6), knee);
        canvas.stroke(knee, nib(self.span, 0.0, 1.0, 1.4));
    }
}

fn stamp_clover(canvas: &mut Canvas, dice: &mut Dice, centre: Vec2, color: Vec3) {
    const THIRD_OF_A_TURN: Vec2 = Vec2::new(-0.5, 0.866);
    let radius = dice.between(1.4, 2.2);
    let height = dice.between(6.0, 10.0);
    let mut outward = dice.direction();
    for _ in 0..3 {
        outward = THIRD_OF_A_TURN.rotate(outward);
        let color = color * dice.between(0.85, 1.15);
        canvas.stamp(
            centre + 1.1 * radius * outward,
            Vec2::splat(radius),
            |offset| {
                let paint = Paint {
                    color,
                    height: height + 0.4 * offset.dot(outward),
                    roughness: 0.7,
                };
                Some((radius - offset.length(), paint))
            },
        );
    }
}

//! The point density of an iterated function system, by the chaos game.

use glam::{Affine2, UVec2, Vec2};
use orogen_core::{Heights, Window};
use orogen_validate::{Place, Validator};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{Random, relief, unit};

const POINTS: usize = 400_000;
/// Points dropped while the game finds its way to the attractor.
const SETTLING: usize = 200;
/// The share of the grid that is left clear on each side.
const MARGIN: f32 = 0.1;

/// Mountains that repeat themselves at every scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ifs {
    /// The smaller copies of itself that the pattern is made of.
    pub maps: Vec<IfsMap>,
    /// The highest point, in metres.
    pub height: f32,
}

/// One copy: scaled, then turned, then shifted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IfsMap {
    /// The factors along X and Z, between -1 and 1.
    pub scale: (f32, f32),
    /// Degrees from +X towards +Z.
    #[serde(default)]
    pub turn: f32,
    /// The shift, in any unit: the pattern is stretched over the terrain.
    #[serde(default)]
    pub shift: (f32, f32),
}

impl Ifs {
    /// Checks every value.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.metres(&at.field("height"), self.height);
        validator.require(
            (2..=64).contains(&self.maps.len()),
            &at.field("maps"),
            "`Ifs` takes 2 to 64 maps",
            "write each as `(scale: (0.5, 0.5), turn: 30, shift: (1, 0))`",
        );
        validator.each(&at.field("maps"), &self.maps, |validator, at, map| {
            validator.each(
                &at.field("scale"),
                <[f32; 2]>::from(map.scale),
                |validator, at, factor| validator.within(at, factor, -0.99..=0.99),
            );
            validator.angle(&at.field("turn"), map.turn);
            validator.point(&at.field("shift"), map.shift);
        });
    }

    /// A control grid of so many points.
    pub fn heights(&self, seed: u64, points: UVec2) -> Heights {
        let mut total = 0.0;
        let odds = |map: &IfsMap| {
            total += (map.scale.0 * map.scale.1).abs().max(0.01);
            (
                total,
                Affine2::from_scale_angle_translation(
                    map.scale.into(),
                    map.turn.to_radians(),
                    map.shift.into(),
                ),
            )
        };
        let maps: Vec<(f32, Affine2)> = self.maps.iter().map(odds).collect();
        let mut rng = Random::new(seed, "ifs").at(0, 0);
        let game = std::iter::successors(Some(Vec2::ZERO), |&at| {
            let draw = total * unit(rng.next_u32());
            maps.iter()
                .find(|&&(sum, _)| draw <= sum)
                .map(|(_, map)| map.transform_point2(at))
        });
        let visited: Vec<Vec2> = game.skip(SETTLING).take(POINTS).collect();
        let (low, high) = visited
            .iter()
            .fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), &at| {
                (low.min(at), high.max(at))
            });

        let whole = Window::whole(points);
        let mut density = Heights::filled(whole, 0.0);
        let (centre, span) = (low.midpoint(high), (high - low).max(Vec2::splat(1e-6)));
        for at in visited {
            let share = 0.5 + (1.0 - 2.0 * MARGIN) * (at - centre) / span;
            density.values_mut()
                [whole.index((share * points.as_vec2()).as_uvec2().min(points - 1))] += 1.0;
        }
        density
            .values_mut()
            .iter_mut()
            .for_each(|count| *count = count.sqrt());
        relief::raise(&density, self.height)
    }
}

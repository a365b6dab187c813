//! The point density of an iterated function system, by the chaos game.

use std::iter;

use glam::{Affine2, UVec2, Vec2};
use orogen_core::{Heights, Rect, Window};
use orogen_schema::{Describe, FARTHEST};
use orogen_validate::{Place, Validator};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::random::{Random, unit};
use crate::relief;

/// Points of the attractor that are counted.
const POINTS: usize = 400_000;
/// Points dropped while the game finds its way to the attractor.
const SETTLING: usize = 200;
/// The share of the grid that is left clear on each side.
const MARGIN: f32 = 0.1;
/// A map is chosen by its area, but no less often than one of this area.
const LEAST_AREA: f32 = 0.01;

/// Mountains that repeat themselves at every scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Ifs {
    /// The smaller copies of itself that the pattern is made of.
    #[schema(fewest(2))]
    pub maps: Vec<IfsMap>,
    /// The height of the highest point.
    #[schema(offset())]
    pub height: f32,
}

/// One copy: scaled, then turned, then shifted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct IfsMap {
    /// The factors along X and Z.
    #[schema(within(-0.99..=0.99), sides(), example(&[0.6, 0.6]))]
    pub scale: (f32, f32),
    /// Degrees from +X towards +Z.
    #[serde(default)]
    #[schema(angle())]
    pub turn: f32,
    /// The shift, in any unit: the pattern is stretched over the terrain.
    #[serde(default)]
    #[schema(within(-FARTHEST..=FARTHEST), sides())]
    pub shift: (f32, f32),
}

impl Ifs {
    /// Checks every value.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.require(
            (2..=64).contains(&self.maps.len()),
            &at.field("maps"),
            "`Ifs` takes 2 to 64 maps",
            "write each as `(scale: (0.5, 0.5), turn: 30, shift: (1, 0))`",
        );
    }

    /// A control grid of so many points.
    pub fn heights(&self, seed: u64, points: UVec2) -> Heights {
        let mut density = count_per_cell(&self.attractor(seed), points);
        for count in density.values_mut() {
            *count = count.sqrt();
        }
        relief::raise(&density, self.height)
    }

    /// The points that one point visits as it is put through one random map after another.
    fn attractor(&self, seed: u64) -> Vec<Vec2> {
        let sampler = WeightedSampler::new(&self.maps);
        let mut rng = Random::new(seed, "ifs").at(0, 0);
        let visits = iter::successors(Some(Vec2::ZERO), |&at| {
            let map = sampler.draw(&mut rng)?;
            Some(map.transform_point2(at))
        });
        visits.skip(SETTLING).take(POINTS).collect()
    }
}

impl IfsMap {
    fn area(&self) -> f32 {
        (self.scale.0 * self.scale.1).abs()
    }

    fn transform(&self) -> Affine2 {
        let angle = self.turn.to_radians();
        Affine2::from_scale_angle_translation(self.scale.into(), angle, self.shift.into())
    }
}

/// Chooses among maps in proportion to their areas, which fills the attractor evenly.
struct WeightedSampler {
    /// Each map, after the sum of the areas up to and including its own.
    maps: Vec<(f32, Affine2)>,
    total_area: f32,
}

impl WeightedSampler {
    fn new(maps: &[IfsMap]) -> Self {
        let mut summed = Vec::new();
        let mut total_area = 0.0;
        for map in maps {
            total_area += map.area().max(LEAST_AREA);
            summed.push((total_area, map.transform()));
        }
        Self {
            maps: summed,
            total_area,
        }
    }

    fn draw(&self, rng: &mut impl Rng) -> Option<&Affine2> {
        let area = self.total_area * unit(rng.next_u32());
        let (_, map) = self.maps.iter().find(|&&(sum, _)| area <= sum)?;
        Some(map)
    }
}

/// Stretches `visits` over a grid of so many `cells`, less the margin, and counts them in each.
fn count_per_cell(visits: &[Vec2], cells: UVec2) -> Heights {
    let bounds = Rect::around(visits.iter().copied());
    let centre = bounds.min.midpoint(bounds.max);
    let span = (bounds.max - bounds.min).max(Vec2::splat(1e-6));
    let whole = Window::whole(cells);
    let mut counts = Heights::filled(whole, 0.0);
    for &at in visits {
        let share = 0.5 + (1.0 - 2.0 * MARGIN) * (at - centre) / span;
        let cell = (share * cells.as_vec2()).as_uvec2().min(cells - 1);
        counts.values_mut()[whole.index(cell)] += 1.0;
    }
    counts
}

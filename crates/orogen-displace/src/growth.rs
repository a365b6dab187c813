//! Branching ridges, by diffusion-limited aggregation: walkers stick to the first ridge they touch.

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Heights, Window};
use orogen_validate::{Place, Validator};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{Random, relief, unit};

const NEIGHBOURS: [[i32; 2]; 8] = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
];
/// Ridge cells for each cell of one quarter of the box that they may fill.
const COVER: f32 = 0.5;
const MOST_WALKERS: usize = 40_000;
/// Steps after which a walker is given up.
const LONGEST_WALK: usize = 4000;

/// A massif that grows out from the middle of the terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    /// The highest point, in metres.
    pub height: f32,
    /// How far the ridges reach, as a share of the way to the edge. The default is 0.85.
    #[serde(default = "default_reach")]
    pub reach: f32,
}

fn default_reach() -> f32 {
    0.85
}

impl Growth {
    /// Checks every value.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.metres(&at.field("height"), self.height);
        validator.within(&at.field("reach"), self.reach, 0.05..=1.0);
    }

    /// A control grid of so many points.
    pub fn heights(&self, seed: u64, points: UVec2) -> Heights {
        let (whole, centre) = (Window::whole(points), points / 2);
        let mut ridges = Heights::filled(whole, 0.0);
        ridges.values_mut()[whole.index(centre)] = 1.0;
        let limit = self.reach * centre.as_vec2();
        let (mut links, mut radius) = (Vec::new(), 0f32);
        let mut rng = Random::new(seed, "growth").at(0, 0);
        for _ in 0..whole.area().min(MOST_WALKERS) {
            if links.len() as f32 >= COVER * limit.element_product() {
                break;
            }
            let Some((cell, parent)) = walk(&ridges, centre.as_vec2(), radius, &mut rng) else {
                continue;
            };
            let offset = cell.as_vec2() - centre.as_vec2();
            if (offset / (limit + 1.5)).length() <= 1.0 {
                ridges.values_mut()[whole.index(cell)] = 1.0;
                links.push([cell, parent].map(|at| whole.index(at)));
                radius = radius.max(offset.length());
            }
        }
        // A ridge is higher the longer the branch that hangs from it.
        let lengths = ridges.values_mut();
        links
            .iter()
            .rev()
            .for_each(|&[cell, parent]| lengths[parent] = lengths[parent].max(lengths[cell] + 1.0));
        lengths
            .iter_mut()
            .for_each(|length| *length = length.sqrt());
        relief::raise(&ridges, self.height)
    }
}

/// The cell where a walker sticks, and the ridge cell that it touches.
fn walk(ridges: &Heights, centre: Vec2, radius: f32, rng: &mut impl Rng) -> Option<(UVec2, UVec2)> {
    let mut heading = || Vec2::from_angle(std::f32::consts::TAU * unit(rng.next_u32()));
    let is_ridge = |&at: &UVec2| ridges.window().contains(at) && ridges.at(at) > 0.0;
    let mut at = (radius + 3.0) * heading();
    for _ in 0..LONGEST_WALK {
        let cell = (centre + at).round().as_ivec2().as_uvec2();
        let mut around = NEIGHBOURS
            .iter()
            .map(|&step| cell.wrapping_add_signed(IVec2::from(step)));
        if let Some(parent) = around.find(is_ridge) {
            return (ridges.window().contains(cell) && !is_ridge(&cell)).then_some((cell, parent));
        }
        // Out in the open it can stride.
        at += (at.length() - radius - 2.0).max(1.0) * heading();
        if at.length() > 3.0 * radius + 20.0 {
            at = (radius + 3.0) * heading();
        }
    }
    None
}

//! Branching ridges, by diffusion-limited aggregation: walkers stick to the first ridge they touch.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Heights, Window};
use orogen_schema::Describe;
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::random::{Random, unit};
use crate::relief;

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    /// The height of the highest point.
    #[schema(offset())]
    pub height: f32,
    /// How far the ridges reach, as a share of the way to the edge.
    #[serde(default = "default_reach")]
    #[schema(within(0.05..=1.0))]
    pub reach: f32,
}

fn default_reach() -> f32 {
    0.85
}

impl Growth {
    /// A control grid of so many points.
    pub fn heights(&self, seed: u64, points: UVec2) -> Heights {
        let ridges = self.grow(seed, points);
        relief::raise(&ridges.into_crests(), self.height)
    }

    fn grow(&self, seed: u64, points: UVec2) -> RidgeTree {
        let mut ridges = RidgeTree::new(points);
        let half_box = self.reach * ridges.centre;
        let enough_cells = COVER * half_box.element_product();
        let mut rng = Random::new(seed, "growth").at(0, 0);
        for _ in 0..Window::whole(points).area().min(MOST_WALKERS) {
            if ridges.links.len() as f32 >= enough_cells {
                break;
            }
            let Some(link) = ridges.walk(&mut rng) else {
                continue;
            };
            let from_centre = link.cell.as_vec2() - ridges.centre;
            let is_within_reach = (from_centre / (half_box + 1.5)).length() <= 1.0;
            if is_within_reach {
                ridges.add(link);
            }
        }
        ridges
    }
}

/// A tree of cells, rooted in the middle of a grid.
struct RidgeTree {
    /// 1 on a ridge, and 0 elsewhere.
    cells: Heights,
    centre: Vec2,
    /// The distance from the centre to the farthest ridge, in cells.
    radius: f32,
    /// Every cell but the root, in the order that they stuck.
    links: Vec<Attachment>,
}

/// The cell where a walker stuck, and the ridge cell that it touched.
#[derive(Clone, Copy)]
struct Attachment {
    cell: UVec2,
    parent: UVec2,
}

impl RidgeTree {
    fn new(points: UVec2) -> Self {
        let root = points / 2;
        let mut ridges = Self {
            cells: Heights::filled(Window::whole(points), 0.0),
            centre: root.as_vec2(),
            radius: 0.0,
            links: Vec::new(),
        };
        ridges.mark(root);
        ridges
    }

    fn add(&mut self, link: Attachment) {
        self.mark(link.cell);
        self.links.push(link);
        let from_centre = link.cell.as_vec2() - self.centre;
        self.radius = self.radius.max(from_centre.length());
    }

    fn mark(&mut self, cell: UVec2) {
        let index = self.cells.window().index(cell);
        self.cells.values_mut()[index] = 1.0;
    }

    fn is_ridge(&self, cell: UVec2) -> bool {
        self.cells.window().contains(cell) && self.cells.at(cell) > 0.0
    }

    /// Follows one walker. It is lost if it walks too long, or stops on a ridge or off the grid.
    fn walk(&self, rng: &mut impl Rng) -> Option<Attachment> {
        let start_radius = self.radius + 3.0;
        let stray_radius = 3.0 * self.radius + 20.0;
        let mut from_centre = start_radius * heading(rng);
        for _ in 0..LONGEST_WALK {
            // A negative coordinate wraps to a large one, which is off the grid as well.
            let cell = (self.centre + from_centre).round().as_ivec2().as_uvec2();
            if let Some(parent) = self.ridge_beside(cell) {
                let is_free = self.cells.window().contains(cell) && !self.is_ridge(cell);
                return is_free.then_some(Attachment { cell, parent });
            }
            // Out in the open it can stride.
            let stride = (from_centre.length() - self.radius - 2.0).max(1.0);
            from_centre += stride * heading(rng);
            if from_centre.length() > stray_radius {
                from_centre = start_radius * heading(rng);
            }
        }
        None
    }

    fn ridge_beside(&self, cell: UVec2) -> Option<UVec2> {
        NEIGHBOURS
            .iter()
            .map(|&step| cell.wrapping_add_signed(IVec2::from(step)))
            .find(|&neighbour| self.is_ridge(neighbour))
    }

    /// The height of each ridge cell: the square root of the longest branch that hangs from it.
    fn into_crests(mut self) -> Heights {
        let whole = self.cells.window();
        let lengths = self.cells.values_mut();
        for link in self.links.iter().rev() {
            let through_cell = lengths[whole.index(link.cell)] + 1.0;
            let longest = &mut lengths[whole.index(link.parent)];
            *longest = longest.max(through_cell);
        }
        for length in lengths {
            *length = length.sqrt();
        }
        self.cells
    }
}

/// A random direction.
fn heading(rng: &mut impl Rng) -> Vec2 {
    Vec2::from_angle(TAU * unit(rng.next_u32()))
}

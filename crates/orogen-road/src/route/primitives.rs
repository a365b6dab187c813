//! The moves of a search, and the area of each leg.

use std::f32::consts::{FRAC_PI_3, FRAC_PI_4, TAU};

use glam::Vec2;
use orogen_core::Rect;

use super::arc::ArcMove;
use super::params::RouteParams;

/// The share of the steepest grade that a search uses. The rest is for easing and fairing.
const GRADE_USED: f32 = 0.9;
/// How much wider than they must be its bends are, so that they can be faired.
const BEND_ALLOWANCE: f32 = 1.1;
/// The cells that the area of one leg has at most, at the first try.
const MOST_CELLS: f32 = 30_000.0;
/// The turns of the moves, as shares of the sharpest.
const TURNS: [f32; 7] = [0.0, 0.125, -0.125, 0.4, -0.4, 1.0, -1.0];

/// How a search advances.
pub(super) struct MotionPrimitives {
    /// The metres of one move.
    pub(super) step: f32,
    /// Of the tightest bend.
    pub(super) radius: f32,
    /// The steepest rise for each metre.
    pub(super) grade: f32,
    pub(super) moves: [ArcMove; TURNS.len()],
    /// The number of headings that it tells apart.
    pub(super) headings: usize,
}

impl MotionPrimitives {
    /// The moves for legs with these areas.
    pub(super) fn new(params: &RouteParams, areas: &[Rect]) -> Self {
        let radius = BEND_ALLOWANCE * params.min_radius.max(0.75 * params.width);
        let mut step = (FRAC_PI_4 * radius).min((radius / 5.0).max(24.0));
        for area in areas {
            let extent = area.max - area.min;
            step = step.min(extent.max_element() / 16.0);
        }
        for area in areas {
            let extent = area.max - area.min;
            step = step.max((extent.element_product() / MOST_CELLS).sqrt());
            step = step.max(extent.max_element() / 2048.0);
        }
        let sharpest = (step / radius).min(FRAC_PI_3);
        Self {
            step,
            radius,
            grade: usable_grade(params),
            moves: TURNS.map(|share| ArcMove::new(step, share * sharpest)),
            headings: ((1.5 * TAU / sharpest) as usize).clamp(24, 64),
        }
    }
}

/// The ground that is searched between two waypoints whose heights differ by `rise`. `latitude` is
/// 1 at the first try.
pub(super) fn area(
    params: &RouteParams,
    ends: [Vec2; 2],
    rise: f32,
    latitude: f32,
    land: Rect,
) -> Rect {
    let ramp = rise.abs() / usable_grade(params);
    let distance = ends[0].distance(ends[1]);
    let turning = 8.0 * params.min_radius.max(params.width);
    let margin = (0.3 * distance.max(ramp.min(4.0 * distance))).max(turning);
    let inland = Rect {
        min: land.min + 2.0 * params.width,
        max: land.max - 2.0 * params.width,
    };
    let around = Rect::around(ends);
    let area = around.grown(latitude * margin).intersection(inland);
    let least = around.grown(0.01 * params.width);
    if area.is_empty() {
        least
    } else {
        area.union(least)
    }
}

fn usable_grade(params: &RouteParams) -> f32 {
    (GRADE_USED * params.max_grade).max(1e-5)
}

//! A whole route, leg by leg.

use glam::Vec2;
use orogen_core::Rect;
use orogen_stage::GroundView;
use orogen_work::{Cancel, Cancelled};
use serde::Serialize;

use super::cost_grid::{Barriers, CostGrid};
use super::fairing::faired;
use super::no_path::{Constraint, NoPath};
use super::params::RouteParams;
use super::primitives::MotionPrimitives;
use super::search::{Leg, berth};
use super::trail::PathNode;

/// The points of the way, or why there is none.
pub(super) type Found = Result<Vec<Vec2>, NoPath>;

/// All that a route depends on, apart from the ground.
#[derive(Serialize)]
pub(super) struct Planner<'a> {
    pub(super) params: &'a RouteParams,
    /// The road's height at each waypoint.
    pub(super) levels: &'a [f32],
    /// The ground that is searched for each leg, and the rectangle around all of it.
    pub(super) areas: Vec<Rect>,
    pub(super) hull: Rect,
    pub(super) obstacles: Barriers,
    /// Whether a failure is worth the further searches that find its cause.
    pub(super) explains_failure: bool,
}

impl Planner<'_> {
    pub(super) fn plan(&self, ground: &GroundView, cancel: Cancel) -> Result<Found, Cancelled> {
        let primitives = MotionPrimitives::new(self.params, &self.areas);
        let mut grid = CostGrid::survey(ground, self.hull, primitives.step / 3.0, cancel)?;
        grid.mark(&self.obstacles, berth(self.params, &primitives), cancel)?;
        let mut no_path = match self.way(self.params, &grid, cancel)? {
            Ok(way) => return Ok(Ok(faired(&way, self.params, &primitives, &grid))),
            Err(no_path) => no_path,
        };
        if self.explains_failure {
            no_path.cause = self.cause(no_path.leg, &mut grid, cancel)?;
        }
        Ok(Err(no_path))
    }

    fn way(
        &self,
        params: &RouteParams,
        grid: &CostGrid,
        cancel: Cancel,
    ) -> Result<Result<Vec<PathNode>, NoPath>, Cancelled> {
        let primitives = MotionPrimitives::new(params, &self.areas);
        let mut way = Vec::new();
        for from in 0..params.waypoints.len() - 1 {
            let leg = Leg {
                params,
                primitives: &primitives,
                grid,
                area: self.areas[from],
                from,
                levels: [self.levels[from], self.levels[from + 1]],
            };
            match leg.search(&way, cancel)? {
                Ok(longer) => way = longer,
                Err(at) => {
                    return Ok(Err(NoPath {
                        leg: from as u32,
                        at,
                        cause: Constraint::Crossing,
                    }));
                }
            }
        }
        Ok(Ok(way))
    }

    /// Gives up one limit after another, until the road gets past the leg at which it stuck.
    fn cause(
        &self,
        leg: u32,
        grid: &mut CostGrid,
        cancel: Cancel,
    ) -> Result<Constraint, Cancelled> {
        let gets_past = |params: &RouteParams, grid: &CostGrid| {
            let way = self.way(params, grid, cancel)?;
            Ok(way.err().is_none_or(|no_path| no_path.leg > leg))
        };
        let steep = RouteParams {
            max_grade: 100.0,
            ..self.params.clone()
        };
        if gets_past(&steep, grid)? {
            return Ok(Constraint::Slope);
        }
        let nimble = RouteParams {
            min_radius: 0.0,
            ..steep
        };
        if gets_past(&nimble, grid)? {
            return Ok(Constraint::Radius);
        }
        grid.mark(&Barriers::default(), f32::from(u16::MAX), cancel)?;
        if gets_past(&nimble, grid)? {
            return Ok(Constraint::Obstacle);
        }
        Ok(Constraint::Crossing)
    }
}

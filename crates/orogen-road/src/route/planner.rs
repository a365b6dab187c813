//! A whole route, leg by leg.

use glam::Vec2;
use orogen_core::Rect;
use orogen_stage::GroundView;
use orogen_work::{Cancel, Cancelled};
use serde::Serialize;

use super::brief::Brief;
use super::chart::{Chart, Obstacles};
use super::fairing::faired;
use super::gait::Gait;
use super::impasse::{Cause, Impasse};
use super::search::{Leg, berth};
use super::trail::Node;

/// The points of the way, or why there is none.
pub(super) type Found = Result<Vec<Vec2>, Impasse>;

/// All that a route depends on, apart from the ground.
#[derive(Serialize)]
pub(super) struct Planner<'a> {
    pub(super) brief: &'a Brief,
    /// The road's height at each stop.
    pub(super) levels: &'a [f32],
    /// The ground that is searched for each leg, and the rectangle around all of it.
    pub(super) areas: Vec<Rect>,
    pub(super) hull: Rect,
    pub(super) obstacles: Obstacles,
    /// Whether a failure is worth the further searches that find its cause.
    pub(super) explains_failure: bool,
}

impl Planner<'_> {
    pub(super) fn plan(&self, ground: &GroundView, cancel: Cancel) -> Result<Found, Cancelled> {
        let gait = Gait::new(self.brief, &self.areas);
        let mut chart = Chart::survey(ground, self.hull, gait.step / 3.0, cancel)?;
        chart.mark(&self.obstacles, berth(self.brief, &gait), cancel)?;
        let mut impasse = match self.way(self.brief, &chart, cancel)? {
            Ok(way) => return Ok(Ok(faired(&way, self.brief, &gait, &chart))),
            Err(impasse) => impasse,
        };
        if self.explains_failure {
            impasse.cause = self.cause(impasse.leg, &mut chart, cancel)?;
        }
        Ok(Err(impasse))
    }

    fn way(
        &self,
        brief: &Brief,
        chart: &Chart,
        cancel: Cancel,
    ) -> Result<Result<Vec<Node>, Impasse>, Cancelled> {
        let gait = Gait::new(brief, &self.areas);
        let mut way = Vec::new();
        for from in 0..brief.stops.len() - 1 {
            let leg = Leg {
                brief,
                gait: &gait,
                chart,
                area: self.areas[from],
                from,
                levels: [self.levels[from], self.levels[from + 1]],
            };
            match leg.search(&way, cancel)? {
                Ok(longer) => way = longer,
                Err(at) => {
                    return Ok(Err(Impasse {
                        leg: from as u32,
                        at,
                        cause: Cause::Crossing,
                    }));
                }
            }
        }
        Ok(Ok(way))
    }

    /// Gives up one limit after another, until the road gets past the leg at which it stuck.
    fn cause(&self, leg: u32, chart: &mut Chart, cancel: Cancel) -> Result<Cause, Cancelled> {
        let gets_past = |brief: &Brief, chart: &Chart| {
            let way = self.way(brief, chart, cancel)?;
            Ok(way.err().is_none_or(|impasse| impasse.leg > leg))
        };
        let steep = Brief {
            max_grade: 100.0,
            ..self.brief.clone()
        };
        if gets_past(&steep, chart)? {
            return Ok(Cause::Slope);
        }
        let nimble = Brief {
            min_radius: 0.0,
            ..steep
        };
        if gets_past(&nimble, chart)? {
            return Ok(Cause::Radius);
        }
        chart.mark(&Obstacles::default(), f32::from(u16::MAX), cancel)?;
        if gets_past(&nimble, chart)? {
            return Ok(Cause::Obstacle);
        }
        Ok(Cause::Crossing)
    }
}

//! Why a road found no way.

use glam::Vec2;
use orogen_validate::{Place, Problem};
use serde::{Deserialize, Serialize};

use super::params::{DEEPEST, RouteParams};
use crate::faults::coordinates;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct NoPath {
    /// The number of the last waypoint that it reached.
    pub(super) leg: u32,
    /// Where it had least of its way left.
    pub(super) at: Vec2,
    pub(super) cause: Constraint,
}

/// What would have to give.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Constraint {
    Slope,
    Radius,
    Obstacle,
    Crossing,
}

impl NoPath {
    pub(super) fn problem(self, params: &RouteParams, road: &Place) -> Problem {
        let [from, to] =
            [0, 1].map(|end| coordinates(params.waypoints[self.leg as usize + end].at));
        let stuck = coordinates(self.at);
        let why = self.cause.reason();
        let message =
            format!("no route leads from {from} to {to} {why}: it gets as far as {stuck}");
        road.field(self.cause.field())
            .error(message, self.cause.help(params))
    }
}

impl Constraint {
    fn field(self) -> &'static str {
        match self {
            Self::Slope => "max_slope",
            Self::Radius => "min_radius",
            Self::Obstacle | Self::Crossing => "points",
        }
    }

    fn reason(self) -> &'static str {
        match self {
            Self::Slope => "within `max_slope`",
            Self::Radius => "with no bend tighter than `min_radius`",
            Self::Obstacle => "around the lakes and pads",
            Self::Crossing => "without running into itself",
        }
    }

    fn help(self, params: &RouteParams) -> String {
        match self {
            Self::Slope => slope_help(params),
            Self::Radius => "lower `min_radius`, or move the points further apart".into(),
            Self::Obstacle => "leave a gap between them, or put a point on the pad to cross".into(),
            Self::Crossing => "move or reorder the points, or lower `width`".into(),
        }
    }
}

/// Names only the spans that the road is not yet allowed.
fn slope_help(params: &RouteParams) -> String {
    let unused = match (params.bridge_above, params.tunnel_below) {
        (Some(_), Some(_)) => {
            return "raise `max_slope`, or bring the heights of the two points closer".into();
        }
        (Some(_), None) => "`tunnel_below`",
        (None, Some(_)) => "`bridge_above`",
        (None, None) => "`bridge_above` or `tunnel_below`",
    };
    format!("raise `max_slope`, or give {unused}: a route cuts and fills {DEEPEST} m at most")
}

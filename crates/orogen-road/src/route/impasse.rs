//! Why a road found no way.

use glam::Vec2;
use orogen_validate::{Place, Problem};
use serde::{Deserialize, Serialize};

use super::brief::{Brief, DEEPEST};
use crate::faults::coordinates;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Impasse {
    /// The number of the last stop that it reached.
    pub(super) leg: u32,
    /// Where it had least of its way left.
    pub(super) at: Vec2,
    pub(super) cause: Cause,
}

/// What would have to give.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Cause {
    Slope,
    Radius,
    Obstacle,
    Crossing,
}

impl Impasse {
    pub(super) fn problem(self, brief: &Brief, road: &Place) -> Problem {
        let [from, to] = [0, 1].map(|end| coordinates(brief.stops[self.leg as usize + end].at));
        let stuck = coordinates(self.at);
        let why = self.cause.reason();
        let message =
            format!("no route leads from {from} to {to} {why}: it gets as far as {stuck}");
        road.field(self.cause.field())
            .error(message, self.cause.help(brief))
    }
}

impl Cause {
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

    fn help(self, brief: &Brief) -> String {
        match self {
            Self::Slope => slope_help(brief),
            Self::Radius => "lower `min_radius`, or move the points further apart".into(),
            Self::Obstacle => "leave a gap between them, or put a point on the pad to cross".into(),
            Self::Crossing => "move or reorder the points, or lower `width`".into(),
        }
    }
}

/// Names only the spans that the road is not yet allowed.
fn slope_help(brief: &Brief) -> String {
    let unused = match (brief.bridge_above, brief.tunnel_below) {
        (Some(_), Some(_)) => {
            return "raise `max_slope`, or bring the heights of the two points closer".into();
        }
        (Some(_), None) => "`tunnel_below`",
        (None, Some(_)) => "`bridge_above`",
        (None, None) => "`bridge_above` or `tunnel_below`",
    };
    format!("raise `max_slope`, or give {unused}: a route cuts and fills {DEEPEST} m at most")
}

//! The heights that a recipe gives a road.

use glam::Vec2;
use orogen_mask::Centreline;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::demand::{Demand, DemandReason};

/// The height of a road where it passes nearest to a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pin {
    /// The place.
    #[schema(position())]
    pub(crate) at: (f32, f32),
    /// The road's height there.
    #[schema(elevation())]
    pub(crate) height: f32,
}

impl Pin {
    /// What it asks of a road whose pin of this `number` it is.
    pub(crate) fn demand(self, number: usize, centreline: &Centreline) -> Demand {
        let (segment, share) = self.nearest(centreline);
        let (point, towards) = if share <= 0.5 {
            (segment, (segment + 1, share.into()))
        } else {
            (segment + 1, (segment, (1.0 - share).into()))
        };
        Demand {
            towards,
            ..Demand::new(DemandReason::Pin(number), point, self.height)
        }
    }

    /// The place on a road that it holds.
    pub(crate) fn place_on(self, centreline: &Centreline) -> Vec2 {
        let (segment, share) = self.nearest(centreline);
        let [start, end] = centreline.segment(segment).0;
        start.lerp(end, share)
    }

    /// The nearest segment, and the share of the way along it.
    fn nearest(self, centreline: &Centreline) -> (usize, f32) {
        let mut nearest = (0, 0.0);
        let mut least = f32::INFINITY;
        for segment in 0..centreline.points().len() - 1 {
            let (share, distance) = centreline.segment(segment).nearest(self.at.into());
            if distance < least {
                nearest = (segment, share);
                least = distance;
            }
        }
        nearest
    }
}

//! The `Path` mask.

use std::sync::Arc;

use orogen_core::{Index, Rect};
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::brush::{Brush, BrushMark, segments, validate_points};
use crate::context::Context;
use crate::mask::MaskKind;
use crate::scene::Scene;
use crate::segment::Segment;
use crate::weights::{Narrow, Weigh, Weights};

/// The stroke of a round brush along straight lines. One point is a dab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Path {
    /// The places that it passes.
    #[schema(position(), fewest(1))]
    points: Vec<(f32, f32)>,
    /// The metres from the line that count in full.
    #[schema(distance())]
    radius: f32,
    /// The further metres in which the weight fades to 0.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
}

impl MaskKind for Path {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        validate_points(validator, at, &self.points);
    }

    fn fit(&self, _scene: &Scene) -> Weights {
        let brush = Brush {
            radius: self.radius,
            blend: self.blend,
        };
        let segments = segments(&self.points);
        let reaches = || segments.iter().map(|&segment| brush.reach(segment));
        Weights::new(Stroke {
            brush,
            index: Index::new(reaches().zip(0..)),
            bounds: reaches().fold(Rect::NOWHERE, Rect::union),
            segments,
        })
    }
}

#[derive(Debug)]
struct Stroke {
    brush: Brush,
    segments: Vec<Segment>,
    /// The number of each segment, under the ground that it reaches.
    index: Index<usize>,
    bounds: Rect,
}

impl Narrow for Stroke {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        let near = self.index.meeting(rect).into_iter();
        let segments: Vec<Segment> = near.map(|number| self.segments[number]).collect();
        if segments.is_empty() {
            return None;
        }
        Some(Arc::new(BrushMark {
            brush: self.brush,
            segments,
        }))
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use orogen_work::Fingerprint;

    use super::*;
    use crate::testing::{parse, scene, weight_at};

    #[test]
    fn it_fades_with_the_distance_from_the_nearest_segment_or_end() {
        let bend = "Path(points: [(10, 4), (24, 4), (24, 20)], radius: 3, blend: 4)";
        let weight = |at| weight_at(bend, at, |_| 0.0);
        assert_eq!([[12, 7], [12, 9], [12, 11]].map(weight), [1.0, 0.5, 0.0]);
        assert_eq!([[19, 15], [19, 9], [27, 24]].map(weight), [0.5; 3]);
    }

    #[test]
    fn one_point_is_a_dab() {
        let weight = |at| weight_at("Path(points: [(9, 9)], radius: 5)", at, |_| 0.0);
        assert_eq!([[9, 9], [12, 13], [13, 13]].map(weight), [1.0, 1.0, 0.0]);
    }

    #[test]
    fn moving_one_end_changes_nothing_at_the_other() {
        let near = |end: f32, at: Vec2| {
            let text = format!("(points: [(0, 0), (100, 0), (100, {end})], radius: 3)");
            let weights = parse::<Path>(&text).fit(&scene());
            let part = weights.near(Rect::around([at]))?;
            Some(Fingerprint::default().with(&part).finish())
        };
        assert_eq!(near(80.0, Vec2::ZERO), near(90.0, Vec2::ZERO));
        let corner = Vec2::new(100.0, 0.0);
        assert_ne!(near(80.0, corner), near(90.0, corner));
        assert_eq!(near(80.0, Vec2::new(20.0, 60.0)), None);
    }
}

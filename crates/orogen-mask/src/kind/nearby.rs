//! The `Road` and `River` masks.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_validate::{Place, Problem, Validator};
use orogen_work::Bulk;
use serde::{Deserialize, Serialize};

use crate::blend::fade;
use crate::centreline::{Centreline, CentrelineKind};
use crate::centreline_index::CentrelineIndex;
use crate::context::{Context, Moment};
use crate::mask::MaskKind;
use crate::row::{Row, points_within};
use crate::scene::Scene;
use crate::segment::Segment;
use crate::weights::{Narrow, Weigh, Weights};

/// A mask that falls to half within so many metres of a road's edges means the road itself.
const VERGE: f32 = 2.0;

/// On and beside roads, where they lie on the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(refers_to(&[Namespace::Road]))]
pub struct Road(Nearby);

/// In and beside rivers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(refers_to(&[Namespace::River]))]
pub struct River(Nearby);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
struct Nearby {
    /// Only those with this name.
    #[schema(unset("all"))]
    name: Option<String>,
    /// The metres beyond their edges that count in full.
    #[serde(default)]
    #[schema(distance())]
    within: f32,
    /// The further metres in which the weight fades to 0.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
}

impl MaskKind for Road {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.0
            .validate(CentrelineKind::Road, validator, at, context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        self.0.fit(CentrelineKind::Road, scene)
    }

    fn asked_roads(&self) -> Vec<Option<String>> {
        let is_close = self.0.within + self.0.blend / 2.0 <= VERGE;
        Vec::from_iter(is_close.then(|| self.0.name.clone()))
    }
}

impl MaskKind for River {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.0
            .validate(CentrelineKind::River, validator, at, context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        self.0.fit(CentrelineKind::River, scene)
    }
}

impl Nearby {
    fn validate(
        &self,
        kind: CentrelineKind,
        validator: &mut Validator,
        at: &Place,
        context: Context,
    ) {
        if context.moment == Moment::Never || context.is_optional {
            return;
        }
        let mut of_this_kind = context
            .centrelines
            .iter()
            .filter(|(other, _)| *other == kind);
        if !of_this_kind.any(|&(_, name)| self.means(name)) {
            validator.report(self.unmatched(kind, &at.field("name"), context));
        }
    }

    /// The error for a mask that means no layer.
    fn unmatched(&self, kind: CentrelineKind, at: &Place, context: Context) -> Problem {
        let (layer, other_layer) = match kind {
            CentrelineKind::Road => ("Road", "River"),
            CentrelineKind::River => ("River", "Road"),
        };
        let Some(name) = &self.name else {
            let message = format!("there is no `{layer}` layer for this mask to follow");
            return at.error(message, "add one to `layers`");
        };
        let mut known = Vec::new();
        let mut is_of_other_kind = false;
        for &(centreline_kind, centreline_name) in context.centrelines {
            if centreline_kind != kind {
                is_of_other_kind |= self.means(centreline_name);
            } else if let Some(centreline_name) = centreline_name
                && !known.contains(&centreline_name)
            {
                known.push(centreline_name);
            }
        }
        let help = if is_of_other_kind {
            format!("a `{other_layer}` has that name: write `{other_layer}(…)` for this mask")
        } else if known.is_empty() {
            format!("give a `{layer}` in `layers` the same `name`")
        } else {
            format!("write one of the known names: `{}`", known.join("`, `"))
        };
        at.error(format!("no `{layer}` layer is named `{name}`"), help)
    }

    fn fit(&self, kind: CentrelineKind, scene: &Scene) -> Weights {
        Weights::new(AlongCentrelines {
            kind,
            nearby: self.clone(),
            centrelines: Arc::clone(&scene.centrelines),
        })
    }

    fn means(&self, name: Option<&str>) -> bool {
        self.name.is_none() || self.name.as_deref() == name
    }
}

#[derive(Debug)]
struct AlongCentrelines {
    kind: CentrelineKind,
    nearby: Nearby,
    centrelines: Arc<CentrelineIndex>,
}

impl Narrow for AlongCentrelines {
    fn bounds(&self) -> Rect {
        Rect::EVERYWHERE
    }

    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        let Nearby { within, blend, .. } = self.nearby;
        let mut lines = Vec::new();
        for centreline in self.centrelines.near(rect.grown(within + blend)) {
            if centreline.kind() == self.kind && self.nearby.means(centreline.name()) {
                lines.extend(NearLine::new(centreline, rect, within + blend));
            }
        }
        if lines.is_empty() {
            return None;
        }
        Some(Arc::new(AlongSegments {
            lines,
            within,
            blend,
        }))
    }
}

#[derive(Debug, Serialize)]
struct AlongSegments {
    lines: Vec<NearLine>,
    within: f32,
    blend: f32,
}

/// The part of a centreline that is near a piece of ground.
#[derive(Debug, Serialize)]
struct NearLine {
    half_width: f32,
    grounded: Bulk<Segment>,
    spanned: Bulk<Segment>,
}

impl NearLine {
    /// The part whose edges may come within `beyond` metres of `rect`, if any of it is grounded.
    fn new(centreline: &Centreline, rect: Rect, beyond: f32) -> Option<Self> {
        let near = centreline.segments_near(rect, beyond);
        let (grounded, spanned): (Vec<_>, Vec<_>) =
            near.partition(|&index| centreline.is_grounded(index));
        let segment = |index| centreline.segment(index);
        (!grounded.is_empty()).then(|| Self {
            half_width: centreline.width() / 2.0,
            grounded: grounded.into_iter().map(segment).collect(),
            spanned: spanned.into_iter().map(segment).collect(),
        })
    }

    /// The metres along a span by which a point lies past a grounded segment that is `distance`
    /// away. The mask thus ends square at an abutment or a mouth.
    fn overshoot(&self, at: Vec2, distance: f32) -> f32 {
        let to_spans = self.spanned.iter().map(|span| span.distance(at));
        let aside = to_spans.fold(distance, f32::min);
        (distance * distance - aside * aside).sqrt()
    }
}

impl Weigh for AlongSegments {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        weights.fill(0.0);
        for line in &self.lines {
            for segment in line.grounded.iter() {
                let reach = segment.surroundings(line.half_width + self.within + self.blend);
                for point in points_within(row.xs, row.z, reach) {
                    let at = Vec2::new(row.xs[point], row.z);
                    let distance = segment.distance(at);
                    let beside = fade(distance - line.half_width - self.within, self.blend);
                    if beside > weights[point] {
                        let along = fade(line.overshoot(at, distance), self.blend);
                        weights[point] = weights[point].max(beside.min(along));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{scene, weights};

    #[test]
    fn it_follows_only_the_centrelines_of_its_kind_and_name() {
        let along = |kind, name: &str, z| {
            Arc::new(Centreline::new(
                kind,
                Some(name.into()),
                2.0,
                &[(0.0, z), (32.0, z)],
            ))
        };
        let centrelines = CentrelineIndex::new(vec![
            along(CentrelineKind::Road, "a", 4.0),
            along(CentrelineKind::Road, "b", 16.0),
            along(CentrelineKind::River, "a", 28.0),
        ]);
        let scene = Scene {
            centrelines: Arc::new(centrelines),
            ..scene()
        };
        let weights = weights(r#"Road(name: "a", within: 2, blend: 2)"#, &scene, |_| 0.0);
        let found = [4, 7, 8, 9, 16, 28].map(|z| weights.at([10, z].into()));
        assert_eq!(found, [1.0, 1.0, 0.5, 0.0, 0.0, 0.0]);
    }
}

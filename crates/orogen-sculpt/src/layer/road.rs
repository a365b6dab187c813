//! The `Road` layer.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{Context, Course, CourseKind, Mask};
use orogen_stage::{Feature, Fit, FitError, Roadway, Site, Stack, Stage, Survey};
use orogen_validate::{Place, Problem, Validator};
use orogen_work::Cancelled;
use serde::{Deserialize, Serialize};

use crate::way::earthworks::{Bed, Earthworks};
use crate::way::grade::{Grade, grade};
use crate::way::line::{Line, default_blend};

/// The points of a course that look for pads and other roads together.
const POINTS_AT_A_TIME: usize = 16;

/// Cuts and fills a road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Road {
    name: Option<String>,
    points: Vec<(f32, f32)>,
    width: f32,
    /// The width of each bank.
    #[serde(default = "default_blend")]
    blend: f32,
    /// Degrees, along it.
    #[serde(default = "default_max_slope")]
    max_slope: f32,
    /// Whether it runs on from its last point to its first.
    #[serde(default)]
    closed: bool,
    /// The metres over which its grade changes.
    #[serde(default)]
    ease: f32,
    /// The most degrees that it leans into a bend.
    #[serde(default)]
    camber: f32,
    /// The steepest that its cuttings and embankments are, in degrees. It replaces `blend`.
    banks: Option<f32>,
    #[serde(default)]
    pins: Vec<Pin>,
    /// It bridges where it would lie more metres than this over the ground.
    bridge_above: Option<f32>,
    /// It tunnels where it would lie more metres than this under the ground.
    tunnel_below: Option<f32>,
    /// Whether it finds its own way between its points.
    #[serde(default)]
    route: bool,
    /// The radius of its tightest bend.
    min_radius: Option<f32>,
    /// Whether its surface is written as a mesh.
    #[serde(default)]
    mesh: bool,
    mask: Option<Mask>,
}

/// The height of a road where it passes nearest to a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pin {
    at: (f32, f32),
    height: f32,
}

fn default_max_slope() -> f32 {
    10.0
}

impl Stage for Road {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.line().validate(validator, at, context);
        validator.within(&at.field("max_slope"), self.max_slope, 0.0..=80.0);
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let course = self.spline();
        let Grade {
            levels,
            meets_ground,
        } = self.grade(&course, site)?;
        let warning = self
            .line()
            .gaps(site)
            .or_else(|| (!meets_ground).then(|| too_steep(site.at)));
        let earthworks = Earthworks {
            course: Arc::new(course),
            levels: levels.into(),
            blend: self.blend,
            bed: Bed::Level,
        };
        let roadway = Roadway {
            course: Arc::clone(&earthworks.course),
            levels: Arc::clone(&earthworks.levels),
            cross_falls: vec![0.0; earthworks.levels.len()].into(),
            spans: Vec::new(),
            clear_height: 5.0,
            has_mesh: self.mesh,
        };
        Ok(Fit {
            warning,
            feature: Some(Feature::Road(Arc::new(roadway))),
            ..earthworks.into_fit()
        })
    }

    fn course_label(&self) -> Option<(CourseKind, Option<&str>)> {
        Some((CourseKind::Road, self.name.as_deref()))
    }

    fn course(&self) -> Option<Course> {
        Some(self.spline())
    }

    fn review(&self, fit: &Fit, site: Site) -> Result<Option<Problem>, Cancelled> {
        match (&fit.feature, &self.mask) {
            (Some(Feature::Road(road)), None) => buried_or_afloat(&road.course, &road.levels, site),
            _ => Ok(None),
        }
    }
}

impl Road {
    fn line(&self) -> Line<'_> {
        Line {
            points: &self.points,
            width: self.width,
            blend: self.blend,
        }
    }

    fn spline(&self) -> Course {
        Course::new(
            CourseKind::Road,
            self.name.clone(),
            self.width,
            &self.points,
        )
    }

    /// Its heights, which the host remembers for as long as the ground under it stays the same.
    fn grade(&self, course: &Course, site: Site) -> Result<Grade, Cancelled> {
        let cancel = site.host.cancel();
        let survey = Survey::new(site.ground, course.points());
        let is_pinned = built_on(site.ground, course.points());
        let key = survey
            .fingerprint()
            .with(&("road", self.width, self.max_slope))
            .with_bytes(bytemuck::cast_slice(&is_pinned));
        let bytes = site.host.remember(&key, &|| {
            let max_grade = libm::tanf(self.max_slope.to_radians());
            let found = grade(
                course,
                &survey.heights(cancel)?,
                &is_pinned,
                max_grade,
                cancel,
            )?;
            Ok([
                &[u8::from(found.meets_ground)],
                bytemuck::cast_slice(&found.levels),
            ]
            .concat())
        })?;
        Ok(Grade {
            meets_ground: bytes[0] == 1,
            levels: bytemuck::pod_collect_to_vec(&bytes[1..]),
        })
    }
}

/// Whether each point lies on a pad or on another road, which this one must join on the level.
fn built_on(ground: &Stack, points: &[Vec2]) -> Vec<bool> {
    let covers = |feature: &Feature, at: Vec2| match feature {
        Feature::Pad { region, .. } => region.covers(at),
        Feature::Road(road) => road.course.covers(at),
        Feature::Way { .. } | Feature::Line { .. } | Feature::Water(_) => false,
    };
    let mut found = Vec::with_capacity(points.len());
    for run in points.chunks(POINTS_AT_A_TIME) {
        let near: Vec<&Feature> = ground
            .features_near(Rect::around(run.iter().copied()))
            .collect();
        found.extend(
            run.iter()
                .map(|&at| near.iter().any(|feature| covers(feature, at))),
        );
    }
    found
}

fn too_steep(road: &Place) -> Problem {
    road.field("max_slope").warning(
        "at this slope the road cannot meet the ground at its ends, pads and crossings",
        "make it longer with more bends, or raise `max_slope`",
    )
}

/// A warning if the finished ground has left the road somewhere.
fn buried_or_afloat(
    course: &Course,
    levels: &[f32],
    site: Site,
) -> Result<Option<Problem>, Cancelled> {
    let lattice = site.ground.lattice();
    let terrain = lattice.rect(lattice.whole());
    let ground = Survey::new(site.ground, course.points()).remembered_heights(site.host)?;
    let gaps = ground
        .iter()
        .zip(levels)
        .map(|(ground, level)| (ground - level).abs());
    let on_terrain = course
        .points()
        .iter()
        .zip(gaps)
        .filter(|(at, _)| terrain.contains(**at));
    let widest = on_terrain.max_by(|(_, a), (_, b)| a.total_cmp(b));

    let tolerance = 1.0 + lattice.spacing().max_element() / 4.0;
    let Some((at, metres)) = widest.filter(|&(_, metres)| metres > tolerance) else {
        return Ok(None);
    };
    let place = format!("({:.0}, {:.0})", at.x, at.y);
    Ok(Some(site.at.warning(
        format!("at {place} the finished ground is {metres:.1} m off this road"),
        "put the road after the layers that change the ground there, or mask them with \
         `Not(Road())`",
    )))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Mutex;

    use orogen_work::{Cancel, Compute, Fingerprint, Host};

    use crate::testing::{heights_at, scene, stack};

    #[test]
    fn a_road_is_level_across_and_joins_an_earlier_one_at_its_height() {
        let layers = "Road(points: [(64, 0), (64, 128)], width: 8),
            Road(points: [(0, 64), (128, 64)], width: 4, max_slope: 5)";
        let samples = [[61, 10], [67, 10], [61, 64], [67, 64]];
        assert_eq!(heights_at(layers, samples), [32.0; 4]);
    }

    /// Notes the key of each fit.
    #[derive(Default)]
    struct Keys(Mutex<HashSet<String>>);

    impl Host for Keys {
        fn remember(
            &self,
            key: &Fingerprint,
            compute: Compute,
        ) -> Result<Vec<u8>, super::Cancelled> {
            self.0.lock().unwrap().insert(key.finish());
            compute()
        }

        fn report(&self, _task: &str, _done: usize, _total: usize) {}

        fn cancel(&self) -> Cancel<'_> {
            Cancel::NEVER
        }
    }

    #[test]
    fn an_edit_refits_only_the_roads_that_it_can_affect() {
        let keys = Keys::default();
        let fits_after = |x: u32| {
            let layers = format!(
                "Road(points: [({x}, 0), ({x}, 60)], width: 4),
                Road(points: [(0, 30), (50, 30)], width: 4),
                Road(points: [(110, 0), (110, 128)], width: 4)"
            );
            stack(&layers, &scene(), &keys);
            keys.0.lock().unwrap().len()
        };
        assert_eq!(fits_after(20), 3);
        assert_eq!(
            fits_after(25),
            5,
            "the moved road, and the one that crosses it"
        );
    }
}

//! The `River` layer.

use std::sync::Arc;

use orogen_mask::{Context, Course, CourseKind, Mask};
use orogen_stage::{Fit, FitError, Site, Stage, Survey};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::way::earthworks::{Bed, Earthworks};
use crate::way::line::{Line, default_blend};

/// Cuts a bed that never runs uphill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    name: Option<String>,
    points: Vec<(f32, f32)>,
    width: f32,
    /// The metres that its middle lies below its banks.
    depth: f32,
    /// The width of each bank.
    #[serde(default = "default_blend")]
    blend: f32,
    mask: Option<Mask>,
}

impl Stage for River {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.line().validate(validator, at, context);
        validator.distance(&at.field("depth"), self.depth);
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let course = self.spline();
        let ground = Survey::new(site.ground, course.points()).remembered_heights(site.host)?;
        let earthworks = Earthworks {
            course: Arc::new(course),
            levels: falling(ground).into(),
            blend: self.blend,
            bed: Bed::Hollow { depth: self.depth },
        };
        Ok(Fit {
            warning: self.line().gaps(site),
            ..earthworks.into_fit()
        })
    }

    fn course_label(&self) -> Option<(CourseKind, Option<&str>)> {
        Some((CourseKind::River, self.name.as_deref()))
    }

    fn course(&self) -> Option<Course> {
        Some(self.spline())
    }
}

impl River {
    fn line(&self) -> Line<'_> {
        Line {
            points: &self.points,
            width: self.width,
            blend: self.blend,
        }
    }

    fn spline(&self) -> Course {
        Course::new(
            CourseKind::River,
            self.name.clone(),
            self.width,
            &self.points,
        )
    }
}

/// The lowest ground so far, on the way from the higher end to the lower.
fn falling(mut ground: Vec<f32>) -> Vec<f32> {
    let mut lowest = f32::INFINITY;
    let sink = |height: &mut f32| {
        lowest = lowest.min(*height);
        *height = lowest;
    };
    if ground.first() >= ground.last() {
        ground.iter_mut().for_each(sink);
    } else {
        ground.iter_mut().rev().for_each(sink);
    }
    ground
}

#[cfg(test)]
mod tests {
    use crate::testing::heights_at;

    #[test]
    fn it_cuts_through_a_dam_at_the_level_of_the_water_above() {
        let layers = "Raise(height: 20, mask: Rectangle(center: (60, 64), size: (11, 200))),
            River(points: [(10, 64), (110, 64)], width: 4, depth: 2)";
        let samples = [100, 60, 20].map(|x| [x, 64]);
        assert_eq!(heights_at(layers, samples), [48.0, 31.0, 8.0]);
    }
}

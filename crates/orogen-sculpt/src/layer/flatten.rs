//! The `Flatten` layer.

use orogen_core::{Heights, Lattice, Rect};
use orogen_mask::{Area, Context, Mask, Region, Weigh, mix};
use orogen_schema::Describe;
use orogen_stage::{Edit, Feature, Fit, FitError, Site, Stage, Transect};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

/// Levels an area.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Flatten {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Option<String>,
    /// The ground that is level.
    area: Area,
    /// The height of that ground.
    #[schema(elevation(), unset("the ground's in its middle"))]
    height: Option<f32>,
    /// The metres around the area in which it eases into the ground.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Flatten {
    /// The recipe's name for it. It is not serialized, since it changes no height.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

impl Stage for Flatten {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        let area = at.field("area");
        self.area.validate(validator, &area);
        if validator.is_clean() {
            let reach = self.area.region().softened(self.blend).reach();
            context.warn_if_outside(validator, &area, reach);
        }
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let outline = self.area.outline();
        let middle = [Rect::around(outline.iter().copied()).center()];
        let level = match self.height {
            Some(height) => height,
            None => Transect::new(site.ground, &middle).heights(site.evaluation.cancel())?[0],
        };
        let region = self.area.region();
        let levelling = LevelArea {
            region: region.softened(self.blend),
            level,
        };
        Ok(Fit {
            feature: Some(Feature::Pad {
                name: self.name.clone(),
                region,
                outline,
                level,
            }),
            ..Fit::new(levelling)
        })
    }
}

#[derive(Debug, Serialize)]
struct LevelArea {
    region: Region,
    level: f32,
}

impl Edit for LevelArea {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let (xs, zs) = lattice.axes(heights.window());
        let mut weights = vec![0.0; xs.len()];
        for ((_, heights), z) in heights.rows_mut().zip(zs) {
            self.region.weigh_points(&xs, z, &mut weights);
            for (height, &weight) in heights.iter_mut().zip(&weights) {
                *height = mix(*height, self.level, weight);
            }
        }
    }

    fn reach(&self) -> Rect {
        self.region.reach()
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::heights_at;

    #[test]
    fn without_a_height_it_takes_the_one_that_earlier_layers_leave_at_its_middle() {
        let layers = "Raise(height: 3),
            Flatten(area: Rectangle(center: (40, 40), size: (20, 20)), blend: 8)";
        let samples = [31, 49, 54, 58].map(|x| [x, 40]);
        assert_eq!(heights_at(layers, samples), [23.0, 23.0, 26.5, 32.0]);
    }
}

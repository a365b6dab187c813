//! The `Keep` layer.

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{Area, Context, Mask, Scene, Weigh};
use orogen_schema::Describe;
use orogen_stage::{Fit, FitError, FrozenArea, Site, Stage};
use orogen_validate::{Input, Label, PathSegment, Place, Problem, Validator};
use serde::{Deserialize, Serialize};

use crate::kept::Kept;

/// Two files hold the same ground if they differ by no more metres.
const AGREEMENT: f32 = 0.01;

/// Holds an area at the heights that were saved in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Keep {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The file that `orogen freeze` wrote, relative to the recipe.
    #[schema(path())]
    path: String,
    /// The ground that is held.
    area: Area,
    /// The metres around the area in which it eases into the ground.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
}

impl Keep {
    /// The saved heights, if they suit this terrain and this area.
    fn kept(&self, at: &Place, scene: &Scene) -> Result<Kept, Problem> {
        let unusable = |reason: &str, help: &str| {
            let message = format!("cannot use `{}`: {reason}", self.path);
            at.field("path").error(message, help)
        };
        let kept = Kept::decode(&scene.files[&self.path]).map_err(|reason| {
            let help = "restore it from version control, which must treat it as binary";
            unusable(reason, help)
        })?;
        let saved = kept.lattice.size;
        let size = scene.size;
        if saved != size {
            let reason = format!(
                "it was saved from a terrain of size ({}, {}), and this one's is ({}, {})",
                saved.x, saved.y, size.x, size.y
            );
            let help = "restore the `size`, or remove this layer and freeze the area again";
            return Err(unusable(&reason, help));
        }
        self.check_area(&kept, at)?;
        Ok(kept)
    }

    fn check_area(&self, kept: &Kept, at: &Place) -> Result<(), Problem> {
        let terrain = kept.lattice.rect(kept.lattice.whole());
        let wanted = Rect::around(self.area.outline()).intersection(terrain);
        let saved = kept.lattice.rect(kept.heights.window());
        if wanted.is_empty() || saved.union(wanted) == saved {
            return Ok(());
        }
        let Rect { min, max } = saved;
        let message = format!(
            "`{}` holds only the ground from ({}, {}) to ({}, {})",
            self.path, min.x, min.y, max.x, max.y
        );
        let help = "keep the `area` within that, or freeze the larger area too";
        Err(at.field("area").error(message, help))
    }
}

impl Stage for Keep {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        let is_shape = at.segments().first() == Some(&PathSegment::Key("shape".into()));
        validator.require(
            !(is_shape && context.is_weathered),
            at,
            "weathering would move the ground that this keeps",
            "move it from `shape` to `layers`",
        );
        validator.require(
            !self.path.contains('*'),
            &at.field("path"),
            "this path has a `*`, but only height files are joined",
            "name one file",
        );
        let area = at.field("area");
        self.area.validate(validator, &area);
        if validator.is_clean() {
            let reach = self.area.region().softened(self.blend).reach();
            context.warn_if_outside(validator, &area, reach);
        }
    }

    fn mask(&self) -> Option<&Mask> {
        None
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let frozen = site.ground.frozen();
        let conflict = frozen.next_conflict(site.ground.lattice());
        let conflict = conflict.filter(|&(_, metres)| metres > AGREEMENT);
        Ok(Fit {
            warnings: Vec::from_iter(conflict.map(|(at, metres)| overrides(site.at, at, metres))),
            ..frozen.next_fit()
        })
    }

    fn frozen_area(&self, at: &Place, scene: &Scene) -> Result<Option<FrozenArea>, Problem> {
        let Kept { lattice, heights } = self.kept(at, scene)?;
        let region = self.area.region().softened(self.blend);
        Ok(Some(FrozenArea::new(region, lattice, heights)))
    }

    fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        vec![Input {
            path: &self.path,
            place: at.field("path"),
            image: None,
        }]
    }
}

/// Two areas cannot both hold. Recipes that were frozen so keep the ground that they have.
fn overrides(keep: &Place, at: Vec2, metres: f32) -> Problem {
    let message = format!(
        "at ({:.0}, {:.0}) this holds the ground {metres:.2} m off an earlier `Keep`",
        at.x, at.y
    );
    let help = "remove the one that is out of date, or shrink its `area`";
    keep.field("area").warning(message, help)
}

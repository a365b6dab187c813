//! The `Prop` layer.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{Context, Mask};
use orogen_model::ModelSource;
use orogen_schema::{Describe, FARTHEST, SHORTEST};
use orogen_stage::{Anchor, Fit, FitError, OrientedRect, PropInstance, Site, Stage, Structure};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::model_params::{ModelParams, check_width, rotation};
use crate::pad::PadRequest;
use crate::pending::Pending;
use crate::placer::{PlacementKind, Placer};

/// Puts one thing at a place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    /// The game's name for it.
    name: String,
    /// What stands there. Its front is +Z.
    #[schema(unset("a marker"), suggested())]
    model: Option<ModelSource>,
    /// Its origin, seen from above.
    #[schema(position())]
    pub at: (f32, f32),
    /// The name of a cave, on whose floor it stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(refers_to(&[Namespace::Cave]))]
    cave: Option<String>,
    /// Degrees from +X towards +Z.
    #[serde(default)]
    #[schema(angle())]
    turn: f32,
    /// The factor on its size.
    #[serde(default = "ModelParams::default_scale")]
    #[schema(within(SHORTEST..=FARTHEST))]
    scale: f32,
    /// Which of its model's variations it is.
    #[serde(default)]
    variation: u8,
    /// The sides of its footprint along its own X and Z.
    #[schema(length(), sides(), unset("its model's"), example(&[4.0, 4.0]))]
    size: Option<(f32, f32)>,
    /// Whether the ground under it is levelled.
    #[serde(default)]
    pub pad: bool,
    /// The height of what it stands on.
    #[schema(elevation(), unset("the ground's"))]
    height: Option<f32>,
    /// The metres by which it is raised from there.
    #[serde(default)]
    #[schema(offset())]
    lift: f32,
    /// How far it leans with the ground.
    #[serde(default)]
    #[schema(share())]
    align: f32,
}

impl Stage for Prop {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.model_params().validate(validator, at);
        if self.height.is_some() {
            validator.require(
                self.align == 0.0,
                &at.field("align"),
                "at a given `height` there is no ground to lean with",
                "remove one of `align` and `height`",
            );
        }
        for (field, is_given) in [("pad", self.pad), ("align", self.align > 0.0)] {
            validator.require(
                self.cave.is_none() || !is_given,
                &at.field(field),
                format!("`{field}` is for things on the ground, and this one is in a cave"),
                format!("remove `{field}`"),
            );
        }
        context.warn_if_outside(validator, &at.field("at"), Rect::around([self.at.into()]));
    }

    fn mask(&self) -> Option<&Mask> {
        None
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let lattice = site.ground.lattice();
        let footprints = self.model_params().footprints(site.scene);
        check_width(&footprints, site.at, lattice)?;
        if !lattice.rect(lattice.whole()).contains(self.at.into()) {
            return Ok(Fit::new(Pending::Nothing));
        }
        let instance = self.instance(footprints[usize::from(self.variation)]);
        let footprint = instance.footprint;
        let pad = || PadRequest {
            may_step: false,
            at: site.at.clone(),
            footprint,
            level: self.height,
        };
        Ok(Fit {
            structure: Arc::new(Structure {
                reserved: Vec::from_iter(self.pad.then_some(footprint)),
                instances: vec![instance],
                ..Structure::default()
            }),
            ..Fit::new(self.pad.then(pad).map_or(Pending::Nothing, Pending::Pad))
        })
    }
}

impl Prop {
    /// Its name and its model.
    pub fn placer(&self) -> Placer<'_> {
        Placer {
            name: &self.name,
            kind: PlacementKind::Prop,
            model: self.model.as_ref(),
            cave: self.cave.as_deref(),
            has_pads: self.pad,
            is_joined: false,
        }
    }

    fn model_params(&self) -> ModelParams<'_> {
        ModelParams {
            model: self.model.as_ref(),
            size: self.size,
            scale: self.scale,
            variation: Some(self.variation),
        }
    }

    fn instance(&self, footprint: Rect) -> PropInstance {
        let axis = Vec2::from_angle(self.turn.to_radians());
        PropInstance {
            name: self.name.as_str().into(),
            at: self.at.into(),
            rotation: rotation(self.turn),
            scale: self.scale,
            variation: self.variation,
            footprint: OrientedRect::new(footprint, self.at.into(), axis),
            anchor: self.anchor(),
            cave: self.cave.as_deref().map(Arc::from),
            avoids_holes: false,
        }
    }

    fn anchor(&self) -> Anchor {
        match self.height {
            Some(height) if !self.pad => Anchor::Fixed {
                height: height + self.lift,
                orientation: None,
            },
            _ => Anchor::Surface {
                lift: self.lift,
                align: self.align,
            },
        }
    }
}

//! The ground that a model or a marker takes, before it is placed.

use glam::Vec2;
use orogen_core::{Lattice, Rect};
use orogen_mask::Scene;
use orogen_model::ModelSource;
use orogen_validate::{Place, Problem, Validator};

/// The most samples across a prop.
const WIDEST_SAMPLES: f32 = 1024.0;

/// The fields of a prop or a row that say what is placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ModelParams<'a> {
    pub(crate) model: Option<&'a ModelSource>,
    /// Replaces the model's footprint.
    pub(crate) size: Option<(f32, f32)>,
    pub(crate) scale: f32,
    pub(crate) variation: Option<u8>,
}

impl ModelParams<'_> {
    pub(crate) fn default_scale() -> f32 {
        1.0
    }

    pub(crate) fn validate(self, validator: &mut Validator, at: &Place) {
        if let Some(variation) = self.variation {
            let last = variations(self.model) - 1;
            validator.within(&at.field("variation"), variation, 0..=last);
        }
    }

    /// The footprint of each variation, scaled but not turned.
    pub(crate) fn footprints(self, scene: &Scene) -> Vec<Rect> {
        let given =
            |size: (f32, f32)| Rect::around([-0.5, 0.5].map(|side| side * Vec2::from(size)));
        let scaled = |own: Rect| {
            let rect = self.size.map_or(own, given);
            Rect::around([self.scale * rect.min, self.scale * rect.max])
        };
        let own = model_footprints(self.model, scene);
        own.into_iter().map(scaled).collect()
    }
}

/// A marker has one.
pub(crate) fn variations(model: Option<&ModelSource>) -> u8 {
    model.map_or(1, ModelSource::variations)
}

/// The footprint of each variation, as it is modelled. A marker's is a point.
pub(crate) fn model_footprints(model: Option<&ModelSource>, scene: &Scene) -> Vec<Rect> {
    let of_variation = |variation| {
        let model = model?;
        let of_file = || scene.footprints.get(model.path()?).copied();
        model.footprint(variation).or_else(of_file)
    };
    let footprints = (0..variations(model)).map(of_variation);
    let point = Rect::around([Vec2::ZERO]);
    footprints.map(|rect| rect.unwrap_or(point)).collect()
}

/// Refuses footprints that span too many samples.
pub(crate) fn check_width(
    footprints: &[Rect],
    at: &Place,
    lattice: Lattice,
) -> Result<(), Problem> {
    let all = footprints.iter().copied().fold(Rect::NOWHERE, Rect::union);
    let width = (all.max - all.min).max_element();
    if width <= WIDEST_SAMPLES * lattice.spacing().min_element() {
        return Ok(());
    }
    Err(at.field("scale").error(
        format!("this is {width:.0} m wide, which spans more than {WIDEST_SAMPLES} samples"),
        "lower `scale` or `size`: a model's units are taken as metres",
    ))
}

/// The degrees about +Y, from 0 up to 360, that make a `turn` from +X towards +Z.
pub(crate) fn rotation(turn: f32) -> f32 {
    (720.0 - turn) % 360.0
}

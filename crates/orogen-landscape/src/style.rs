//! The fields that all styles of landscape share.

use orogen_mask::Mask;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::model::character::Character;

/// What a recipe changes in a style. Each field that is left out has the style's own value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// The metres across the largest landform that it invents.
    pub(crate) landform: Option<f32>,
    /// The degrees of a hillside, where the design slopes as a mountain range does.
    steepness: Option<f32>,
    /// About the metres from a ridge to the head of a valley.
    hillslope: Option<f32>,
    /// How fast valleys flatten downstream.
    concavity: Option<f32>,
    /// How closely steepness follows the design's own slope, from 0 to 1 and a little more.
    follow: Option<f32>,
    /// Soil smooths away what is smaller than so many metres.
    soil: Option<f32>,
    /// From 0 to 1, the unevenness at every scale.
    roughness: Option<f32>,
    /// The metres of sediment in a valley that drains a square kilometre.
    floors: Option<f32>,
    /// From 0 to 1, how far tops are cut off at the design's own surface.
    plateau: Option<f32>,
    /// From 0 to 1, how deeply slopes are rilled.
    gullies: Option<f32>,
    /// The height at which rivers end. The ground below it is left alone.
    pub(crate) sea_level: Option<f32>,
    /// Where the rock resists: 1 stays as it was designed.
    pub(crate) hardness: Option<Mask>,
    /// Where it lies, in a `Mix`.
    pub(crate) mask: Option<Mask>,
}

impl Style {
    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place) {
        let numbers = [
            ("landform", self.landform, 1.0..=100_000.0),
            ("steepness", self.steepness, 1.0..=70.0),
            ("hillslope", self.hillslope, 1.0..=10_000.0),
            ("concavity", self.concavity, 0.0..=1.0),
            ("follow", self.follow, 0.0..=1.5),
            ("soil", self.soil, 0.0..=1000.0),
            ("roughness", self.roughness, 0.0..=1.0),
            ("floors", self.floors, 0.0..=100.0),
            ("plateau", self.plateau, 0.0..=1.0),
            ("gullies", self.gullies, 0.0..=1.0),
        ];
        for (name, value, range) in numbers {
            if let Some(value) = value {
                validator.within(&at.field(name), value, range);
            }
        }
        if let Some(height) = self.sea_level {
            validator.metres(&at.field("sea_level"), height);
        }
    }

    /// A style's `own` character with these changes.
    pub(crate) fn character(&self, own: Character) -> Character {
        let grade = |degrees: f32| libm::tanf(degrees.to_radians());
        Character {
            landform: self.landform.unwrap_or(own.landform),
            steepness: self.steepness.map_or(own.steepness, grade),
            hillslope: self.hillslope.unwrap_or(own.hillslope),
            concavity: self.concavity.unwrap_or(own.concavity),
            follow: self.follow.unwrap_or(own.follow),
            soil: self.soil.unwrap_or(own.soil),
            roughness: self.roughness.unwrap_or(own.roughness),
            floors: self.floors.unwrap_or(own.floors),
            plateau: self.plateau.unwrap_or(own.plateau),
            gullies: self.gullies.unwrap_or(own.gullies),
            ..own
        }
    }
}

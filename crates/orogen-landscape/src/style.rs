//! The fields that all styles of landscape share.

use orogen_mask::{Mask, Scene};
use orogen_schema::Describe;
use orogen_stage::Design;
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use crate::model::schedule::Schedule;
use crate::model::style_params::StyleParams;
use crate::paint::Paint;

/// What a recipe changes in a style. Each field that is left out has the style's own value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// The metres across the largest landform that it invents.
    #[schema(metres(1.0..=100_000.0), unset("suits the control grid"))]
    pub(crate) landform: Option<f32>,
    /// The degrees of a hillside, where the design slopes as a mountain range does.
    #[schema(degrees(1.0..=70.0))]
    pub(crate) steepness: Option<f32>,
    /// About the metres from a ridge to the head of a valley. Unless it is given, it is at most 0.6
    /// of `landform`.
    #[schema(metres(1.0..=10_000.0))]
    pub(crate) hillslope: Option<f32>,
    /// How fast valleys flatten downstream.
    #[schema(share())]
    pub(crate) concavity: Option<f32>,
    /// How closely steepness follows the design's own slope.
    #[schema(within(0.0..=1.5))]
    pub(crate) follow: Option<f32>,
    /// Soil smooths away what is smaller. Unless it is given, it is at most 0.12 of `landform`.
    #[schema(metres(0.0..=1000.0))]
    pub(crate) soil: Option<f32>,
    /// The unevenness at every scale.
    #[schema(share())]
    pub(crate) roughness: Option<f32>,
    /// How far the rock differs from place to place.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(share())]
    pub(crate) variety: Option<f32>,
    /// The metres across the floor of a valley that drains a square kilometre.
    #[schema(metres(0.0..=2000.0))]
    pub(crate) floors: Option<f32>,
    /// Sediment buries the foot of higher land where the design slopes by fewer degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(degrees(0.0..=20.0))]
    pub(crate) plains: Option<f32>,
    /// How far the design's own surface is left uncut between the valleys.
    #[schema(share())]
    pub(crate) plateau: Option<f32>,
    /// How deeply rivers cut into a plateau. Unless it is given, it is at most 0.3 of `landform`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(metres(0.0..=5000.0))]
    pub(crate) canyons: Option<f32>,
    /// How deeply slopes are rilled.
    #[schema(share())]
    pub(crate) gullies: Option<f32>,
    /// How far glaciers have widened the valleys.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(share())]
    pub(crate) ice: Option<f32>,
    /// How far beds of rock stand out as cliffs and benches.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(share())]
    pub(crate) strata: Option<f32>,
    /// The degrees by which those beds are tilted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(degrees(0.0..=60.0))]
    pub(crate) dip: Option<f32>,
    /// The height at which rivers end. The ground below it is left alone.
    #[schema(elevation(), unset("no sea"))]
    pub(crate) sea_level: Option<f32>,
    /// Where the rock resists: 1 stays as it was designed.
    #[schema(unset("nowhere"))]
    pub(crate) hardness: Option<Mask>,
    /// Where it lies, in a `Mix`.
    #[schema(unset("everywhere"))]
    pub(crate) mask: Option<Mask>,
}

impl Style {
    /// The values of a style's fields that a recipe leaves out, to a tenth of a degree.
    pub(crate) fn defaults(own: StyleParams) -> Vec<(&'static str, f32)> {
        let degrees = |grade: f32| (10.0 * libm::atanf(grade).to_degrees()).round() / 10.0;
        vec![
            ("steepness", degrees(own.steepness)),
            ("hillslope", own.hillslope),
            ("concavity", own.concavity),
            ("follow", own.follow),
            ("soil", own.soil),
            ("roughness", own.roughness),
            ("variety", own.variety),
            ("floors", own.floors),
            ("plains", degrees(own.plains)),
            ("plateau", own.plateau),
            ("canyons", own.canyons),
            ("gullies", own.gullies),
            ("ice", own.ice),
            ("strata", own.strata),
            ("dip", degrees(own.dip)),
        ]
    }

    /// These fields, and those of `below` where they are left out.
    pub(crate) fn over(&self, below: &Self) -> Self {
        Self {
            landform: self.landform.or(below.landform),
            steepness: self.steepness.or(below.steepness),
            hillslope: self.hillslope.or(below.hillslope),
            concavity: self.concavity.or(below.concavity),
            follow: self.follow.or(below.follow),
            soil: self.soil.or(below.soil),
            roughness: self.roughness.or(below.roughness),
            variety: self.variety.or(below.variety),
            floors: self.floors.or(below.floors),
            plains: self.plains.or(below.plains),
            plateau: self.plateau.or(below.plateau),
            canyons: self.canyons.or(below.canyons),
            gullies: self.gullies.or(below.gullies),
            ice: self.ice.or(below.ice),
            strata: self.strata.or(below.strata),
            dip: self.dip.or(below.dip),
            sea_level: self.sea_level.or(below.sea_level),
            hardness: self.hardness.clone().or_else(|| below.hardness.clone()),
            mask: self.mask.clone().or_else(|| below.mask.clone()),
        }
    }

    /// As a recipe writes it, for the style of this `name`.
    pub(crate) fn written(&self, name: &str) -> String {
        let mut fields = Vec::new();
        for (name, value) in self.numbers() {
            fields.extend(value.map(|value| format!("{name}: {value}")));
        }
        fields.extend(self.sea_level.map(|height| format!("sea_level: {height}")));
        for (name, mask) in [("hardness", &self.hardness), ("mask", &self.mask)] {
            if let Some(mask) = mask {
                fields.push(format!("{name}: {}", written_mask(mask)));
            }
        }
        format!("{name}({})", fields.join(", "))
    }

    /// What is grown for a style whose character is otherwise `own`.
    pub(crate) fn paint(&self, own: StyleParams, design: &Design, scene: &Scene) -> Paint {
        let control = design.subdivision.control_lattice();
        let suited = Schedule::landform_for(own.landform, control, design.is_control_drawn);
        Paint {
            params: self.params(own.with_landform(self.landform.unwrap_or(suited))),
            mask: self.mask.as_ref().map(|mask| mask.fit(scene)),
            hardness: self.hardness.as_ref().map(|mask| mask.fit(scene)),
        }
    }

    /// The numbers that change the character, with their names and their limits.
    fn numbers(&self) -> [(&'static str, Option<f32>); 16] {
        [
            ("landform", self.landform),
            ("steepness", self.steepness),
            ("hillslope", self.hillslope),
            ("concavity", self.concavity),
            ("follow", self.follow),
            ("soil", self.soil),
            ("roughness", self.roughness),
            ("variety", self.variety),
            ("floors", self.floors),
            ("plains", self.plains),
            ("plateau", self.plateau),
            ("canyons", self.canyons),
            ("gullies", self.gullies),
            ("ice", self.ice),
            ("strata", self.strata),
            ("dip", self.dip),
        ]
    }

    /// A style's `own` character with these changes.
    fn params(&self, own: StyleParams) -> StyleParams {
        let grade = |degrees: f32| libm::tanf(degrees.to_radians());
        StyleParams {
            landform: self.landform.unwrap_or(own.landform),
            steepness: self.steepness.map_or(own.steepness, grade),
            hillslope: self.hillslope.unwrap_or(own.hillslope),
            concavity: self.concavity.unwrap_or(own.concavity),
            follow: self.follow.unwrap_or(own.follow),
            soil: self.soil.unwrap_or(own.soil),
            roughness: self.roughness.unwrap_or(own.roughness),
            variety: self.variety.unwrap_or(own.variety),
            floors: self.floors.unwrap_or(own.floors),
            plains: self.plains.map_or(own.plains, grade),
            plateau: self.plateau.unwrap_or(own.plateau),
            canyons: self.canyons.unwrap_or(own.canyons),
            gullies: self.gullies.unwrap_or(own.gullies),
            ice: self.ice.unwrap_or(own.ice),
            strata: self.strata.unwrap_or(own.strata),
            dip: self.dip.map_or(own.dip, grade),
        }
    }
}

fn written_mask(mask: &Mask) -> String {
    let as_in_recipes = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let options = ron::Options::default().with_default_extension(as_in_recipes);
    let text = options.without_recursion_limit().to_string(mask);
    text.expect("RON can write any value")
}

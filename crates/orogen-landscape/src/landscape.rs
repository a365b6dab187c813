//! The `landscape` of a recipe: a style, or several that are painted over each other.

use std::sync::Arc;

use orogen_core::Lattice;
use orogen_mask::{Mask, Scene};
use orogen_stage::{Design, FitError, Weathered, Weathering};
use orogen_validate::{Place, Problem, Validator};
use orogen_work::Host;
use serde::{Deserialize, Serialize};

use crate::growing::{Paint, grow_terrain};
use crate::model::character::Character;
use crate::style::Style;

/// The most styles of a `Mix`.
const MOST_STYLES: usize = 16;

/// The kind of land that the design weathers into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Landscape {
    /// Branching valleys between sharp ridges.
    Mountains(Style),
    /// Glacial troughs and cirques, with scree under rock faces.
    Alpine(Style),
    /// Rounded tops, soft hollows and flood plains.
    Hills(Style),
    /// Flat tops, cliffs in level beds, and canyons.
    Mesas(Style),
    /// Dense, fine gullies.
    Badlands(Style),
    /// Styles, each painted over those before it by its mask.
    Mix(Vec<Landscape>),
}

impl Landscape {
    /// The height of the sea, if a style gives one.
    pub fn sea_level(&self) -> Option<f32> {
        self.styles(&Place::root())
            .iter()
            .find_map(|(_, style, _)| style.sea_level)
    }

    /// Each style in order, with its place and its own character.
    fn styles(&self, at: &Place) -> Vec<(Place, &Style, Character)> {
        let (style, character) = match self {
            Self::Mountains(style) => (style, Character::MOUNTAINS),
            Self::Alpine(style) => (style, Character::ALPINE),
            Self::Hills(style) => (style, Character::HILLS),
            Self::Mesas(style) => (style, Character::MESAS),
            Self::Badlands(style) => (style, Character::BADLANDS),
            Self::Mix(parts) => {
                let numbered = parts.iter().enumerate();
                return numbered
                    .flat_map(|(index, part)| part.styles(&at.item(0).item(index)))
                    .collect();
            }
        };
        vec![(at.clone(), style, character)]
    }
}

impl Weathering for Landscape {
    fn validate(&self, validator: &mut Validator, at: &Place) {
        let styles = self.styles(at);
        validator.at_most(at, styles.len(), MOST_STYLES);
        let help =
            "write styles as in `Mix([Hills(), Alpine(mask: Height(above: 600, blend: 300))])`";
        validator.require(!styles.is_empty(), at, "this `Mix` has no styles", help);
        for (index, (at, style, _)) in styles.iter().enumerate() {
            style.validate(validator, at);
            validate_mask(index, style, validator, at);
            validator.require(
                style.sea_level.is_none() || style.sea_level == self.sea_level(),
                &at.field("sea_level"),
                "a terrain has one sea, and an earlier style gives it another level",
                "give `sea_level` in one style only",
            );
        }
    }

    fn check_size(&self, _at: &Place, _control: Lattice, _levels: u32) -> Result<(), Problem> {
        Ok(())
    }

    fn masks(&self, at: &Place) -> Vec<(Place, &Mask)> {
        let mut masks = Vec::new();
        for (at, style, _) in self.styles(at) {
            masks.extend(style.mask.iter().map(|mask| (at.field("mask"), mask)));
            masks.extend(
                style
                    .hardness
                    .iter()
                    .map(|mask| (at.field("hardness"), mask)),
            );
        }
        masks
    }

    fn fit(&self, design: &Design, scene: &Scene, host: &dyn Host) -> Result<Weathered, FitError> {
        let mut paints = Vec::new();
        for (_, style, own) in self.styles(&Place::root()) {
            paints.push(Paint {
                character: style.character(own),
                is_landform_given: style.landform.is_some(),
                mask: style.mask.as_ref(),
                hardness: style.hardness.as_ref(),
            });
        }
        let (terrain, maps) = grow_terrain(design, &paints, self.sea_level(), scene, host)?;
        Ok(Weathered {
            source: Arc::new(terrain),
            maps,
        })
    }
}

/// The first style lies everywhere, and each later one where its mask says.
fn validate_mask(index: usize, style: &Style, validator: &mut Validator, at: &Place) {
    match (index, &style.mask) {
        (0, Some(_)) => validator.report(at.field("mask").error(
            "the first style lies wherever no other does",
            "put it second in a `Mix([…])`, or spare some ground with `hardness`",
        )),
        (1.., None) => {
            validator.report(at.error("this style would cover all before it", "give it a `mask`"))
        }
        (0, None) | (1.., Some(_)) => {}
    }
}

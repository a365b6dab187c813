//! The roughness that a recipe asks of subdivision.

use orogen_schema::Describe;
use orogen_validate::{Input, Place, Validator};
use serde::{Deserialize, Serialize};

use crate::offset::Offset;
use crate::unmasked::Unmasked;

/// How rough the ground is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Displace<M> {
    /// The kind of offset.
    #[serde(default)]
    pub offset: Offset,
    /// The first level's scale.
    #[schema(distance(), upright())]
    pub amplitude: f32,
    /// How the scale shrinks from level to level.
    #[serde(default)]
    pub falloff: Falloff,
    /// The way that a mesh's vertices move.
    #[serde(default)]
    pub direction: Direction,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    pub mask: Option<M>,
}

impl Default for Displace<Unmasked> {
    fn default() -> Self {
        Self {
            offset: Offset::default(),
            amplitude: 0.0,
            falloff: Falloff::default(),
            direction: Direction::default(),
            mask: None,
        }
    }
}

impl<M> Displace<M> {
    /// Checks every value but the mask. `levels` is the number of subdivisions, if that is known.
    pub fn validate(&self, validator: &mut Validator, at: &Place, levels: Option<u32>) {
        self.falloff
            .validate(validator, &at.field("falloff"), levels);
        self.offset.validate(validator, &at.field("offset"));
    }

    /// As [`Self::validate`], for points that can only move up and down.
    pub fn validate_heights(&self, validator: &mut Validator, at: &Place, levels: Option<u32>) {
        self.validate(validator, at, levels);
        validator.require(
            self.direction == Direction::Up,
            &at.field("direction"),
            "these points only move up and down",
            "leave `direction` out, or use a `Mesh`",
        );
    }

    /// The files that it names outside its mask. `at` is its own place.
    pub fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        let Some((path, name)) = self.offset.image() else {
            return Vec::new();
        };
        vec![Input {
            path,
            place: at.field("offset").field("path"),
            image: Some(name),
        }]
    }
}

/// The factor on the amplitude at each level k, counted from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum Falloff {
    /// β^k, for the ratio β.
    #[schema(share(), example(&[0.5]))]
    Ratio(f32),
    /// 2^(−kH), for the Hurst exponent H.
    #[schema(within(0..=4), example(&[1.0]))]
    Hurst(f32),
    /// The k-th entry, and 0 past the last.
    #[schema(within(0..=100), fewest(1), example(&[1.0]))]
    Table(Vec<f32>),
}

impl Default for Falloff {
    fn default() -> Self {
        Self::Ratio(0.5)
    }
}

impl Falloff {
    /// The factor at a level.
    pub fn factor(&self, level: u32) -> f32 {
        match self {
            Self::Ratio(ratio) => (0..level).fold(1.0, |factor, _| factor * ratio),
            Self::Hurst(exponent) => libm::exp2f(-(level as f32) * exponent),
            Self::Table(factors) => factors.get(level as usize).copied().unwrap_or(0.0),
        }
    }

    fn validate(&self, validator: &mut Validator, at: &Place, levels: Option<u32>) {
        if let Self::Table(factors) = self {
            validate_table(validator, &at.item(0), factors, levels);
        }
    }
}

fn validate_table(validator: &mut Validator, at: &Place, factors: &[f32], levels: Option<u32>) {
    let covered = factors.len();
    if let Some(levels) = levels
        && covered < levels as usize
    {
        let message =
            format!("the table covers {covered} of the {levels} levels, so the rest are smooth");
        validator.report(at.warning(message, "give one factor for each level; 0 is smooth"));
    }
}

/// The way that offsets move a mesh's vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Direction {
    /// Along +Y.
    #[default]
    Up,
    /// Out of the surface, for cliffs, rocks and asteroids.
    Normal,
}

//! Offsets that are functions of position.

use orogen_core::{Channel, ImageName};
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::limits::OCTAVES;
use crate::perlin::{default_gain, default_octaves};

/// A pattern over the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub enum Waveform {
    /// Fractal noise within ±1.
    Perlin {
        /// The size of the largest features.
        #[schema(length())]
        wavelength: f32,
        /// How many ever finer layers are summed.
        #[serde(default = "default_octaves")]
        #[schema(within(1..=OCTAVES))]
        octaves: u32,
        /// Each octave's strength over the last's.
        #[serde(default = "default_gain")]
        #[schema(share())]
        gain: f32,
    },
    /// A sum of plane waves.
    #[schema(fewest(1))]
    Sines(Vec<Sine>),
    /// A grey image, with black at -1 and white at 1. It is mirrored to cover the ground.
    Image {
        /// The file, relative to the recipe.
        #[schema(path())]
        path: String,
        /// The part of each pixel, unless the file is grey.
        channel: Option<Channel>,
        /// The layer of an EXR that has several.
        layer: Option<String>,
        /// The ground that it covers.
        #[schema(length(), sides())]
        size: (f32, f32),
    },
}

impl Waveform {
    /// The image that it reads, with its path as the recipe holds it.
    pub(crate) fn image(&self) -> Option<(&str, ImageName)> {
        match self {
            Self::Perlin { .. } | Self::Sines(_) => None,
            Self::Image {
                path,
                channel,
                layer,
                ..
            } => {
                let name = ImageName {
                    path: path.clone(),
                    channel: *channel,
                    layer: layer.clone(),
                };
                Some((path, name))
            }
        }
    }

    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place) {
        if let Self::Sines(waves) = self {
            validate_sines(validator, at, waves);
        }
    }
}

fn validate_sines(validator: &mut Validator, at: &Place, waves: &[Sine]) {
    validator.require(
        (1..=256).contains(&waves.len()),
        at,
        "`Sines` takes 1 to 256 waves",
        "write `Sines([(wavelength: 50)])`",
    );
}

/// A plane wave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Sine {
    /// Its weight in the sum.
    #[serde(default = "default_amplitude")]
    #[schema(within(-100..=100))]
    pub amplitude: f32,
    /// From crest to crest.
    #[schema(length())]
    pub wavelength: f32,
    /// The way it travels, in degrees from +X towards +Z.
    #[serde(default)]
    #[schema(angle())]
    pub direction: f32,
    /// Its phase at the origin.
    #[serde(default)]
    #[schema(angle())]
    pub phase: f32,
}

fn default_amplitude() -> f32 {
    1.0
}

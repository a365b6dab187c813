//! Offsets that are functions of position.

use orogen_core::{Channel, ImageName};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::perlin::{Octaves, default_gain, default_octaves};

/// A pattern over the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Waveform {
    /// Fractal noise within ±1.
    Perlin {
        /// The size of the largest features, in metres.
        wavelength: f32,
        /// How many ever finer layers are summed. The default is 4.
        #[serde(default = "default_octaves")]
        octaves: u32,
        /// Each octave's strength over the last's. The default is 0.5.
        #[serde(default = "default_gain")]
        gain: f32,
    },
    /// A sum of plane waves.
    Sines(Vec<Sine>),
    /// A grey image, with black at -1 and white at 1. It is mirrored to cover the ground.
    Image {
        /// The file, relative to the recipe.
        path: String,
        /// The part of each pixel, unless the file is grey.
        channel: Option<Channel>,
        /// The layer of an EXR that has several.
        layer: Option<String>,
        /// The metres that it covers along X and Z.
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
        match *self {
            Self::Perlin {
                wavelength,
                octaves,
                gain,
            } => {
                let scales = Octaves {
                    wavelength,
                    count: octaves,
                    gain,
                };
                scales.validate(validator, at);
            }
            Self::Sines(ref waves) => validate_sines(validator, at, waves),
            Self::Image { size, .. } => validator.size(&at.field("size"), size),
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
    validator.each(&at.item(0), waves, |validator, at, wave| {
        validator.within(&at.field("amplitude"), wave.amplitude, -100.0..=100.0);
        validator.length(&at.field("wavelength"), wave.wavelength);
        validator.angle(&at.field("direction"), wave.direction);
        validator.angle(&at.field("phase"), wave.phase);
    });
}

/// A plane wave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sine {
    /// Its weight in the sum. The default is 1.
    #[serde(default = "default_amplitude")]
    pub amplitude: f32,
    /// Metres from crest to crest.
    pub wavelength: f32,
    /// The way it travels, in degrees from +X towards +Z.
    #[serde(default)]
    pub direction: f32,
    /// Its phase at the origin, in degrees.
    #[serde(default)]
    pub phase: f32,
}

fn default_amplitude() -> f32 {
    1.0
}

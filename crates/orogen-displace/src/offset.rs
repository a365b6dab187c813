//! The kinds of offset.

use orogen_core::ImageName;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::waveform::Waveform;

/// What a new point is moved by, in units of its level's amplitude.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Offset {
    /// Evenly spread within ±1.
    Uniform,
    /// Normally distributed, with a standard deviation of 1.
    #[default]
    Gaussian,
    /// The chaotic logistic sequence, centred and scaled into ±1.
    Logistic,
    /// A waveform's value at the point.
    Procedural(Waveform),
}

impl Offset {
    /// The path and the name of the image that it reads, if it reads one.
    pub fn image(&self) -> Option<(&str, ImageName)> {
        match self {
            Self::Uniform | Self::Gaussian | Self::Logistic => None,
            Self::Procedural(waveform) => waveform.image(),
        }
    }

    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place) {
        match self {
            Self::Uniform | Self::Gaussian | Self::Logistic => {}
            Self::Procedural(waveform) => waveform.validate(validator, &at.item(0)),
        }
    }
}

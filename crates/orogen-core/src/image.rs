//! The images that masks, stamps and offsets read.

use std::collections::BTreeMap;

use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::heights::Heights;

/// The images that a recipe names, each with values from 0 to 1.
pub type Images = BTreeMap<ImageName, Heights>;

/// One grey picture, of the several that a file may hold.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImageName {
    /// The file, relative to the recipe.
    pub path: String,
    /// The part of each pixel, unless the file is grey.
    pub channel: Option<Channel>,
    /// The layer of an EXR that has several.
    pub layer: Option<String>,
}

impl From<&str> for ImageName {
    /// The picture in a grey file.
    fn from(path: &str) -> Self {
        Self {
            path: path.into(),
            channel: None,
            layer: None,
        }
    }
}

/// The part of a pixel that is its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Describe)]
#[allow(missing_docs, reason = "the channels name themselves")]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    /// Three bytes that count tenths of a metre up from -10,000 m.
    TerrainRgb,
    /// Three bytes that count 256ths of a metre up from -32,768 m.
    Terrarium,
}

impl Channel {
    /// Whether it packs metres into the three colours.
    pub fn is_packed(self) -> bool {
        matches!(self, Self::TerrainRgb | Self::Terrarium)
    }
}

//! A `surface`, as the recipe has it.

use orogen_schema::Describe;
use orogen_validate::{Input, Place};
use serde::{Deserialize, Serialize};

use crate::builtin::{self, BuiltIn};
use crate::files::TextureFiles;
use crate::set::TextureSet;

/// How much of the slow variation a game's own textures take, of which nothing else is known.
const VARIATION_OF_FILES: f32 = 0.6;

/// Where the textures of a material or a road come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(rename = "Surface", deny_unknown_fields)]
pub enum TextureSource {
    /// Short turf.
    Grass,
    /// Trodden earth with a few stones.
    Dirt,
    /// Fine, with ripples.
    Sand,
    /// Loose stones.
    Gravel,
    /// Weathered and jointed.
    Rock,
    /// Drifted by the wind.
    Snow,
    /// Fallen leaves and twigs.
    Litter,
    /// Paving of rounded stones.
    Cobbles,
    /// Worn tarmac.
    Asphalt,
    /// The game's own images.
    Files(TextureFiles),
}

/// The two ways in which a surface is made.
enum Origin<'a> {
    BuiltIn(&'static BuiltIn),
    Files(&'a TextureFiles),
}

impl TextureSource {
    /// The files that it names.
    pub fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        match self.origin() {
            Origin::BuiltIn(_) => Vec::new(),
            Origin::Files(files) => files.inputs(at),
        }
    }

    /// A word for it that is safe in a file's name. Two `Files` may have the same.
    pub fn label(&self) -> String {
        match self.origin() {
            Origin::BuiltIn(surface) => surface.name.into(),
            Origin::Files(files) => files.label(),
        }
    }

    /// A built-in surface's mean colour in sRGB, which is known without making it.
    pub fn built_in_color(&self) -> Option<[u8; 3]> {
        match self.origin() {
            Origin::BuiltIn(surface) => Some(surface.color),
            Origin::Files(_) => None,
        }
    }

    /// The metres that its images span along u.
    pub fn size(&self) -> f32 {
        match self.origin() {
            Origin::BuiltIn(surface) => surface.size,
            Origin::Files(files) => files.size,
        }
    }

    /// Makes a built-in surface's textures.
    pub fn built_in_textures(&self) -> Option<TextureSet> {
        match self.origin() {
            Origin::BuiltIn(surface) => Some(surface.textures()),
            Origin::Files(_) => None,
        }
    }

    /// From 0 to 1, how much of [`variation`](crate::variation) suits it: a meadow takes all, and
    /// snow next to none.
    pub fn variation(&self) -> f32 {
        match self.origin() {
            Origin::BuiltIn(surface) => surface.variation,
            Origin::Files(_) => VARIATION_OF_FILES,
        }
    }

    fn origin(&self) -> Origin<'_> {
        Origin::BuiltIn(match self {
            Self::Grass => &builtin::GRASS,
            Self::Dirt => &builtin::DIRT,
            Self::Sand => &builtin::SAND,
            Self::Gravel => &builtin::GRAVEL,
            Self::Rock => &builtin::ROCK,
            Self::Snow => &builtin::SNOW,
            Self::Litter => &builtin::LITTER,
            Self::Cobbles => &builtin::COBBLES,
            Self::Asphalt => &builtin::ASPHALT,
            Self::Files(files) => return Origin::Files(files),
        })
    }
}

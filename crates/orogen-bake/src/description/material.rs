//! A material in the manifest.

use orogen_texture::tint;
use serde::{Deserialize, Serialize};

/// One kind of ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaterialEntry {
    /// The recipe's name for it.
    pub name: String,
    /// Its mean, in sRGB.
    pub color: [u8; 3],
    /// The game's texture for it. Like a way's name, it is written even as `null`.
    pub texture: Option<String>,
    /// The name of its surface.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surface: Option<String>,
    /// The factor in linear light that gives that surface's colour map the mean `color`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tint: Option<[f32; 3]>,
}

impl MaterialEntry {
    /// Takes its tint from the `mean` of a surface, if that is its own.
    pub(crate) fn set_tint(&mut self, surface: &str, mean: [u8; 3]) {
        if self.surface.as_deref() == Some(surface) {
            self.tint = Some(tint(self.color, mean).into());
        }
    }
}

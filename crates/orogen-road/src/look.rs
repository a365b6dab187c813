//! What a road and its structures are made of.

use orogen_texture::TextureSource;
use serde::Serialize;

/// It shapes no ground, so nothing is fitted again when it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RoadLook {
    /// What it is paved with. Without it, it is a plain colour.
    pub surface: Option<TextureSource>,
    /// The mean of its paving in sRGB. Without it, that of its surface.
    pub color: Option<[u8; 3]>,
    /// What its bridges and tunnels are built of. Without it, they are a plain colour.
    pub masonry: Option<TextureSource>,
}

/// The two materials of a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum RoadPart {
    /// The surface that is driven on.
    Paving,
    /// Decks, parapets, piers, abutments and the tubes of tunnels.
    Masonry,
}

//! All that is known of a terrain before any piece of it is loaded.

use std::fmt;
use std::sync::Arc;

use bevy::asset::AssetPath;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use serde::Deserialize;

use crate::content::{Collider, Drawable, Placements, Texels};
use crate::source::Source;
use crate::tree::Node;

/// A recipe has at most this many materials.
pub(crate) const MOST_MATERIALS: usize = 32;

/// A terrain's `NAME.json` or `NAME_stream.json`. Load it with the `AssetServer`, and give it to a
/// [`Terrain`](crate::Terrain).
#[derive(Asset, TypePath)]
pub struct Manifest(pub(crate) Arc<Description>);

impl fmt::Debug for Manifest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Manifest").finish_non_exhaustive()
    }
}

pub(crate) struct Description {
    pub(crate) root: Arc<Node>,
    pub(crate) horizon: Option<Source<Drawable>>,
    pub(crate) materials: Vec<TerrainMaterial>,
    pub(crate) surfaces: Vec<Surface>,
    /// The variations of each model, by its name.
    pub(crate) models: HashMap<String, Vec<Variation>>,
    pub(crate) placers: HashMap<String, Placer>,
    pub(crate) cover: Vec<CoverRule>,
    pub(crate) has_navmesh: bool,
}

#[cfg(test)]
impl Description {
    /// One with nothing but its tree.
    pub(crate) fn bare(root: Node) -> Self {
        Self {
            root: Arc::new(root),
            horizon: None,
            materials: Vec::new(),
            surfaces: Vec::new(),
            models: HashMap::new(),
            placers: HashMap::new(),
            cover: Vec::new(),
            has_navmesh: false,
        }
    }
}

/// One of the recipe's materials.
pub(crate) struct TerrainMaterial {
    pub(crate) named_color: NamedColor,
    pub(crate) surface: Option<String>,
    pub(crate) texture: Option<Handle<Image>>,
}

/// What a tile's maps need to know of a material.
#[derive(Clone, Hash)]
pub(crate) struct NamedColor {
    pub(crate) name: String,
    /// In sRGB.
    pub(crate) color: [u8; 3],
}

pub(crate) struct Surface {
    pub(crate) name: String,
    /// The metres across its width.
    pub(crate) size: f32,
    pub(crate) resolution: UVec2,
    /// In sRGB.
    pub(crate) mean: [u8; 3],
    pub(crate) is_regular: bool,
    /// Its colours, its normals, and its height and roughness.
    pub(crate) images: Source<Vec<Texels>>,
}

pub(crate) struct Variation {
    /// Finest first.
    pub(crate) lods: Vec<ModelLod>,
    pub(crate) collider: Option<Source<Collider>>,
}

pub(crate) struct ModelLod {
    /// In metres.
    pub(crate) error: f32,
    pub(crate) mesh: Source<Drawable>,
}

/// A scatter rule, or the props or rows of one name.
pub(crate) struct Placer {
    /// A marker has none.
    pub(crate) model: Option<String>,
    /// All that hold any of a prop or a row. A scatter rule may be anywhere, and has none.
    pub(crate) files: Option<Vec<Source<Placements>>>,
}

/// The fields are those of "Density maps" in docs/spec/runtime.md.
#[derive(Clone, Deserialize)]
pub(crate) struct CoverRule {
    pub(crate) model: String,
    pub(crate) variations: u8,
    pub(crate) seed: u32,
    pub(crate) cell: f64,
    pub(crate) texel: [f64; 2],
    pub(crate) scale: [f32; 2],
    pub(crate) align: f32,
    pub(crate) range: f32,
    pub(crate) ground_color: f32,
}

/// The path of a material's `texture`, which the recipe gave.
pub(crate) fn texture_path(text: &str) -> Option<AssetPath<'static>> {
    AssetPath::try_parse(text)
        .map(AssetPath::into_owned)
        .inspect_err(|error| error!("the texture `{text}` is not an asset's path: {error}"))
        .ok()
}

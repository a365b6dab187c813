//! A model in the manifest.

use orogen_core::Rect;
use serde::{Deserialize, Serialize};

use super::{Bounds, MeshFile};

/// A thing that is placed, written once for the whole terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelEntry {
    /// What placements and cover call it.
    pub name: String,
    /// The files of the images that its meshes name.
    pub images: Vec<String>,
    /// The shapes that a placement chooses among.
    pub variations: Vec<VariationEntry>,
}

/// One shape of a model. Lengths are metres from its own origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariationEntry {
    /// The box around its finest level.
    pub bounds: Bounds,
    /// The ground that it stands on.
    pub footprint: Footprint,
    /// From the finest to the far stand-in.
    pub lods: Vec<MeshFile>,
    /// Its mesh for physics, unless a player walks through it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collider: Option<MeshFile>,
}

/// A rectangle on the ground, in metres from a model's origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    /// The lowest X and Z.
    pub min: [f32; 2],
    /// The highest.
    pub max: [f32; 2],
}

impl ModelEntry {
    /// A file that only it has.
    pub(super) fn first_mesh(&self) -> Option<&String> {
        Some(&self.variations.first()?.lods.first()?.file)
    }
}

impl From<Rect> for Footprint {
    fn from(rect: Rect) -> Self {
        Self {
            min: rect.min.into(),
            max: rect.max.into(),
        }
    }
}

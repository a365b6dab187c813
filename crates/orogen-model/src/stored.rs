//! How serde stores those parts of a model that belong to other crates.

use glam::{Vec2, Vec3};
use orogen_core::{Rect, Surface, as_bytes};
use orogen_texture::Wrap;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Surface")]
pub(crate) struct StoredSurface {
    #[serde(with = "as_bytes")]
    positions: Vec<Vec3>,
    #[serde(with = "as_bytes")]
    normals: Vec<Vec3>,
    #[serde(with = "as_bytes")]
    tangents: Vec<[f32; 4]>,
    uvs: Vec<Vec<Vec2>>,
    #[serde(with = "as_bytes")]
    colors: Vec<[u16; 4]>,
    #[serde(with = "as_bytes")]
    triangles: Vec<[u32; 3]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rect")]
pub(crate) struct StoredRect {
    min: Vec2,
    max: Vec2,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Wrap")]
pub(crate) enum StoredWrap {
    Repeat,
    Clamp,
}

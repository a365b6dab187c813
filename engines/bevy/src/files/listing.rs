//! The fields of a stream manifest that the plugin needs, as they are written.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::error::Error;
use crate::manifest::CoverRule;

const FORMAT: u32 = 1;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    Error::check_fetched(json)?;
    let json = json.strip_prefix(BYTE_ORDER_MARK).unwrap_or(json);
    Ok(serde_json::from_slice(json)?)
}

#[derive(Deserialize)]
pub(super) struct Header {
    format: u32,
    /// The whole manifest has these, and a stream manifest does not.
    pub(super) tiles: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct Listing {
    pub(super) spacing: Option<[f32; 2]>,
    #[serde(default)]
    pub(super) materials: Vec<MaterialEntry>,
    #[serde(default)]
    pub(super) surfaces: Vec<SurfaceEntry>,
    #[serde(default)]
    pub(super) models: Vec<ModelEntry>,
    #[serde(default)]
    pub(super) cover: Vec<CoverRule>,
    #[serde(default)]
    pub(super) placements: Vec<PlacerEntry>,
    pub(super) horizon: Option<String>,
    pub(super) navmesh: Option<IgnoredAny>,
    pub(super) root: NodeEntry,
    #[serde(default)]
    pub(super) files: HashMap<String, FileEntry>,
}

impl Listing {
    pub(super) fn parse(json: &[u8]) -> Result<Self, Error> {
        let Header { format, .. } = parse(json)?;
        if format > FORMAT {
            return Err(Error::Format(format));
        }
        parse(json)
    }
}

#[derive(Deserialize)]
pub(super) struct PageEntry {
    pub(super) children: Vec<NodeEntry>,
    #[serde(default)]
    pub(super) files: HashMap<String, FileEntry>,
}

#[derive(Deserialize)]
pub(super) struct NodeEntry {
    pub(super) level: u32,
    pub(super) x: u32,
    pub(super) z: u32,
    pub(super) bounds: Bounds,
    #[serde(default)]
    pub(super) lods: Vec<LodEntry>,
    pub(super) collider: Option<String>,
    pub(super) roads_collider: Option<String>,
    pub(super) color: Option<String>,
    pub(super) shade: Option<String>,
    #[serde(default)]
    pub(super) splats: Vec<String>,
    #[serde(default)]
    pub(super) cover: Vec<Option<String>>,
    pub(super) water: Option<String>,
    pub(super) roads: Option<String>,
    pub(super) placements: Option<String>,
    pub(super) navmesh: Option<String>,
    #[serde(default)]
    pub(super) children: Vec<NodeEntry>,
    pub(super) page: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Bounds {
    pub(super) min: [f32; 3],
    pub(super) max: [f32; 3],
}

#[derive(Deserialize)]
pub(super) struct LodEntry {
    pub(super) file: String,
    #[serde(default)]
    pub(super) triangles: u32,
    #[serde(default)]
    pub(super) error: f32,
    pub(super) normal_map: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct MaterialEntry {
    pub(super) name: String,
    pub(super) color: [u8; 3],
    pub(super) texture: Option<String>,
    pub(super) surface: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct SurfaceEntry {
    pub(super) name: String,
    pub(super) size: f32,
    pub(super) resolution: [u32; 2],
    pub(super) color: String,
    pub(super) normal: String,
    pub(super) height_roughness: String,
    pub(super) mean: [u8; 3],
    #[serde(default)]
    pub(super) regular: bool,
}

#[derive(Deserialize)]
pub(super) struct ModelEntry {
    pub(super) name: String,
    #[serde(default)]
    pub(super) images: Vec<String>,
    pub(super) variations: Vec<VariationEntry>,
}

#[derive(Deserialize)]
pub(super) struct VariationEntry {
    pub(super) lods: Vec<LodEntry>,
    pub(super) collider: Option<LodEntry>,
}

#[derive(Deserialize)]
pub(super) struct PlacerEntry {
    pub(super) name: String,
    pub(super) kind: String,
    pub(super) model: Option<String>,
    #[serde(default)]
    pub(super) files: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct FileEntry {
    pub(super) bytes: u64,
    /// The first digits of BLAKE3, in hexadecimal.
    pub(super) hash: String,
}

//! From a recipe and its inputs to a list of jobs, and from each job to bytes.
//!
//! Two jobs with the same fingerprint write the same bytes. Nothing here touches a file: the caller
//! passes the inputs in and takes the outputs through a [`Sink`].

orogen_identity::declare_source_hash!();

pub mod description;
pub mod diff;
pub mod draft;
pub mod freezing;
pub mod inspect;
pub mod movement;
pub mod overlay;
pub mod sketch;

mod check;
mod cost;
mod grid;
mod identity;
mod inputs;
mod job;
mod kind;
mod mesh;
mod name;
mod plan;
mod profile;
mod sources;
mod storage;
mod stride;
mod tile;
mod track;

pub use grid::{
    LodAsset, ModelAsset, SurfaceTextures, Terrain, TerrainPoint, TileOutputs, VariationAsset,
};
pub use identity::identity;
pub use inputs::Inputs;
pub use job::{Failure, Job, Sink, WriteSeek};
pub use orogen_export::GENERATOR;
pub use orogen_model::{Alpha, ModelMaterial};
pub use orogen_placement::{
    CoverInstance, CoverRule, DensityMap, LodHeights, Placement, PlacementKind,
};
pub use orogen_texture::Wrap;
pub use orogen_work::{Cancel, Cancelled, Evaluation};
pub use plan::{Plan, Prepared};
pub use sources::{SourceChange, Sources};
pub use tile::{MeshPart, Tile, TileMesh};

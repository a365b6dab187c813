//! A terrain compiler for games: RON recipes in, glTF out.
//!
//! [`build`] is `orogen build` for a game's own `xtask`, [`build_script`] is the same for its
//! `build.rs`, and a [`Terrain`] makes tiles in memory. The default feature `cli` adds the command
//! line and its server, and includes `watch`, which adds the watcher.
//!
//! ```no_run
//! let summary = orogen::build(&orogen::Options::default(), &|event| println!("{event:?}"))?;
//! assert!(summary.is_success());
//! # Ok::<(), orogen::Error>(())
//! ```
//!
//! This crate is Orogen's whole public interface. The `orogen-*` crates behind it are its parts,
//! and may change in any release.

#[cfg(feature = "cli")]
pub mod cli;

mod cargo;
mod terrain;

pub use cargo::build_script;
pub use orogen_bake::description::{Bounds, Footprint, MaterialEntry, PlacementEntry};
pub use orogen_bake::{
    Alpha, CoverInstance, CoverRule, DensityMap, LodAsset, LodHeights, MeshPart, ModelAsset,
    ModelMaterial, Placement, PlacementKind, SurfaceTextures, Tile, TileMesh, VariationAsset, Wrap,
};
pub use orogen_build::{
    CheckChange, CoverChange, Diff, Error, Event, Folders, Inspection, MaterialChange, Mode,
    Movement, Observer, Options, PlacementChange, Reason, RoadFigures, Summary, SurfaceChange,
    build, clean, inspect, migrate,
};
#[cfg(feature = "watch")]
pub use orogen_build::{Detection, watch};
pub use orogen_recipe::{Diagnostic, Location, Severity};
pub use terrain::{Terrain, Terrain as HeightField, TerrainOptions};

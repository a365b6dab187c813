//! Streams a terrain that Orogen has built: add [`OrogenPlugin`], and spawn a [`Terrain`].
//!
//! Only the stream manifest is one of Bevy's assets. Every other file is read when a camera needs
//! it, and is checked against the manifest's hash. So a rebuild replaces just the pieces that
//! changed, and a damaged file never reaches a parser.
//!
//! With the feature `library`, `Manifest::from_library` shows a terrain that is made in memory.

mod cache;
mod content;
mod error;
mod files;
mod heights;
mod instances;
#[cfg(feature = "library")]
mod library;
mod llvmpipe;
mod manifest;
mod named;
mod pass;
mod piece;
mod shading;
mod shown;
mod source;
mod spawner;
mod stream;
mod terrain;
mod tree;
mod viewers;

use bevy::prelude::*;

pub use crate::heights::TerrainHeights;
pub use crate::manifest::Manifest;
pub use crate::named::{Placement, TerrainPlacements};
pub use crate::piece::{
    GroundMaps, NavmeshArea, Part, TerrainCollider, TerrainNavmesh, TerrainPiece,
};
pub use crate::terrain::{NeedsColliders, Terrain, TerrainStatus};

/// Streams every [`Terrain`]. Add it after Bevy's `DefaultPlugins`.
#[derive(Debug, Default)]
pub struct OrogenPlugin;

/// The systems that spawn and despawn pieces of terrain. They run in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OrogenSystems;

impl Plugin for OrogenPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            files::reload_mended,
            viewers::follow,
            stream::stream,
            shading::repaint,
        );
        app.add_plugins((shading::plugin, instances::plugin, llvmpipe::plugin))
            .init_asset::<Manifest>()
            .register_asset_loader(files::ManifestLoader)
            .register_required_components::<Terrain, stream::Streamer>()
            .add_observer(stream::stop)
            .add_systems(Update, systems.chain().in_set(OrogenSystems));
    }
}

//! Streams a terrain that Orogen has built: add [`OrogenPlugin`], and spawn a [`Terrain`].
//!
//! Only the manifest is one of Bevy's assets. Every other file is read when a camera needs it, and
//! is checked against the manifest's hash. So a rebuild replaces just the pieces that changed, and
//! a damaged file never reaches a parser.

mod choice;
mod error;
mod failures;
mod file;
mod heights;
mod listing;
mod manifest;
mod model;
mod palette;
mod piece;
mod plan;
mod scatter;
mod source;
mod spawn;
mod splat;
mod store;
mod stream;
mod surface;
mod terrain;
mod viewers;

use bevy::asset::embedded_asset;
use bevy::prelude::*;

pub use crate::heights::TerrainHeights;
pub use crate::manifest::Manifest;
pub use crate::source::{Part, TerrainPiece};
pub use crate::surface::TerrainCollider;
pub use crate::terrain::{NeedsColliders, Terrain, TerrainStatus};

/// Streams every [`Terrain`]. Add it after Bevy's `DefaultPlugins`.
#[derive(Debug, Default)]
pub struct OrogenPlugin;

/// The systems that spawn and despawn pieces of terrain. They run in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OrogenSystems;

impl Plugin for OrogenPlugin {
    fn build(&self, app: &mut App) {
        embedded_asset!(app, "splat.wgsl");
        let systems = (
            viewers::follow,
            palette::refresh,
            splat::repaint,
            stream::stream,
            scatter::populate,
        );
        app.add_plugins(MaterialPlugin::<splat::SplatMaterial>::default())
            .init_asset::<Manifest>()
            .register_asset_loader(manifest::ManifestLoader)
            .register_required_components::<Terrain, viewers::Viewers>()
            .register_required_components::<Terrain, palette::Palette>()
            .register_required_components::<Terrain, stream::Streamer>()
            .add_observer(stream::stop)
            .add_systems(Update, systems.chain().in_set(OrogenSystems));
    }
}

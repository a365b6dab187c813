//! Loads the stream manifest as one of Bevy's assets, from its own path or from that of `NAME.json`.

use std::sync::Arc;
use std::time::Duration;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::IoTaskPool;

use super::file::{beside, read};
use super::listing::{self, Header, Listing};
use crate::cache::RETRY;
use crate::error::Error;
use crate::manifest::{Manifest, texture_path};
use crate::terrain::Terrain;

const SUFFIX: &str = "_stream";

#[derive(TypePath)]
pub(crate) struct ManifestLoader;

impl AssetLoader for ManifestLoader {
    type Asset = Manifest;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Manifest> {
        let mut path = context.path().clone_owned();
        let mut json = Vec::new();
        if stem(&path).ends_with(SUFFIX) {
            reader.read_to_end(&mut json).await?;
        }
        if !is_stream_manifest(&path, &json) {
            path = stream_manifest_of(&path);
            let bytes = context.read_asset_bytes(path.clone()).await;
            json = bytes.map_err(|error| Error::unreadable(error).in_file(&path))?;
        }
        let texture = |text: &str| Some(context.load(texture_path(text)?));
        let described = Listing::parse(&json).and_then(|it| super::describe(it, &path, texture));
        let description = described.map_err(|error| error.in_file(&path))?;
        Ok(Manifest(Arc::new(description)))
    }
}

/// A terrain's own name may end as a stream manifest's does, so that takes a look inside.
fn is_stream_manifest(path: &AssetPath, json: &[u8]) -> bool {
    let is_whole = || listing::parse(json).is_ok_and(|header: Header| header.tiles.is_some());
    stem(path).ends_with(SUFFIX) && !is_whole()
}

fn stream_manifest_of(manifest: &AssetPath) -> AssetPath<'static> {
    beside(manifest, &format!("{}{SUFFIX}.json", stem(manifest)))
}

fn stem(path: &AssetPath) -> String {
    let stem = path.path().file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// Loads a manifest again once it would load. Bevy's watcher knows only the files of a load that
/// has succeeded, and each load that fails logs an error.
pub(crate) fn reload_mended(
    terrains: Query<&Terrain>,
    server: Res<AssetServer>,
    time: Res<Time<Real>>,
    mut next_retry: Local<Duration>,
) {
    if time.elapsed() < *next_retry {
        return;
    }
    *next_retry = time.elapsed() + RETRY;
    let handles = terrains.iter().map(|terrain| &terrain.manifest);
    let failed = handles.filter(|&handle| server.load_state(handle).is_failed());
    for path in failed.filter_map(Handle::path) {
        let (server, path) = (server.clone(), path.clone());
        let retry = async move {
            if try_to_load(&server, &path).await.is_ok() {
                server.reload(path);
            }
        };
        IoTaskPool::get().spawn(retry).detach();
    }
}

async fn try_to_load(server: &AssetServer, path: &AssetPath<'static>) -> Result<(), Error> {
    let mut json = read(server, path).await?;
    if !is_stream_manifest(path, &json) {
        json = read(server, &stream_manifest_of(path)).await?;
    }
    super::describe(Listing::parse(&json)?, path, |_| None).map(drop)
}

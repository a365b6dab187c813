//! A terrain's files, read through the game's asset source and checked against their hashes.

use std::collections::HashMap;
use std::path::Path;

use bevy::asset::{AssetPath, AssetServerMode};
use bevy::prelude::*;

use super::{glb, listing, placements};
use crate::content::{Geometry, Placements, Texels};
use crate::error::Error;
use crate::source::Source;

/// Memory for each byte of a mesh or placement file. Meshes are held for drawing and again for
/// height queries, with wider colours and indices than the file's.
const GROWTH: f64 = 2.5;
/// The same for an image whose size is not listed.
const IMAGE_GROWTH: u64 = 4;
const BYTES_A_TEXEL: u64 = 4;

/// The files that a stream manifest or a page lists.
pub(super) struct Folder {
    manifest: AssetPath<'static>,
    files: HashMap<String, listing::FileEntry>,
}

impl Folder {
    pub(super) fn new(
        manifest: AssetPath<'static>,
        files: HashMap<String, listing::FileEntry>,
    ) -> Self {
        Self { manifest, files }
    }

    pub(super) fn manifest(&self) -> &AssetPath<'static> {
        &self.manifest
    }

    pub(super) fn file(&self, name: &str) -> Result<Source<Vec<u8>>, Error> {
        let listed = self.files.get(name).filter(|_| is_plain(name));
        let listed = listed.ok_or_else(|| Error::Unlisted(name.to_owned()))?;
        let (path, hash) = (beside(&self.manifest, name), listed.hash.clone());
        let source = Source::new(&path.to_string(), &listed.hash, move |server| {
            let (path, hash) = (path.clone(), hash.clone());
            async move {
                let bytes = read_checked(&server, &path, &hash).await;
                bytes.map_err(|error| error.in_file(path))
            }
        });
        Ok(source.estimated(listed.bytes))
    }

    /// `size` is the most that it is expected to have.
    pub(super) fn texels(&self, name: &str, size: Option<UVec2>) -> Result<Source<Texels>, Error> {
        let file = self.file(name)?;
        let by_size = |size: UVec2| {
            size.as_u64vec2()
                .element_product()
                .saturating_mul(BYTES_A_TEXEL)
        };
        let estimate = size.map_or(file.estimate * IMAGE_GROWTH, by_size);
        let texels = file.map((), |bytes, _| Texels::decode(&bytes));
        Ok(texels.estimated(estimate))
    }

    pub(super) fn placements(&self, name: &str) -> Result<Source<Placements>, Error> {
        let file = self.file(name)?;
        Ok(grown(file.map((), |bytes, _| placements::parse(&bytes))))
    }

    /// `images` are the terrain's own that it may name.
    pub(super) fn geometry(
        &self,
        name: &str,
        images: glb::Images,
    ) -> Result<Source<Geometry>, Error> {
        let mut files = vec![self.file(name)?];
        if let Some(stem) = name.strip_suffix(".gltf") {
            // A mesh with no triangles has no buffer.
            files.extend(self.file(&format!("{stem}.bin")).ok());
        }
        let keys: Vec<_> = images.iter().map(|(_, image)| image.key).collect();
        let manifest = self.manifest.clone();
        Ok(grown(Source::all(files).map(keys, move |mut files, _| {
            let buffer = files.split_off(1).pop();
            glb::parse(&files[0], buffer, &images, &manifest)
        })))
    }
}

fn grown<T: Send + 'static>(source: Source<T>) -> Source<T> {
    let estimate = source.estimate as f64 * GROWTH;
    source.estimated(estimate as u64)
}

/// Whether `name` stays in the manifest's folder on every system.
fn is_plain(name: &str) -> bool {
    !name.contains('\\') && Path::new(name).file_name() == Some(name.as_ref())
}

pub(super) fn beside(file: &AssetPath, name: &str) -> AssetPath<'static> {
    file.resolve_embed(&AssetPath::from_path(Path::new(name)))
}

async fn read_checked(
    server: &AssetServer,
    path: &AssetPath<'static>,
    hash: &str,
) -> Result<Vec<u8>, Error> {
    let bytes = read(server, path).await?;
    Error::check_fetched(&bytes)?;
    if !blake3::hash(&bytes).to_hex().starts_with(hash) {
        return Err(Error::Damaged);
    }
    Ok(bytes)
}

pub(super) async fn read(
    server: &AssetServer,
    path: &AssetPath<'static>,
) -> Result<Vec<u8>, Error> {
    let source = server.get_source(path.source().clone());
    let source = source.map_err(Error::unreadable)?;
    let folder = match server.mode() {
        AssetServerMode::Unprocessed => source.reader(),
        AssetServerMode::Processed => source.processed_reader().map_err(Error::unreadable)?,
    };
    let mut reader = folder.read(path.path()).await.map_err(Error::unreadable)?;
    let mut bytes = Vec::new();
    let read = reader.read_to_end(&mut bytes).await;
    read.map_err(Error::unreadable)?;
    Ok(bytes)
}

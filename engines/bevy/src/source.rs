//! A piece of a tile before it is loaded: its files, and the memory that it will take.

use bevy::prelude::*;

use crate::file::File;

/// Memory for each byte of a mesh or scatter file. Meshes are held for drawing and again for
/// height queries, with wider colours and indices than the file's.
const GROWTH: f64 = 2.5;
const BYTES_A_TEXEL: f64 = 4.0;
/// More than any budget, and small enough to add up.
const MOST_BYTES: f64 = 1e15;

/// Marks each child of a [`Terrain`](crate::Terrain). A new level or a rebuild is a new entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TerrainPiece {
    /// The tile's column and row.
    pub tile: UVec2,
    /// What it is of that tile.
    pub part: Part,
}

/// The things that a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// One level of detail.
    Ground,
    /// The sea, lakes and streams.
    Water,
    /// Road surfaces, bridges and tunnels.
    Roads,
    /// The ground's [`TerrainCollider`](crate::TerrainCollider).
    GroundCollider,
    /// The roads' [`TerrainCollider`](crate::TerrainCollider).
    RoadsCollider,
    /// The parent of the scattered scenes.
    Scatter,
}

/// Equal for two sources that give the same piece.
pub(crate) type Key = (TerrainPiece, blake3::Hash);

#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) piece: TerrainPiece,
    pub(crate) files: Files,
    /// The tile's extent in x and z, which its splat maps span.
    pub(crate) area: Rect,
    pub(crate) key: Key,
    /// At least what the loaded piece takes.
    pub(crate) bytes: u64,
}

#[derive(Debug)]
pub(crate) struct Files {
    pub(crate) main: File,
    /// The `.bin` of a `.gltf`.
    pub(crate) buffer: Option<File>,
    pub(crate) splats: Vec<File>,
}

impl Source {
    /// `texels` counts all the images that the piece may decode.
    pub(crate) fn new(piece: TerrainPiece, files: Files, area: Rect, texels: f64) -> Self {
        let mut hasher = blake3::Hasher::new();
        for file in files.all() {
            hasher.update(file.hash.as_bytes());
        }
        let buffer = files.buffer.as_ref().map_or(0, |file| file.bytes);
        let stored = files.main.bytes as f64 + buffer as f64;
        let bytes = stored * GROWTH + texels * BYTES_A_TEXEL;
        Self {
            piece,
            files,
            area,
            key: (piece, hasher.finalize()),
            bytes: bytes.min(MOST_BYTES) as u64,
        }
    }
}

impl Files {
    pub(crate) fn all(&self) -> impl Iterator<Item = &File> {
        let meshes = std::iter::once(&self.main).chain(&self.buffer);
        meshes.chain(&self.splats)
    }
}

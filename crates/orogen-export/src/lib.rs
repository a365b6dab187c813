//! From core types to the bytes of glTF, heightmaps, images and placements.
//!
//! Nothing here opens a file, and nothing written holds a time, an absolute path or a host's name.

orogen_identity::declare_source_hash!();

pub mod gltf;
pub mod heightmap;
pub mod image;
pub mod placements;
pub mod preset;
pub mod weights;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "buffers are written as they lie in memory"
);

/// The program and version that outputs name. A new version rebuilds every terrain.
pub const GENERATOR: &str = concat!("orogen ", env!("CARGO_PKG_VERSION"));

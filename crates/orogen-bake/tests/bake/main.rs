//! Recipes baked in memory, and read back by the `gltf` crate.

mod heightmaps;
mod meshes;
mod profiles;
mod purity;
mod support;
mod tiles;

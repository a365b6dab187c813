//! Recipes baked in memory, and read back by the `gltf` crate.

mod meshes;
mod purity;
mod support;

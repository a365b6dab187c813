//! Recipes baked in memory, and read back by the `gltf` crate.

mod cancelling;
mod checks;
mod cover;
mod description;
mod engines;
mod erosion;
mod fingerprints;
mod heightmaps;
mod holes;
mod keeping;
mod landscapes;
mod layers;
mod lighting;
mod like;
mod meshes;
mod named;
mod profiles;
mod promises;
mod purity;
mod quantizing;
mod relief;
mod ribbons;
mod roads;
mod support;
mod tiles;
mod water;

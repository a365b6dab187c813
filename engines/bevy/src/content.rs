//! What sources give: decoded, and with their meshes and images handed to the `AssetServer`.
//!
//! All of it is made off the main thread.

mod collider;
mod drawable;
mod geometry;
mod maps;
mod navmesh;
mod placements;
mod texels;
mod trimesh;

pub(crate) use self::collider::Collider;
pub(crate) use self::drawable::{Drawable, Role, Textured};
pub(crate) use self::geometry::{Geometry, Link, Look, Paving, Primitive, Rock, Slot};
pub(crate) use self::maps::{MapSources, Maps};
pub(crate) use self::navmesh::Navmesh;
pub(crate) use self::placements::{CELL, Item, PlacementList, Placements};
pub(crate) use self::texels::{
    Encoding, SAMPLER_LABEL, Sampling, Texels, Texture, linear, mipmapped,
};
pub(crate) use self::trimesh::{Hit, Trimesh};

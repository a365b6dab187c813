//! Rock in three dimensions: caves, arches, crags, meshes and the bores of tunnels.
//!
//! The ground and all solids make one implicit surface, which is sampled on voxels over the grid's
//! cells. A cell whose ground a solid changes is left out of the height field, and the rock's mesh
//! closes it. Each voxel's value is a pure function of its position, so tiles agree on their seams.

orogen_identity::declare_source_hash!();

mod arch;
mod blocks;
mod cave;
mod cave_system;
mod cells;
mod collar;
mod contour;
mod crags;
mod decimation;
mod extraction;
mod faces;
mod field;
mod mesh;
mod mesh_field;
mod piece;
mod proximity;
mod rock;
mod shading;
mod site;
mod solid;
mod solids;
mod triangle;
mod tunnel;
mod vertex;
mod voxels;

pub use cave::Cave;
pub use faces::Faces;
pub use mesh::{MeshSolid, Triangles};
pub use rock::{Rock, RockLevel};
pub use shading::{RockFinish, RockSurface};
pub use solid::{Lining, Solid};
pub use solids::Solids;

/// From 0 where `value` is `from` to 1 where it is `to`, which must be greater.
fn ramp(value: f32, from: f32, to: f32) -> f32 {
    1.0 - orogen_mask::fade(value - from, to - from)
}

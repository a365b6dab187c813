//! Height windows and triangle meshes, and their subdivision.
//!
//! Any window of a grid can be computed alone and equals that part of the whole, bit for bit.
//! Nothing here does I/O or draws a random number: callers pass the offsets in.

orogen_identity::declare_source_hash!();

pub mod as_bytes;
pub mod blur;
pub mod grid;
pub mod interpolate;
pub mod line;
pub mod mesh;
pub mod resample;
pub mod simd;

mod heights;
mod image;
mod index;
mod kinds;
mod lattice;
mod openings;
mod rect;
mod surface;
mod window;

pub use heights::Heights;
pub use image::{Channel, ImageName, Images};
pub use index::Index;
pub use lattice::Lattice;
pub use openings::Openings;
pub use orogen_schema::FARTHEST;
pub use rect::Rect;
pub use surface::Surface;
pub use window::Window;

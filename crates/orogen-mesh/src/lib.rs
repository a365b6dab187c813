//! From heights to the surfaces that a game draws.
//!
//! A vertex's attributes depend on its place in the whole terrain, never on the part being meshed.

mod patch;
mod uv;

pub use patch::{Patch, Triangulation};
pub use uv::{Extent, Mapping, UvTransform};

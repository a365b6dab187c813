//! Drainage, weathering and water.
//!
//! What needs the whole terrain runs once, on coarse levels, and its host keeps the result.

orogen_identity::declare_source_hash!();

mod drainage;
mod erosion;
mod flood;
mod grids;
mod growing;
mod landscape;
mod like;
mod lines;
mod model;
mod paint;
mod style;
mod water;

pub use erosion::Erosion;
pub use landscape::Landscape;
pub use like::style_like;
pub use water::Water;

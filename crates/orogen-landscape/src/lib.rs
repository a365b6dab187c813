//! Drainage and weathering: the work that needs the whole terrain.
//!
//! It runs once, on coarse levels, and its host keeps the result.

mod drainage;
mod erosion;
mod flood;
mod grids;

pub use erosion::Erosion;

//! Erosion, layers, materials and scatter.
//!
//! Erosion needs the whole grid. Everything else works on any window, says how far around it reads
//! and whether it reaches it at all, and leaves what it does not reach untouched, bit for bit.

pub mod erosion;
pub mod layer;
pub mod material;
pub mod scatter;

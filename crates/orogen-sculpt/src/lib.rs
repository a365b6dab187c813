//! Layers, roads, materials and scatter.
//!
//! All of them work on any window, say how far around it they read and whether they reach it at
//! all, and leave what they do not reach untouched, bit for bit.

pub mod kept;
pub mod layer;
pub mod material;
pub mod ribbon;
pub mod scatter;

mod landform;
mod placement;
mod probe;
mod road;
mod route;
mod way;

#[cfg(test)]
mod testing;

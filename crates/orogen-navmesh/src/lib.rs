//! Where an agent can walk among any triangles, as tiles of a navmesh that join exactly.
//!
//! A tile is made in blocks of at most 256 × 256 cells:
//!
//! | Step | File |
//! |---|---|
//! | Sample the triangles at each cell's centre | `face.rs`, `rasterize.rs` |
//! | Find the floors of a cell under several triangles | `column.rs` |
//! | Take the agent's radius from every edge | `erosion.rs` |
//! | Trace and simplify the outlines | `contour.rs`, `simplify.rs` |
//! | Triangulate each storey, and refine it to the floors' heights | `triangulate.rs` |
//!
//! The vertices on a block's side depend only on the cells along that side, which both neighbours
//! compute alike. So no block needs another's result.

orogen_identity::declare_source_hash!();

mod agent;
mod body;
mod build;
mod column;
mod components;
mod contour;
mod erosion;
mod face;
mod grid;
mod mesh;
mod rasterize;
mod search;
mod simplify;
mod storeys;
mod triangulate;

pub use agent::Agent;
pub use body::{Body, Role, Shape};
pub use build::build_tile;
pub use grid::CellGrid;
pub use mesh::{Area, Navmesh};
pub use search::{End, NoPath, search};

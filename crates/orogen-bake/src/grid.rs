//! The jobs of a `Grid` recipe.

mod batch;
mod bounds;
mod control;
mod design;
mod field;
mod ground;
mod idle_holes;
mod jobs;
mod outline;
mod output;
mod part;
mod range;
mod suspects;
mod tunnels;

pub(crate) use bounds::bounds;
pub(crate) use design::{Design, FittedGrid, centrelines};
pub use field::Field;
pub(crate) use jobs::GridJobs;
pub(crate) use outline::outline;
pub(crate) use output::hole_map_ending;
pub(crate) use suspects::suspect_blocks;

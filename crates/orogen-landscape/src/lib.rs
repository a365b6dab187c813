//! Landscapes and water.
//!
//! What needs the whole terrain runs once, on coarse levels, as a query.

orogen_identity::declare_source_hash!();

mod climate;
mod drainage;
mod flood;
mod growing;
mod landscape;
mod like;
mod lines;
mod maps;
mod model;
mod paint;
mod style;
mod water;

pub use climate::moisture;
pub use growing::{LandscapeGrowth, Weathered};
pub use landscape::Landscape;
pub use like::style_like;
pub use water::{Forecast, Settling, Water};

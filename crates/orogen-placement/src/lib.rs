//! Placing things on the ground. A tile has the placements that the whole terrain has there.

orogen_identity::declare_source_hash!();

mod cover;
mod footprints;
mod lod_heights;
mod obstacles;
mod placer;
mod scatter;

pub use cover::{Cover, CoverInstance, CoverRule, Covering, DensityMap};
pub use lod_heights::LodHeights;
pub use obstacles::{NearbyObstacles, Obstacles};
pub use placer::{PlacementKind, Placer};
pub use scatter::{Placement, Scatter, Scattering, fit_rules};

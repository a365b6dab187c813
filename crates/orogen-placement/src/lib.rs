//! Placing things on the ground. A tile has the placements that the whole terrain has there.
//!
//! [`Scatter`] is drawn tile by tile. A [`Prop`] and a [`PropRow`] are layers, but must also fit the
//! layers after them, so they leave their work to two later stages: [`Grading`] levels the pads, and
//! [`Placing`] lays out the other rows on the finished ground.

orogen_identity::declare_source_hash!();

mod contact;
mod cover;
mod footprints;
mod grading;
mod ground_blocks;
mod lod_heights;
mod model_params;
mod obstacles;
mod pad;
mod pending;
mod placer;
mod placing;
mod prop;
mod row;
mod scatter;
mod wetland;

pub use contact::Contacts;
pub use cover::{Cover, CoverInstance, CoverRule, Covering, DensityMap};
pub use grading::Grading;
pub use lod_heights::LodHeights;
pub use obstacles::{NearbyObstacles, Obstacles};
pub use placer::{PlacementKind, Placer, validate_shared_names};
pub use placing::Placing;
pub use prop::Prop;
pub use row::PropRow;
pub use scatter::{Placement, Scatter, Scattering, fit_rules};

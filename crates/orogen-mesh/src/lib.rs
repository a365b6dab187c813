//! From heights to the surfaces that a game draws.
//!
//! A vertex's attributes depend on its place in the whole terrain, never on the part being meshed.
//! The vertices on a tile's side depend on the heights along that side alone, so neighbours agree.

orogen_identity::declare_source_hash!();

pub mod polyline;
pub mod profile;

mod adaptive;
mod border;
mod breaches;
mod bucket_queue;
mod carving;
mod clearance;
mod constraints;
mod cutout;
mod delaunay;
mod detail;
mod draping;
mod estimate;
mod farthest;
mod greedy;
mod insertion;
mod lighting;
mod normal_map;
mod options;
mod patch;
mod planes;
mod raster;
mod refinement_queue;
mod regular;
mod rounding;
mod skirt;
mod tiling;
mod triangulation;
mod uv;

pub use clearance::{Clearance, ClearanceView, Limit};
pub use cutout::Cutout;
pub use detail::{BorderRanges, Lod, LodError, LodOptions, border_ranges, levels};
pub use draping::drape;
pub use insertion::insert_greedily;
pub use lighting::Lighting;
pub use options::{Detail, Seams};
pub use patch::GridPatch;
pub use planes::Planes;
pub use raster::cover;
pub use rounding::Rounding;
pub use skirt::hang_skirt;
pub use tiling::Tiling;
pub use triangulation::Triangulation;
pub use uv::{Extent, Mapping, UvTransform};

//! Areas, lines and masks: for each point of the ground, a weight from 0 to 1.
//!
//! A [`Mask`] is what a recipe says. Fitted to a [`Scene`] it gives [`Weights`], and those give the
//! one value, a [`Weigh`], that a piece of ground is weighed with and that its fingerprint covers.

orogen_identity::declare_source_hash!();

mod area;
mod band;
mod blend;
mod bore;
mod brush;
mod centreline;
mod centreline_index;
mod context;
mod gradients;
mod holes;
mod kind;
mod known;
mod line;
mod linking;
mod mask;
mod masks;
mod memo;
mod paint;
mod region;
mod row;
mod scene;
mod segment;
mod warp;
mod water;
mod weights;

#[cfg(test)]
mod testing;

pub use area::{Area, AreaKind, Circle, Polygon, Rectangle};
pub use blend::{BankLevel, fade, mix};
pub use bore::Bore;
pub use centreline::{Centreline, CentrelineKind};
pub use centreline_index::CentrelineIndex;
pub use context::{Context, Moment};
pub use holes::{Carve, CarvedCells, Holes, NearHoles};
pub use kind::{Mask, MaterialMask};
pub use known::KnownWeights;
pub use line::LineParams;
pub use mask::{MarginCause, MaskKind, validate_mask};
pub use masks::Masks;
pub use paint::{Paint, PaintNames, Stroke};
pub use region::Region;
pub use row::Row;
pub use scene::{ErosionMap, Example, Maps, Scene};
pub use segment::Segment;
pub use water::{
    DrawnRiver, Lake, NearbyWater, NearestWater, Station, Stream, WaterSample, WaterSurface, Waters,
};
pub use weights::{Weigh, Weights, is_all_zero, weigh_window};

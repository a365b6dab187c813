//! Roads: their routes, heights, earthworks and meshes.
//!
//! A [`Road`] is a stage. It touches no sample beyond its banks.

orogen_identity::declare_source_hash!();

mod banks;
mod bends;
mod blend;
mod camber;
mod crossings;
mod daylight;
mod demand;
mod earthworks;
mod easing;
mod faults;
mod flyovers;
mod formation;
mod inspection;
mod joins;
mod layer;
mod legs;
mod levelling;
mod links;
mod look;
mod measures;
mod obstructions;
mod passages;
mod pins;
mod profile;
mod ribbon;
mod rim;
mod roadway;
mod route;
mod spans;
mod spared;
mod straight;
mod tunnels;
mod volume;

#[cfg(test)]
mod testing;

pub use layer::Road;
pub use look::{RoadLook, RoadPart};
pub use ribbon::{Ribbons, RoadPiece};
pub use roadway::{RoadReport, Roadway, Span, SpanKind};

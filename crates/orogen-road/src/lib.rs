//! Roads: their routes, heights, earthworks and meshes.
//!
//! A [`Road`] is a stage. It touches no sample beyond its banks.

orogen_identity::declare_source_hash!();

mod banks;
mod camber;
mod crossings;
mod daylight;
mod demand;
mod easing;
mod faults;
mod formation;
mod grade;
mod joins;
mod layer;
mod levelling;
mod links;
mod measures;
mod pins;
mod profile;
mod ribbon;
mod rim;
mod route;
mod site_works;
mod spans;
mod straight;

#[cfg(test)]
mod testing;

pub use layer::Road;
pub use ribbon::{Ribbons, Verges};

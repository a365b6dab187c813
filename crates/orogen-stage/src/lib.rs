//! The stages that make a grid's heights, and the engine that runs them on any window.
//!
//! A [`Source`] makes ground, and each [`Stage`] changes what lies below it. Fitting a stage yields
//! an [`Edit`]: the one value that its application reads, and that its fingerprint is the hash of.
//! A [`Stack`] holds a source and the edits, and knows none of them by name.

orogen_identity::declare_source_hash!();

mod bands;
mod bedding;
mod block_cache;
mod design;
mod edit;
mod error;
mod frozen;
mod instance;
mod locked_edges;
mod oriented_rect;
mod source;
mod stack;
mod stage;
mod step;
mod structure;
mod subdivision;
mod transect;
mod view;

pub use bands::in_bands;
pub use bedding::{Bed, Bedding};
pub use design::Design;
pub use edit::{Edit, Feature, Fit, Fitted, LineKind};
pub use error::FitError;
pub use frozen::{FrozenArea, FrozenGround, FrozenWeights};
pub use instance::{Anchor, PropInstance};
pub use locked_edges::LockedEdges;
pub use oriented_rect::OrientedRect;
pub use source::{Plane, Source};
pub use stack::Stack;
pub use stage::{Site, Stage, fit_stages};
pub use structure::{Blockage, Finished, Inspect, Passage, Strip, Structure};
pub use subdivision::Subdivision;
pub use transect::Transect;
pub use view::GroundView;

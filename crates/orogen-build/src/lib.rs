//! Incremental, parallel builds and watching.
//!
//! This is the only crate that changes the asset folder. A file there is replaced whole or not at
//! all, one whose bytes would not change is not touched, and only files that a manifest lists are
//! deleted. It prints nothing: it reports [`Event`]s.

pub mod farm;
pub mod sheets;

mod assets;
mod build;
mod cache;
mod claim;
mod clean;
mod error;
mod event;
mod files;
mod host;
mod init;
mod input_store;
mod inspect;
mod jobs;
mod journal;
mod ledger;
mod load;
mod lock;
mod manifest;
mod options;
mod pipeline;
mod project;
mod rebuild;
mod removal;
mod schedule;
mod session;
mod sketch;
mod snapshot;
mod staging;
mod survey;
mod sync;
mod terrain;
mod terrain_folder;
mod watch;

pub use assets::Assets;
pub use build::build;
pub use clean::clean;
pub use error::Error;
pub use event::{Event, Observer, Reason, RoadFigures, Summary, serving, wrote};
pub use init::{Engine, init};
pub use inspect::{inspect, inspect_observed};
pub use options::{Mode, Options};
pub use orogen_bake::inspect::Inspection;
pub use project::Folders;
pub use sketch::sketches;
pub use snapshot::sources;
pub use watch::{Detection, watch};

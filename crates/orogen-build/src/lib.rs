//! Incremental, parallel builds and watching.
//!
//! This is the only crate that changes the asset folder. A file there is replaced whole or not at
//! all, one whose bytes would not change is not touched, and only files that a manifest lists are
//! deleted. It prints nothing: it reports [`Event`]s.

pub mod farm;

mod assets;
mod build;
mod cache;
mod clean;
mod event;
mod files;
mod init;
mod inspect;
mod jobs;
mod ledger;
mod lock;
mod manifest;
mod pipeline;
mod project;
mod session;
mod sketch;
mod snapshot;
mod staging;
mod survey;
mod terrain;
mod watch;

pub use assets::Assets;
pub use build::{Mode, Options, build};
pub use clean::clean;
pub use event::{Event, Reason, Summary, serving, wrote};
pub use init::{Engine, init};
pub use inspect::inspect;
pub use orogen_bake::inspect::Inspection;
pub use project::Folders;
pub use session::{Error, Observer};
pub use sketch::sketches;
pub use snapshot::sources;
pub use watch::{Detection, watch};

//! Incremental, parallel builds and watching.
//!
//! This is the only crate that changes the asset folder. A file there is replaced whole or not at
//! all, one whose bytes would not change is not touched, and only files that a manifest lists are
//! deleted. It prints nothing: it reports [`Event`]s.

mod build;
mod cache;
mod clean;
mod event;
mod files;
mod inspect;
mod ledger;
mod lock;
mod manifest;
mod pipeline;
mod project;
mod session;
mod snapshot;
mod staging;
mod survey;
mod terrain;
mod watch;

pub use build::{Mode, Options, build};
pub use clean::clean;
pub use event::{Event, Reason, Summary};
pub use inspect::inspect;
pub use orogen_bake::inspect::Inspection;
pub use project::Folders;
pub use session::{Error, Observer};
pub use watch::{Detection, watch};

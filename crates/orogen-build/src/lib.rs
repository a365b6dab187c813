//! Incremental, parallel builds and watching.
//!
//! This is the only crate that changes the asset folder. A file there is replaced whole or not at
//! all, one whose bytes would not change is not touched, and only bytes that Orogen can prove it
//! wrote are deleted or overwritten. It prints nothing: it reports [`Event`]s.

#![cfg_attr(
    not(feature = "watch"),
    allow(
        dead_code,
        reason = "claims and snapshots have methods for the watcher"
    )
)]

orogen_identity::declare_source_hash!();

pub mod draft;
pub mod edit;
pub mod farm;
pub mod sheets;

mod assets;
mod build;
mod cache;
mod checkout;
mod claim;
mod clean;
mod cycle;
mod dependency;
mod diff;
mod document;
mod error;
mod event;
mod files;
mod freeze;
mod git;
mod identity;
mod init;
mod input_store;
mod inspect;
mod jobs;
mod journal;
mod load;
mod lock;
mod manifest;
mod migrate;
mod options;
mod orphans;
mod ownership;
mod pipeline;
mod progress;
mod project;
mod queued;
mod rebuild;
mod recipe_text;
mod record;
mod record_lines;
mod removal;
mod rescue;
mod rewrite;
mod schedule;
mod selection;
mod session;
mod since;
mod sketch;
mod snapshot;
mod staging;
mod stat_cache;
mod status;
mod stream;
mod temporary;
mod terrain_context;
mod terrain_folder;
mod upgrade;
#[cfg(feature = "watch")]
mod watch;
mod windows_names;

pub use assets::Assets;
pub use build::build;
pub use clean::clean;
pub use diff::{Comparison, diff};
pub use document::write_document;
pub use error::Error;
pub use event::{Event, Observer, Reason, RoadFigures, Summary, serving, wrote};
pub use freeze::{Freezing, freeze};
pub use identity::identity;
pub use init::{Addon, Engine, init};
pub use inspect::{inspect, inspect_observed, resolved};
pub use migrate::migrate;
pub use options::{Mode, Options};
pub use orogen_bake::diff::{
    CheckChange, CoverChange, Diff, MaterialChange, PlacementChange, SurfaceChange,
};
pub use orogen_bake::inspect::Inspection;
pub use orogen_bake::movement::Movement;
pub use progress::observed;
pub use project::{DEFAULT_CACHE_BYTES, Folders};
pub use recipe_text::read_recipe;
pub use since::{DiffOutcome, diff_since};
pub use sketch::sketches;
pub use snapshot::sources;
#[cfg(feature = "watch")]
pub use watch::{Catalog, CatalogEntry, Detection, watch, watch_with_catalog};

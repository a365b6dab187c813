//! A terrain compiler for games: RON recipes in, glTF out.
//!
//! [`build`] is `orogen build` for a game's own `xtask`, [`build_script`] is the same for its
//! `build.rs`, and a [`HeightField`] computes heights in memory. Without the default feature `cli`,
//! the crate leaves out the command line and the server.
//!
//! ```no_run
//! let summary = orogen::build(&orogen::Options::default(), &|event| println!("{event:?}"))?;
//! assert!(summary.is_success());
//! # Ok::<(), orogen::Error>(())
//! ```
//!
//! This crate is Orogen's whole public interface. The `orogen-*` crates behind it are its parts,
//! and may change in any release.

#[cfg(feature = "cli")]
pub mod cli;

mod cargo;
mod height_field;

pub use cargo::build_script;
pub use height_field::HeightField;
pub use orogen_build::{
    CheckChange, Detection, Diff, Error, Event, Folders, Inspection, Mode, Movement, Observer,
    Options, Reason, RoadFigures, Summary, build, clean, inspect, migrate, watch,
};
pub use orogen_recipe::{Diagnostic, Location, Severity};

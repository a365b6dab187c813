//! A terrain compiler for games: RON recipes in, glTF out.
//!
//! This crate is Orogen's whole public interface. The `orogen-*` crates behind it are its parts.
//!
//! ```no_run
//! let summary = orogen::build(&orogen::Options::default(), &|event| println!("{event:?}"))?;
//! assert_eq!(summary.failed, 0);
//! # Ok::<(), orogen::Error>(())
//! ```

#[cfg(feature = "cli")]
pub mod cli;

pub use orogen_build::{
    Detection, Error, Event, Folders, Inspection, Mode, Observer, Options, Reason, Summary, build,
    clean, inspect, watch,
};
pub use orogen_recipe::{Diagnostic, Location, Severity};

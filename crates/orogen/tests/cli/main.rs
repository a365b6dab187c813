//! The real binary, run in temporary folders.

mod build;
mod checks;
mod farm;
mod incremental;
mod inputs;
mod library;
mod manual;
mod pictures;
mod project;
mod removal;
mod serve;
mod start;
mod watch;

//! The real binary, run in temporary folders.

mod build;
mod incremental;
mod inputs;
mod manual;
mod project;
mod removal;
mod watch;

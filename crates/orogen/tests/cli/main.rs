//! The real binary, run in temporary folders.

mod build;
mod manual;
mod project;
mod removal;
mod watch;

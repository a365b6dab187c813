//! The real binary, run in temporary folders.

mod automation;
mod build;
mod checks;
mod diff;
mod editing;
mod farm;
mod faults;
mod freeze;
mod geotiff;
mod images;
mod incremental;
mod inputs;
mod library;
#[cfg(unix)]
mod like;
mod limits;
mod manual;
mod news;
mod overlap;
mod page;
mod parts;
mod pictures;
mod project;
mod promises;
mod removal;
mod rescue;
mod resolved;
mod serve;
mod sharing;
mod sheets;
mod since;
mod stages;
mod start;
mod starters;
mod warnings;
mod watch;

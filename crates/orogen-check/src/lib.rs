//! What a level needs of its terrain, and how that is measured.
//!
//! A [`Check`] is what a recipe says. Measured on a [`Subject`], it may give a [`Breach`]. The
//! result is the same on any number of threads, and no check holds the whole ground in memory.

orogen_identity::declare_source_hash!();

mod budget;
mod check;
mod fringe;
mod kind;
mod outline;
mod route;
mod rules;
mod slope;
mod spot;
mod sweep;

#[cfg(test)]
mod testing;

pub use check::{Basis, Breach, CheckKind, Navigable, Subject, TileCost};
pub use kind::Check;

//! The ground under all stages.

use std::fmt::Debug;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Window};
use orogen_work::{Cancel, Cancelled, Fingerprint};

/// Ground of which any window can be computed alone.
pub trait Source: Debug + Send + Sync {
    /// Where its samples lie.
    fn lattice(&self) -> Lattice;

    /// The heights of `window`, equal to that part of the whole bit for bit.
    fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled>;

    /// Covers all that can reach the heights of `window`.
    fn fingerprint(&self, window: Window) -> Fingerprint;

    /// About how many samples around a window it computes with it.
    fn margin(&self) -> u32 {
        0
    }
}

/// Flat ground, at height 0 in its first corner.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// Where its samples lie.
    pub lattice: Lattice,
    /// The rise for each metre along X and Z.
    pub gradient: Vec2,
}

impl Source for Plane {
    fn lattice(&self) -> Lattice {
        self.lattice
    }

    fn heights(&self, window: Window, _cancel: Cancel) -> Result<Heights, Cancelled> {
        Ok(Heights::from_fn(window, |at| {
            self.gradient.dot(self.lattice.position(at))
        }))
    }

    fn fingerprint(&self, _window: Window) -> Fingerprint {
        Fingerprint::new("plane").with(&(self.lattice, self.gradient))
    }
}

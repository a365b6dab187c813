//! What whole-terrain work asks of the program that runs it.

use crate::{Cancel, Cancelled, Fingerprint};

/// Computes the bytes of a result.
pub type Compute<'a> = &'a (dyn Fn() -> Result<Vec<u8>, Cancelled> + Sync);

/// Keeps results, shows progress and stops work.
pub trait Host: Sync {
    /// The bytes that `compute` gives, now or when it last ran for `key`.
    ///
    /// `compute` may itself ask for results with other keys.
    fn remember(&self, key: &Fingerprint, compute: Compute) -> Result<Vec<u8>, Cancelled>;

    /// Takes the news that `done` of the `total` steps of a `task`, such as `erosion`, are
    /// finished.
    fn report(&self, task: &str, done: usize, total: usize);

    /// Tells whether to stop.
    fn cancel(&self) -> Cancel<'_>;

    /// Whether it wants figures that change no height, such as the earth that a road moves.
    fn wants_figures(&self) -> bool {
        true
    }
}

/// A host that keeps nothing, shows nothing and never stops.
#[derive(Clone, Copy, Debug)]
pub struct Unattended;

impl Host for Unattended {
    fn remember(&self, _key: &Fingerprint, compute: Compute) -> Result<Vec<u8>, Cancelled> {
        compute()
    }

    fn report(&self, _task: &str, _done: usize, _total: usize) {}

    fn cancel(&self) -> Cancel<'_> {
        Cancel::NEVER
    }
}

/// A host that keeps nothing and shows nothing, but can be stopped.
#[derive(Clone, Copy, Debug)]
pub struct Forgetful<'a>(pub Cancel<'a>);

impl Host for Forgetful<'_> {
    fn remember(&self, _key: &Fingerprint, compute: Compute) -> Result<Vec<u8>, Cancelled> {
        compute()
    }

    fn report(&self, _task: &str, _done: usize, _total: usize) {}

    fn cancel(&self) -> Cancel<'_> {
        self.0
    }
}

//! Stopping work that is no longer wanted.

use std::fmt;

/// Tells whether to stop. Work that can take longer than a few milliseconds asks between its steps.
#[derive(Clone, Copy)]
pub struct Cancel<'a>(&'a (dyn Fn() -> bool + Sync));

/// The outcome of work that was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl<'a> Cancel<'a> {
    /// Lets all work run to its end.
    pub const NEVER: Self = Self(&|| false);

    /// Stops work once `is_cancelled`, which must be quick, and stay true from then on.
    pub fn when(is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self(is_cancelled)
    }

    /// Fails once the work is no longer wanted.
    #[inline]
    pub fn check(self) -> Result<(), Cancelled> {
        if (self.0)() { Err(Cancelled) } else { Ok(()) }
    }
}

impl fmt::Debug for Cancel<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Cancel")
            .field(&self.check())
            .finish()
    }
}

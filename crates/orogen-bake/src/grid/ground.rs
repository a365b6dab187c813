//! Where a job gets its heights.

use std::borrow::Cow;

use orogen_core::{Heights, Window};
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled};

use super::distant::DistantSlot;
use super::shared_levels::SharedLevels;

/// A grid's heights, some of which may have been computed for several jobs at once.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) stack: &'a Stack,
    pub(super) shared: Option<&'a Heights>,
    pub(super) levels: &'a SharedLevels,
    pub(super) distant: DistantSlot<'a>,
    pub(super) cancel: Cancel<'a>,
}

impl<'a> Ground<'a> {
    /// Heights that hold `window`, and perhaps more.
    pub(super) fn covering(self, window: Window) -> Result<Cow<'a, Heights>, Cancelled> {
        self.cancel.check()?;
        match self.shared {
            Some(shared) if shared.window().union(window) == shared.window() => {
                Ok(Cow::Borrowed(shared))
            }
            _ => self.stack.heights(window, self.cancel).map(Cow::Owned),
        }
    }

    /// The heights of `window`, and no more.
    pub(super) fn exactly(self, window: Window) -> Result<Heights, Cancelled> {
        Ok(match self.covering(window)? {
            Cow::Borrowed(shared) => shared.crop(window),
            Cow::Owned(heights) => heights,
        })
    }
}

//! Where two versions of a grid may differ, found by a quadtree.

use glam::UVec2;
use orogen_core::Window;
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

/// The blocks of `window`, of at most `side` samples a side, that `is_same` does not clear.
pub(crate) fn suspect_blocks(
    window: Window,
    side: u32,
    is_same: &(dyn Fn(Window) -> bool + Sync),
    cancel: Cancel,
) -> Result<Vec<Window>, Cancelled> {
    cancel.check()?;
    if is_same(window) {
        return Ok(Vec::new());
    }
    let longest = window.size().max_element();
    if longest <= side {
        return Ok(vec![window]);
    }
    let quarters: Vec<Window> = window.blocks(UVec2::splat(longest.div_ceil(2))).collect();
    let search = |quarter| suspect_blocks(quarter, side, is_same, cancel);
    let blocks: Result<Vec<_>, _> = quarters.into_par_iter().map(search).collect();
    Ok(blocks?.concat())
}

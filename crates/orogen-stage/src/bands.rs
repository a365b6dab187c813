//! Work on a whole grid, on all threads.

use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

const ROWS: u32 = 32;

/// The values of `window`, of which `compute` gives each band of rows.
pub fn in_bands(
    window: Window,
    cancel: Cancel,
    compute: impl Fn(Window) -> Heights + Sync,
) -> Result<Heights, Cancelled> {
    let mut whole = Heights::filled(window, 0.0);
    let bands: Vec<Window> = window.bands(ROWS).collect();
    let parts = whole
        .values_mut()
        .par_chunks_mut(ROWS as usize * window.width());
    parts.zip(bands).try_for_each(|(part, band)| {
        cancel.check()?;
        part.copy_from_slice(compute(band).values());
        Ok(())
    })?;
    Ok(whole)
}

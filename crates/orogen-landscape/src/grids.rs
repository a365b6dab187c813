//! Operations on whole grids, which use all threads and can be cancelled.

use glam::{UVec2, Vec2};
use orogen_core::blur::blur;
use orogen_core::{Heights, Window, resample};
use orogen_stage::in_bands;
use orogen_work::{Cancel, Cancelled};

/// The cells that a loop visits between two looks at whether it is cancelled.
pub(crate) const CELLS_AT_A_TIME: usize = 1 << 16;

/// Evaluates `value` at each sample of `window`.
pub(crate) fn tabulate(
    window: Window,
    cancel: Cancel,
    value: impl Fn(UVec2) -> f32 + Sync,
) -> Result<Heights, Cancelled> {
    in_bands(window, cancel, |band| Heights::from_fn(band, &value))
}

/// A grid, smoothed over `radius` samples.
pub(crate) fn blurred(grid: &Heights, radius: f32, cancel: Cancel) -> Result<Heights, Cancelled> {
    in_bands(grid.window(), cancel, |band| {
        blur(grid, band, Vec2::splat(radius))
    })
}

/// A grid with another number of samples.
pub(crate) fn resampled(
    grid: &Heights,
    samples: UVec2,
    cancel: Cancel,
) -> Result<Heights, Cancelled> {
    in_bands(Window::whole(samples), cancel, |band| {
        resample::rows(grid.window().size(), samples, band.rows(), |needed| {
            grid.crop(needed)
        })
    })
}

/// Grids of one size as the bytes that a host keeps.
pub(crate) fn to_bytes(grids: &[&Heights], cancel: Cancel) -> Result<Vec<u8>, Cancelled> {
    let mut bytes = Vec::with_capacity(grids.iter().map(|grid| size_of_val(grid.values())).sum());
    for grid in grids {
        cancel.check()?;
        bytes.extend_from_slice(bytemuck::cast_slice(grid.values()));
    }
    Ok(bytes)
}

/// The grid with this number among those that [`to_bytes`] stored.
pub(crate) fn from_bytes(bytes: &[u8], number: usize, whole: Window) -> Heights {
    let length = size_of::<f32>() * whole.area();
    Heights::new(
        whole,
        bytemuck::pod_collect_to_vec(&bytes[number * length..][..length]),
    )
}

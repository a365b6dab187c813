//! Evenly spaced values, as the page reads them.
//!
//! All numbers are little-endian. The header has the columns and rows as `u32`, the first and the
//! last sample's x and z as `f32`, and flags as `u32`. The values follow, first row first.

use glam::UVec2;
use orogen_build::draft::{GroundPatch, WeightImage};
use orogen_core::Rect;

/// The flag of a draft that an exact one would better.
const ROUGH: u32 = 1;

/// Heights as `f32`, then any colours as three bytes of sRGB.
pub(super) fn of_patch(patch: &GroundPatch) -> Vec<u8> {
    let flags = if patch.is_rough { ROUGH } else { 0 };
    let mut bytes = header(patch.samples, patch.rect, flags);
    bytes.extend(patch.heights.iter().flat_map(|height| height.to_le_bytes()));
    bytes.extend(patch.colors.as_flattened());
    bytes
}

/// One byte for each weight.
pub(super) fn of_weights(map: &WeightImage) -> Vec<u8> {
    let mut bytes = header(map.samples, map.rect, 0);
    bytes.extend(&map.weights);
    bytes
}

fn header(samples: UVec2, Rect { min, max }: Rect, flags: u32) -> Vec<u8> {
    let counts = [samples.x, samples.y].map(u32::to_le_bytes);
    let corners = [min.x, min.y, max.x, max.y].map(f32::to_le_bytes);
    [
        counts.as_flattened(),
        corners.as_flattened(),
        &flags.to_le_bytes(),
    ]
    .concat()
}

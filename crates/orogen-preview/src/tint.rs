//! The colours that maps and perspective views share, in linear light.

use glam::Vec3;
use orogen_bake::sketch::Relief;

/// Ground that has no materials.
pub(crate) const STONE: Vec3 = Vec3::new(0.36, 0.32, 0.25);
/// Where a mask has its full weight.
const MARKED: Vec3 = Vec3::new(0.85, 0.02, 0.35);

/// The mix of the materials at a sample.
pub(crate) fn ground(relief: &Relief, sample: usize) -> Vec3 {
    if relief.splat_layers.is_empty() {
        return STONE;
    }
    let splat_layers = relief.splat_layers.iter();
    let colors = splat_layers.map(|layer| layer.color * f32::from(layer.shares[sample]));
    colors.sum::<Vec3>() / 255.0
}

/// A colour under a mask's `weight`. It is greyed, so that no material can pass for the mask.
pub(crate) fn overlaid(color: Vec3, weight: f32) -> Vec3 {
    let grey = Vec3::splat(0.08 + 0.2 * color.element_sum());
    grey.lerp(color, 0.15).lerp(MARKED, weight)
}

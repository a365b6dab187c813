//! The normal map of one level of detail, no larger than that level is seen.

use std::io;

use glam::{U64Vec3, UVec2};
use orogen_core::Window;
use orogen_export::image::{Pixel, png};

/// A texel may be this share of its level's error wide. A level is shown where its error spans a
/// pixel or two, so texels stay finer than pixels.
const TEXEL_PER_ERROR: f32 = 0.5;

/// A PNG file of a texel for each of `size` samples. They are averaged if the level's `error`
/// spans several cells, of `spacing` metres each.
pub(super) fn encode(
    texels: &[[u8; 3]],
    size: UVec2,
    error: f32,
    spacing: f32,
) -> io::Result<Vec<u8>> {
    let stride = (TEXEL_PER_ERROR * error / spacing) as u32;
    if stride < 2 {
        return png(size, Pixel::Rgb, texels.as_flattened());
    }
    let smaller = size.map(|samples| samples.div_ceil(stride));
    let mean = |texel: UVec2| {
        let covered = Window {
            start: texel * size / smaller,
            end: (texel + 1) * size / smaller,
        };
        let value = |at| U64Vec3::from(texels[Window::whole(size).index(at)].map(u64::from));
        let sum: U64Vec3 = covered.samples().map(value).sum();
        let count = covered.area() as u64;
        ((sum + count / 2) / count)
            .to_array()
            .map(|part| part as u8)
    };
    let means: Vec<u8> = Window::whole(smaller).samples().flat_map(mean).collect();
    png(smaller, Pixel::Rgb, &means)
}

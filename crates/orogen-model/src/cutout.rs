//! Images with holes, whose edges stay clean when an engine filters them.

use glam::{UVec2, Vec3, Vec4, Vec4Swizzles};
use orogen_core::Window;
use orogen_texture::{Image, to_srgb};

/// An image of linear, premultiplied texels. Clear ones take the colour of those nearby, since
/// mipmaps mix them in.
pub(crate) fn cutout(size: UVec2, texels: &[Vec4]) -> Image {
    let with_alpha = |([red, green, blue], texel): ([u8; 3], &Vec4)| {
        [red, green, blue, (255.0 * texel.w + 0.5) as u8]
    };
    let colors = to_srgb(&bled(size, texels)).into_iter();
    Image {
        size,
        texels: colors.zip(texels).map(with_alpha).collect(),
    }
}

/// The colour of each texel, which for a clear one is that of the smallest block around it that has any.
fn bled(size: UVec2, texels: &[Vec4]) -> Vec<Vec3> {
    let own = |texel: &Vec4| (texel.w > 0.0).then(|| texel.xyz() / texel.w);
    if size == UVec2::ONE {
        return vec![own(&texels[0]).unwrap_or_default()];
    }
    let blocks = Window::whole((size + 1) / 2);
    let block_of_each = || Window::whole(size).samples().map(|at| blocks.index(at / 2));
    let mut sums = vec![Vec4::ZERO; blocks.area()];
    for (block, &texel) in block_of_each().zip(texels) {
        sums[block] += texel;
    }
    let of_blocks = bled(blocks.size(), &sums);
    let color = |(block, texel): (usize, _)| own(texel).unwrap_or(of_blocks[block]);
    block_of_each().zip(texels).map(color).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clear_texels_take_the_nearest_colour() {
        let mut texels = [Vec4::ZERO; 7];
        texels[0] = Vec4::new(0.5, 0.0, 0.0, 0.5);
        texels[6] = Vec4::new(0.0, 0.0, 1.0, 1.0);
        let (red, blue) = ([255, 0, 0, 0], [0, 0, 255, 0]);
        assert_eq!(
            cutout(UVec2::new(7, 1), &texels).texels,
            [
                [255, 0, 0, 128],
                red,
                red,
                red,
                blue,
                blue,
                [0, 0, 255, 255]
            ]
        );
    }
}

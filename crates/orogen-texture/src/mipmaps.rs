//! Trilinear filtering, as a graphics card does it.

use std::array::from_fn;
use std::sync::LazyLock;

use glam::{IVec2, UVec2, Vec2, Vec4};
use orogen_core::Window;

use crate::image::Image;
use crate::srgb::to_linear;

/// What an image's red, green and blue bytes mean. Alpha is always linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    /// A colour.
    Srgb,
    /// Values from 0 to 1.
    Linear,
}

/// What lies beyond an image's sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// Its outermost texels.
    Clamp,
}

/// An image in linear values, and copies of it at a half, a quarter and so on, down to one texel.
#[derive(Clone, Debug)]
pub struct Mipmaps {
    levels: Vec<Level>,
    wrap: Wrap,
}

#[derive(Clone, Debug)]
struct Level {
    size: UVec2,
    texels: Vec<Vec4>,
}

impl Mipmaps {
    /// Filters an image, which must have a texel.
    pub fn new(image: &Image, encoding: Encoding, wrap: Wrap) -> Self {
        let values = encoding.values();
        let finest = Level {
            size: image.size,
            texels: image
                .texels
                .iter()
                .map(|&texel| decode(texel, values))
                .collect(),
        };
        let next = |level: &Level| (level.size != UVec2::ONE).then(|| level.halved());
        let levels = std::iter::successors(Some(finest), next).collect();
        Self { levels, wrap }
    }

    /// The mean around `uv` over a square that is `width` wide. The image spans 0 to 1.
    pub fn sample(&self, uv: Vec2, width: f32) -> Vec4 {
        let texels = width * self.levels[0].size.max_element() as f32;
        if texels <= 1.0 {
            return self.levels[0].bilinear(uv, self.wrap);
        }
        let level = libm::log2f(texels);
        let finer = level as usize;
        let Some(coarser) = self.levels.get(finer.saturating_add(1)) else {
            return self.mean();
        };
        let finer_value = self.levels[finer].bilinear(uv, self.wrap);
        finer_value.lerp(coarser.bilinear(uv, self.wrap), level - finer as f32)
    }

    /// The mean of the whole image.
    pub fn mean(&self) -> Vec4 {
        self.levels[self.levels.len() - 1].texels[0]
    }
}

impl Level {
    fn halved(&self) -> Self {
        let size = (self.size / 2).max(UVec2::ONE);
        let centre = |texel: UVec2| (texel.as_vec2() + 0.5) / size.as_vec2();
        let mean = |texel| self.bilinear(centre(texel), Wrap::Clamp);
        let texels = Window::whole(size).samples().map(mean).collect();
        Self { size, texels }
    }

    fn bilinear(&self, uv: Vec2, wrap: Wrap) -> Vec4 {
        bilinear(self.size, uv, wrap, |index| self.texels[index])
    }
}

impl Image {
    /// The value at `uv` without mipmaps. The image spans 0 to 1, and is clamped beyond that.
    pub fn bilinear(&self, uv: Vec2, encoding: Encoding) -> Vec4 {
        let values = encoding.values();
        bilinear(self.size, uv, Wrap::Clamp, |index| {
            decode(self.texels[index], values)
        })
    }
}

impl Encoding {
    /// What each byte stands for.
    fn values(self) -> &'static [f32; 256] {
        static LIGHTS: LazyLock<[f32; 256]> =
            LazyLock::new(|| from_fn(|byte| to_linear(byte as u8)));
        static UNITS: LazyLock<[f32; 256]> = LazyLock::new(|| from_fn(|byte| byte as f32 / 255.0));
        match self {
            Self::Srgb => &LIGHTS,
            Self::Linear => &UNITS,
        }
    }
}

#[inline]
fn decode([red, green, blue, alpha]: [u8; 4], values: &[f32; 256]) -> Vec4 {
    let [red, green, blue] = [red, green, blue].map(|byte| values[usize::from(byte)]);
    Vec4::new(red, green, blue, f32::from(alpha) / 255.0)
}

/// Interpolates an image of `size`, whose `texel`s are found by their index.
#[inline]
fn bilinear(size: UVec2, uv: Vec2, wrap: Wrap, texel: impl Fn(usize) -> Vec4) -> Vec4 {
    let within_image = match wrap {
        Wrap::Repeat => uv - floor(uv),
        Wrap::Clamp => uv.clamp(Vec2::ZERO, Vec2::ONE),
    };
    let position = within_image * size.as_vec2() - 0.5;
    let corner = floor(position);
    let share = position - corner;
    let size = size.as_ivec2();
    let (before, after) = (corner.as_ivec2(), corner.as_ivec2() + 1);
    let (before_first, after_last) = match wrap {
        Wrap::Repeat => (size - 1, IVec2::ZERO),
        Wrap::Clamp => (IVec2::ZERO, size - 1),
    };
    let before = IVec2::select(
        before.cmplt(IVec2::ZERO),
        before_first,
        before.min(size - 1),
    );
    let after = IVec2::select(after.cmpge(size), after_last, after);

    let at = |x: i32, y: i32| texel((y * size.x + x) as usize);
    let along = |y| at(before.x, y).lerp(at(after.x, y), share.x);
    along(before.y).lerp(along(after.y), share.y)
}

/// Without SSE4.1, `f32::floor` is a call into the C library.
pub(crate) fn floor(value: Vec2) -> Vec2 {
    let truncated = value.as_ivec2().as_vec2();
    Vec2::select(truncated.cmpgt(value), truncated - 1.0, truncated)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black on the left and white on the right.
    fn halves(encoding: Encoding, wrap: Wrap) -> Mipmaps {
        let image = Image::from_fn(UVec2::splat(2), |texel| [255 * texel.x as u8; 4]);
        Mipmaps::new(&image, encoding, wrap)
    }

    #[test]
    fn a_narrow_sample_interpolates_between_texel_centres() {
        let mipmaps = halves(Encoding::Linear, Wrap::Clamp);
        let at = |u| mipmaps.sample(Vec2::new(u, 0.5), 0.0).x;
        assert_eq!(
            [-3.0, 0.25, 0.375, 0.75, 3.0].map(at),
            [0.0, 0.0, 0.25, 1.0, 1.0]
        );
    }

    #[test]
    fn a_repeating_image_blends_across_its_sides() {
        let mipmaps = halves(Encoding::Linear, Wrap::Repeat);
        let at = |u| mipmaps.sample(Vec2::new(u, 0.5), 0.0).x;
        assert_eq!([0.0, 0.125, -0.25, 7.875].map(at), [0.5, 0.25, 1.0, 0.75]);
    }

    #[test]
    fn a_wide_sample_is_the_mean_in_linear_light() {
        let mipmaps = halves(Encoding::Srgb, Wrap::Repeat);
        assert_eq!(mipmaps.sample(Vec2::splat(0.25), 1e9), Vec4::splat(0.5));
    }
}

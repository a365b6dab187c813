//! Trilinear filtering, as a graphics card does it.

use std::array::from_fn;
use std::ops::{Add, Mul};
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

impl Encoding {
    /// Turns a texel into linear values.
    pub(crate) fn decoder(self) -> impl Fn([u8; 4]) -> Vec4 {
        static LIGHTS: LazyLock<[f32; 256]> =
            LazyLock::new(|| from_fn(|byte| to_linear(byte as u8)));
        static UNITS: LazyLock<[f32; 256]> = LazyLock::new(|| from_fn(|byte| byte as f32 / 255.0));
        let values: &[f32; 256] = match self {
            Self::Srgb => &LIGHTS,
            Self::Linear => &UNITS,
        };
        move |[red, green, blue, alpha]| {
            let [red, green, blue] = [red, green, blue].map(|byte| values[usize::from(byte)]);
            Vec4::new(red, green, blue, f32::from(alpha) / 255.0)
        }
    }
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
pub struct Mipmaps<T = Vec4> {
    levels: Vec<Level<T>>,
    wrap: Wrap,
}

#[derive(Clone, Debug)]
struct Level<T> {
    size: UVec2,
    texels: Vec<T>,
}

impl Mipmaps {
    /// Filters an image, which must have a texel.
    pub fn new(image: &Image, encoding: Encoding, wrap: Wrap) -> Self {
        let values = image.texels.iter().copied().map(encoding.decoder());
        Self::of_values(image.size, values.collect(), wrap)
    }
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Mipmaps<T> {
    /// Filters anything that can be mixed, given top row first.
    pub(crate) fn of_values(size: UVec2, texels: Vec<T>, wrap: Wrap) -> Self {
        let finest = Level { size, texels };
        let next = |level: &Level<T>| (level.size != UVec2::ONE).then(|| level.halved());
        let levels = std::iter::successors(Some(finest), next).collect();
        Self { levels, wrap }
    }

    /// The mean around `uv` over a square that is `width` wide. The image spans 0 to 1.
    pub fn sample(&self, uv: Vec2, width: f32) -> T {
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
        let share = level - finer as f32;
        if share == 0.0 {
            return finer_value;
        }
        lerp(finer_value, coarser.bilinear(uv, self.wrap), share)
    }

    /// The mean of the whole image.
    pub fn mean(&self) -> T {
        self.levels[self.levels.len() - 1].texels[0]
    }
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Level<T> {
    fn halved(&self) -> Self {
        let size = (self.size / 2).max(UVec2::ONE);
        let centre = |texel: UVec2| (texel.as_vec2() + 0.5) / size.as_vec2();
        let mean = |texel| self.bilinear(centre(texel), Wrap::Clamp);
        let texels = Window::whole(size).samples().map(mean).collect();
        Self { size, texels }
    }

    fn bilinear(&self, uv: Vec2, wrap: Wrap) -> T {
        bilinear(self.size, uv, wrap, |index| self.texels[index])
    }
}

impl Image {
    /// The value at `uv` without mipmaps. The image spans 0 to 1, and is clamped beyond that.
    pub fn bilinear(&self, uv: Vec2, encoding: Encoding) -> Vec4 {
        let decode = encoding.decoder();
        bilinear(self.size, uv, Wrap::Clamp, |index| {
            decode(self.texels[index])
        })
    }
}

/// Interpolates an image of `size`, whose `texel`s are found by their index.
#[inline]
fn bilinear<T>(size: UVec2, uv: Vec2, wrap: Wrap, texel: impl Fn(usize) -> T) -> T
where
    T: Add<Output = T> + Mul<f32, Output = T>,
{
    let size = size.as_ivec2();
    let within_image = match wrap {
        Wrap::Repeat => uv - floor(uv),
        Wrap::Clamp => uv.clamp(Vec2::ZERO, Vec2::ONE),
    };
    // Counted from the centre of the texel before the first, it is never negative.
    let position = within_image * size.as_vec2() + 0.5;
    let after = position.as_ivec2();
    let share = position - after.as_vec2();
    let before = after - 1;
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
    let along = |y| lerp(at(before.x, y), at(after.x, y), share.x);
    lerp(along(before.y), along(after.y), share.y)
}

fn lerp<T: Add<Output = T> + Mul<f32, Output = T>>(from: T, to: T, share: f32) -> T {
    from * (1.0 - share) + to * share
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

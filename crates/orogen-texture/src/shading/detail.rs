//! One surface on one plane: at three scales, each in patches that start elsewhere in its images.

use glam::{FloatExt, Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::image::Image;
use crate::mipmaps::{Encoding, Mipmaps, Wrap, floor};
use crate::noise::{smoothstep, value_noise};
use crate::set::{DARKEST, TextureSet};
use crate::srgb::to_linear;

/// That of a material without textures, and of all ground from afar.
pub(super) const PLAIN_ROUGHNESS: f32 = 0.9;

/// One use of the images. Each pair is for level ground and for steep ground.
struct Scale {
    /// How many times their own size they span.
    magnification: f32,
    /// The least share of their width that a sample averages. It keeps blades and leaves from
    /// being seen as giants, and leaves a cliff its joints.
    blur: [f32; 2],
    /// How much their colours and their heights count.
    contrast: [f32; 2],
    /// How much their normals count.
    relief: [f32; 2],
}

const SCALES: [Scale; 3] = [
    Scale {
        magnification: 1.0,
        blur: [0.0, 0.0],
        contrast: [1.0, 1.0],
        relief: [1.0, 1.0],
    },
    Scale {
        magnification: 7.0,
        blur: [1.0 / 48.0, 1.0 / 192.0],
        contrast: [0.7, 0.6],
        relief: [0.3, 0.8],
    },
    Scale {
        magnification: 41.0,
        blur: [1.0 / 48.0, 1.0 / 128.0],
        contrast: [0.5, 0.5],
        relief: [0.15, 0.7],
    },
];

/// The shares of the images' width that a pixel spans where a scale begins to fade, and is gone.
const FADE: [f32; 2] = [1.0 / 16.0, 1.0 / 4.0];
/// The blur of a regular pattern's larger scales, which would otherwise show its rows.
const REGULAR_BLUR: f32 = 1.0 / 8.0;
/// The widths of the images in one cell of the noise that chooses a patch.
const REPEATS_A_CELL: f32 = 2.0;
/// The patches that the noise chooses from.
const PATCHES: f32 = 7.0;
/// How far each patch starts from the last: the R2 sequence, whose points stay far apart.
const PATCH_STEP: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
/// The share of the noise's way through a patch at which the next begins to show, and has won.
const CROSSFADE: [f32; 2] = [0.3, 0.7];
/// How strongly the higher of two patches wins where both show.
const HEIGHT_ADVANTAGE: f32 = 6.0;
/// The least Z of a normal, which bounds its tilt.
const LEAST_UPRIGHT: f32 = 0.25;

/// What a surface does to a point.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// A factor whose mean is 1.
    pub(super) color: Vec3,
    /// Its mean is 0.
    pub(super) height: f32,
    /// What is added to the normal, in world coordinates.
    pub(super) tilt: Vec3,
    pub(super) roughness: f32,
}

impl Detail {
    pub(super) const ZERO: Self = Self {
        color: Vec3::ZERO,
        height: 0.0,
        tilt: Vec3::ZERO,
        roughness: 0.0,
    };

    pub(super) const PLAIN: Self = Self {
        color: Vec3::ONE,
        roughness: PLAIN_ROUGHNESS,
        ..Self::ZERO
    };

    pub(super) fn add(&mut self, weight: f32, other: Self) {
        self.color += weight * other.color;
        self.height += weight * other.height;
        self.tilt += weight * other.tilt;
        self.roughness += weight * other.roughness;
    }
}

/// Where a surface is sampled.
pub(super) struct Lookup {
    /// In metres.
    pub(super) uv: Vec2,
    /// The directions in which u and v grow.
    pub(super) axes: [Vec3; 2],
    /// In metres.
    pub(super) footprint: f32,
    /// From 0 to 1.
    pub(super) steepness: f32,
    /// The material's index, so that two with one surface differ in height.
    pub(super) layer: usize,
}

/// A surface's images, filtered.
#[derive(Debug)]
pub(super) struct Sampler {
    /// The metres that they span along u and v.
    size: Vec2,
    mean: Vec3,
    is_regular: bool,
    color_height: Mipmaps,
    normal_roughness: Mipmaps,
}

/// A filtered value of each map.
#[derive(Clone, Copy)]
struct Texel {
    color_height: Vec4,
    normal_roughness: Vec4,
}

impl Sampler {
    pub(super) fn new(set: &TextureSet) -> Self {
        let packed = |image: &Image, channel: usize, encoding| {
            let texel = |at| {
                let [red, green, blue, _] = image.at(at);
                [red, green, blue, set.height_roughness.at(at)[channel]]
            };
            Mipmaps::new(&Image::from_fn(image.size, texel), encoding, Wrap::Repeat)
        };
        let texels = set.color.size.as_vec2();
        Self {
            size: set.size * texels / texels.x,
            mean: set.mean.map(to_linear).into(),
            is_regular: set.is_regular,
            color_height: packed(&set.color, 0, Encoding::Srgb),
            normal_roughness: packed(&set.normal, 1, Encoding::Linear),
        }
    }

    pub(super) fn detail(&self, lookup: &Lookup) -> Detail {
        let by_steepness = |[level, steep]: [f32; 2]| level.lerp(steep, lookup.steepness);
        let mut detail = Detail::PLAIN;
        for (index, scale) in SCALES.iter().enumerate() {
            let size = scale.magnification * self.size;
            let width = lookup.footprint / size.max_element();
            let fade = smoothstep(FADE[1], FADE[0], width);
            if fade == 0.0 {
                continue;
            }
            let uv = lookup.uv / size;
            let first_patch = PATCHES * (SCALES.len() * lookup.layer + index) as f32;
            let texel = match (self.is_regular, index) {
                (true, 0) => self.texel(uv, width),
                (true, _) => self.patched(uv, width.max(REGULAR_BLUR), first_patch),
                (false, _) => self.patched(uv, width.max(by_steepness(scale.blur)), first_patch),
            };

            let contrast = fade * by_steepness(scale.contrast);
            let factor = (texel.color_height.xyz() + DARKEST) / (self.mean + DARKEST);
            detail.color *= Vec3::ONE.lerp(factor, contrast);
            detail.height += contrast * (texel.color_height.w - 0.5);
            let normal = 2.0 * texel.normal_roughness.xyz() - 1.0;
            let lean = normal.x * lookup.axes[0] - normal.y * lookup.axes[1];
            detail.tilt += fade * by_steepness(scale.relief) / normal.z.max(LEAST_UPRIGHT) * lean;
            if index == 0 {
                detail.roughness = PLAIN_ROUGHNESS.lerp(texel.normal_roughness.w, fade);
            }
        }
        detail
    }

    /// A sample in which no repeat shows. Contours of a noise part the plane into patches.
    fn patched(&self, uv: Vec2, width: f32, first_patch: f32) -> Texel {
        let choice = PATCHES * value_noise(uv / REPEATS_A_CELL).x;
        let patch = choice as u32 as f32;
        let of_patch = |patch: f32| {
            let offset = (first_patch + patch) * PATCH_STEP;
            self.texel(uv + (offset - floor(offset)), width)
        };
        let next = smoothstep(CROSSFADE[0], CROSSFADE[1], choice - patch);
        if next == 0.0 || next == 1.0 {
            return of_patch(patch + next);
        }
        let (from, to) = (of_patch(patch), of_patch(patch + 1.0));
        let rise = to.color_height.w - from.color_height.w;
        let share = (next + HEIGHT_ADVANTAGE * next * (1.0 - next) * rise).clamp(0.0, 1.0);
        Texel {
            color_height: from.color_height.lerp(to.color_height, share),
            normal_roughness: from.normal_roughness.lerp(to.normal_roughness, share),
        }
    }

    fn texel(&self, uv: Vec2, width: f32) -> Texel {
        Texel {
            color_height: self.color_height.sample(uv, width),
            normal_roughness: self.normal_roughness.sample(uv, width),
        }
    }
}

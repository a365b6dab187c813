//! One surface on one plane: at three scales, each in patches that start elsewhere in its images.

use std::ops::{Add, Mul};

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::mipmaps::{Encoding, Mipmaps, Wrap, floor};
use crate::noise::{hash, smoothstep};
use crate::set::{DARKEST, TextureSet};
use crate::srgb::to_linear;

/// That of a material without textures, and of all ground from afar.
pub(super) const PLAIN_ROUGHNESS: f32 = 0.9;

/// One use of the images. Each pair is for level ground and for steep ground.
struct Scale {
    /// How many times their own size they span.
    magnification: f32,
    /// The least share of their width that a sample averages. It keeps blades and leaves from
    /// being seen as giants, and leaves a cliff its joints. A power of two reads one mip level.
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
        blur: [1.0 / 64.0, 1.0 / 128.0],
        contrast: [0.7, 0.7],
        relief: [0.3, 0.8],
    },
    Scale {
        magnification: 47.0,
        blur: [1.0 / 64.0, 1.0 / 128.0],
        contrast: [0.6, 0.7],
        relief: [0.15, 0.8],
    },
];

/// The shares of the images' width that a pixel spans where a scale begins to fade, and is gone.
const FADE: [f32; 2] = [1.0 / 16.0, 1.0 / 4.0];
/// How much of their hues the larger scales keep, whose products would otherwise be garish.
const MAGNIFIED_SATURATION: f32 = 0.5;
/// The blur at which a regular pattern has lost its rows, and only its stains are left.
const REGULAR_BLUR: f32 = 1.0 / 8.0;
/// A larger change of its brightness is part of the pattern, such as the squares of a floor.
const STRONGEST_STAIN: f32 = 0.15;
/// The patches across the images' width.
const PATCHES_A_REPEAT: f32 = 1.5;
/// A patch shows where its barycentric weight is more than this share of the largest.
const LEAST_NEARNESS: f32 = 0.55;
/// How often a patch's claim doubles from the height 0 to the height 1.
const DOUBLINGS_BY_HEIGHT: f32 = 8.0;
/// How far apart in the hash's lattice the patches of two scales or materials lie.
const LATTICE_STEP: IVec2 = IVec2::new(37, 101);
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
    mipmaps: Mipmaps<Texel>,
}

/// A filtered value of each map.
#[derive(Clone, Copy, Debug, Default)]
struct Texel {
    color_height: Vec4,
    normal_roughness: Vec4,
}

impl Add for Texel {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            color_height: self.color_height + other.color_height,
            normal_roughness: self.normal_roughness + other.normal_roughness,
        }
    }
}

impl Mul<f32> for Texel {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self {
            color_height: self.color_height * factor,
            normal_roughness: self.normal_roughness * factor,
        }
    }
}

impl Sampler {
    pub(super) fn new(set: &TextureSet) -> Self {
        let [light, unit] = [Encoding::Srgb, Encoding::Linear].map(Encoding::decoder);
        let texel = |((&color, &normal), &data)| {
            let [height, roughness, _] = unit(data).truncate().to_array();
            Texel {
                color_height: light(color).with_w(height),
                normal_roughness: (2.0 * unit(normal) - 1.0).with_w(roughness),
            }
        };
        let maps = set.color.texels.iter().zip(&set.normal.texels);
        let maps = maps.zip(&set.height_roughness.texels);
        let texels = set.color.size.as_vec2();
        Self {
            size: set.size * texels / texels.x,
            mean: set.mean.map(to_linear).into(),
            is_regular: set.is_regular,
            mipmaps: Mipmaps::of_values(set.color.size, maps.map(texel).collect(), Wrap::Repeat),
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
            let start = (SCALES.len() * lookup.layer + index) as i32 * LATTICE_STEP;
            let contrast = fade * by_steepness(scale.contrast);
            if self.is_regular && index > 0 {
                let stain = self.stain(self.patched(uv, width.max(REGULAR_BLUR), start));
                detail.color *= 1.0_f32.lerp(stain, contrast);
                continue;
            }

            let texel = if self.is_regular {
                self.unstained(uv, width)
            } else {
                self.patched(uv, width.max(by_steepness(scale.blur)), start)
            };
            let mut factor = (texel.color_height.xyz() + DARKEST) / (self.mean + DARKEST);
            if index > 0 {
                factor = factor.yyy().lerp(factor, MAGNIFIED_SATURATION);
            }
            detail.color *= Vec3::ONE.lerp(factor, contrast);
            detail.height += contrast * (texel.color_height.w - 0.5);
            let normal = texel.normal_roughness.xyz();
            let lean = normal.x * lookup.axes[0] - normal.y * lookup.axes[1];
            detail.tilt += fade * by_steepness(scale.relief) / normal.z.max(LEAST_UPRIGHT) * lean;
            if index == 0 {
                detail.roughness = PLAIN_ROUGHNESS.lerp(texel.normal_roughness.w, fade);
            }
        }
        detail
    }

    /// Hex-tiling: around each point of a triangular lattice, the images start somewhere else.
    fn patched(&self, uv: Vec2, width: f32, start: IVec2) -> Texel {
        let skewed = PATCHES_A_REPEAT * Vec2::new(uv.x + 0.5 * uv.y, uv.y);
        let cell = floor(skewed);
        let within = skewed - cell;
        let third = if within.x > within.y {
            IVec2::X
        } else {
            IVec2::Y
        };
        let (least, most) = (within.min_element(), within.max_element());
        let weights = Vec3::new(1.0 - most, least, most - least);
        let excess = (weights - LEAST_NEARNESS * weights.max_element()).max(Vec3::ZERO);
        let total = excess.element_sum();

        let first = cell.as_ivec2().wrapping_add(start);
        let (mut sum, mut claims) = (Texel::default(), 0.0);
        for (corner, excess) in [IVec2::ZERO, IVec2::ONE, third]
            .into_iter()
            .zip(excess.to_array())
        {
            if excess > 0.0 {
                let texel = self
                    .mipmaps
                    .sample(uv + hash(first.wrapping_add(corner)), width);
                if excess == total {
                    return texel;
                }
                let claim =
                    excess * excess * libm::exp2f(DOUBLINGS_BY_HEIGHT * texel.color_height.w);
                sum = sum + texel * claim;
                claims += claim;
            }
        }
        sum * claims.recip()
    }

    /// A regular pattern cannot be cut into patches, so it loses the stains that would show its
    /// repeats. The larger scales bring others.
    fn unstained(&self, uv: Vec2, width: f32) -> Texel {
        let mut texel = self.mipmaps.sample(uv, width);
        let stain = self.stain(self.mipmaps.sample(uv, width.max(REGULAR_BLUR)));
        texel.color_height /= Vec3::splat(stain).extend(1.0);
        texel
    }

    /// How much lighter than its mean a regular pattern is, given a blurred sample of it.
    fn stain(&self, blurred: Texel) -> f32 {
        let factor = (blurred.color_height.y + DARKEST) / (self.mean.y + DARKEST);
        factor.clamp(1.0 - STRONGEST_STAIN, 1.0 + STRONGEST_STAIN)
    }
}

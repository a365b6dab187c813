//! The reference for how the ground is shaded, as "Ground" in `docs/spec/runtime.md` specifies it.
//!
//! This file projects each material and blends them. `detail.rs` samples one on one plane.

mod detail;

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::noise::smoothstep;
use crate::set::{DARKEST, TextureSet};
use detail::{Detail, Lookup, PLAIN_ROUGHNESS, Sampler};

/// A material with no more of the ground is left out.
const LEAST_WEIGHT: f32 = 0.02;
/// A plane is used where the normal's part along it is more than this share of its largest.
const LEAST_FACING: f32 = 0.7;
/// The normal's Y where ground begins to count as steep, and where it wholly does.
const STEEP: [f32; 2] = [0.85, 0.6];
/// How often a material's claim doubles from the height 0 to the height 1.
const DOUBLINGS_BY_HEIGHT: f32 = 14.0;
/// The power of a material's weight in its claim, from close by.
const SHARPNESS: f32 = 3.0;
/// The footprints, in metres, between which that power falls to 1.
const SOFTENING: [f32; 2] = [1.0, 8.0];

/// A material, as the shading needs it.
#[derive(Clone, Debug)]
pub struct GroundLayer {
    /// Its mean colour, in linear light.
    pub color: Vec3,
    /// Without them it is that colour all over.
    pub textures: Option<Arc<TextureSet>>,
}

/// Equal layers share their textures, which are not compared texel by texel.
impl PartialEq for GroundLayer {
    fn eq(&self, other: &Self) -> bool {
        let address = |layer: &Self| layer.textures.as_ref().map(Arc::as_ptr);
        self.color == other.color && address(self) == address(other)
    }
}

/// A point of the ground, as a pixel sees it.
#[derive(Clone, Copy, Debug)]
pub struct GroundPoint<'a> {
    /// In world coordinates.
    pub position: Vec3,
    /// The ground's own, of unit length.
    pub normal: Vec3,
    /// Each layer's share, as the splat maps have it.
    pub weights: &'a [f32],
    /// The baked colour there, in linear light.
    pub baked: Vec3,
    /// The metres that the pixel spans there.
    pub footprint: f32,
}

/// A point of a mesh with texture coordinates, such as a road.
#[derive(Clone, Copy, Debug)]
pub struct MappedPoint {
    /// In metres.
    pub uv: Vec2,
    /// The mesh's own, of unit length.
    pub normal: Vec3,
    /// The unit vectors along which u and v grow.
    pub axes: [Vec3; 2],
    /// The metres that the pixel spans there.
    pub footprint: f32,
}

/// A point, as light finds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shaded {
    /// In linear light.
    pub albedo: Vec3,
    /// In world coordinates, of unit length.
    pub normal: Vec3,
    /// From 0 to 1, as glTF has it.
    pub roughness: f32,
}

/// Materials with their textures filtered.
#[derive(Clone, Debug)]
pub struct GroundShader {
    layers: Vec<FilteredLayer>,
}

#[derive(Clone, Debug)]
struct FilteredLayer {
    color: Vec3,
    sampler: Option<Arc<Sampler>>,
}

impl GroundShader {
    /// Filters each distinct set of textures once.
    pub fn new(layers: &[GroundLayer]) -> Self {
        let mut filtered: Vec<FilteredLayer> = Vec::new();
        for layer in layers {
            let is_alike = |other: &GroundLayer| other.textures == layer.textures;
            let sampler = match layers[..filtered.len()].iter().position(is_alike) {
                Some(earlier) => filtered[earlier].sampler.clone(),
                None => layer.textures.as_deref().map(Sampler::new).map(Arc::new),
            };
            filtered.push(FilteredLayer {
                color: layer.color,
                sampler,
            });
        }
        Self { layers: filtered }
    }

    /// Blends the layers at a point. Where none has textures, and from afar, it gives `baked`.
    pub fn shade(&self, point: &GroundPoint) -> Shaded {
        let present = || {
            let weights = point.weights.iter().map(|weight| weight - LEAST_WEIGHT);
            let layers = self.layers.iter().zip(weights).enumerate();
            layers.filter(|(_, (_, weight))| *weight > 0.0)
        };
        let (mut total, mut textured, mut plain) = (0.0, 0.0, Vec3::ZERO);
        for (_, (layer, weight)) in present() {
            total += weight;
            textured += if layer.sampler.is_some() { weight } else { 0.0 };
            plain += weight * layer.color;
        }
        if textured == 0.0 {
            return Shaded {
                albedo: point.baked,
                normal: point.normal,
                roughness: PLAIN_ROUGHNESS,
            };
        }

        let nearness = smoothstep(SOFTENING[1], SOFTENING[0], point.footprint);
        let power = 1.0 + (SHARPNESS - 1.0) * nearness * textured / total;
        let (mut claims, mut blend) = (0.0, Detail::ZERO);
        for (index, (layer, weight)) in present() {
            let mut detail = layer.projected(index, point);
            detail.color *= layer.color;
            let doublings = || power * libm::log2f(weight) + DOUBLINGS_BY_HEIGHT * detail.height;
            let is_alone = weight == total;
            let claim = if is_alone {
                1.0
            } else {
                libm::exp2f(doublings())
            };
            claims += claim;
            blend.add(claim, detail);
        }
        let factor = (blend.color / claims + DARKEST) / (plain / total + DARKEST);
        Shaded {
            albedo: (point.baked * factor).min(Vec3::ONE),
            normal: tilted(point.normal, blend.tilt / claims),
            roughness: blend.roughness / claims,
        }
    }

    /// One layer, laid out by a mesh's texture coordinates.
    pub fn shade_mapped(&self, layer: usize, point: &MappedPoint) -> Shaded {
        let FilteredLayer { color, sampler } = &self.layers[layer];
        let lookup = Lookup {
            uv: point.uv,
            axes: point.axes,
            footprint: point.footprint,
            steepness: 0.0,
            layer: 0,
        };
        let sample = |sampler: &Arc<Sampler>| sampler.detail(&lookup);
        let detail = sampler.as_ref().map_or(Detail::PLAIN, sample);
        Shaded {
            albedo: (color * detail.color).min(Vec3::ONE),
            normal: tilted(point.normal, detail.tilt),
            roughness: detail.roughness,
        }
    }
}

impl FilteredLayer {
    /// Triplanar projection. On a cliff, the top of the images is up.
    fn projected(&self, index: usize, point: &GroundPoint) -> Detail {
        const PLANES: [[Vec3; 2]; 3] = [
            [Vec3::Z, Vec3::NEG_Y],
            [Vec3::X, Vec3::Z],
            [Vec3::X, Vec3::NEG_Y],
        ];
        let Some(sampler) = &self.sampler else {
            return Detail::PLAIN;
        };
        let facing = point.normal.abs();
        let excess = (facing / facing.max_element() - LEAST_FACING).max(Vec3::ZERO);
        let shares = excess * excess / excess.length_squared();
        let mut sum = Detail::ZERO;
        for (axes, share) in PLANES.into_iter().zip(shares.to_array()) {
            if share > 0.0 {
                let lookup = Lookup {
                    uv: axes.map(|axis| axis.dot(point.position)).into(),
                    axes,
                    footprint: point.footprint,
                    steepness: smoothstep(STEEP[0], STEEP[1], facing.y),
                    layer: index,
                };
                sum.add(share, sampler.detail(&lookup));
            }
        }
        sum
    }
}

fn tilted(normal: Vec3, tilt: Vec3) -> Vec3 {
    (normal + tilt.reject_from_normalized(normal)).normalize()
}

#[cfg(test)]
mod tests;

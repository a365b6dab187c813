//! What the ground is made of. Each material is painted over those before it.

use glam::Vec3;
use orogen_core::{Heights, Lattice, Window};
use orogen_displace::mask::{Mask, Scene};
use serde::{Deserialize, Serialize};

/// One kind of ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    /// The game's name for it.
    pub name: String,
    /// Red, green and blue, in sRGB.
    pub color: (u8, u8, u8),
    /// Where it lies. The first material has none, and lies wherever no other does.
    pub mask: Option<Mask>,
    /// The game's texture for it, which the manifest passes on.
    pub texture: Option<String>,
}

/// The share of each material at each sample of a window. The shares of a sample sum to one.
#[derive(Clone, Debug)]
pub struct Coat<'a> {
    materials: &'a [Material],
    shares: Vec<Vec<f32>>,
}

impl<'a> Coat<'a> {
    /// Paints a window with at least one material. `heights` must reach as far around it as their masks read.
    pub fn new(
        materials: &'a [Material],
        heights: &Heights,
        lattice: Lattice,
        window: Window,
        scene: &Scene,
    ) -> Self {
        let mut uncovered = vec![1.0; window.area()];
        let share = |material: &Material| {
            let weights = material
                .mask
                .as_ref()
                .map(|mask| mask.weigh(heights, lattice, window, scene));
            let mut shares = weights.map_or_else(|| vec![1.0; window.area()], Heights::into_values);
            for (share, uncovered) in shares.iter_mut().zip(&mut uncovered) {
                *share *= *uncovered;
                *uncovered -= *share;
            }
            shares
        };
        let mut shares: Vec<Vec<f32>> = materials.iter().rev().map(share).collect();
        shares.reverse();
        Self { materials, shares }
    }

    /// The mixed colour of each sample, in linear light.
    pub fn colors(&self) -> Vec<Vec3> {
        let mut colors = vec![Vec3::ZERO; self.shares[0].len()];
        for (material, shares) in self.materials.iter().zip(&self.shares) {
            let color = Vec3::from(<[u8; 3]>::from(material.color).map(to_linear));
            colors
                .iter_mut()
                .zip(shares)
                .for_each(|(sum, share)| *sum += color * share);
        }
        colors
    }

    /// The shares of the four materials from `4 * page` on, as bytes that sum to 255 over all pages.
    pub fn splat(&self, page: usize) -> Vec<[u8; 4]> {
        let texel = |sample: usize| {
            // Rounding the running sum, and not each share, leaves no remainder.
            let up_to = |count: usize| {
                (255.0
                    * self
                        .shares
                        .iter()
                        .take(count)
                        .map(|shares| shares[sample])
                        .sum::<f32>()
                    + 0.5) as u8
            };
            let sums = [0, 1, 2, 3, 4].map(|channel| up_to(4 * page + channel));
            [0, 1, 2, 3].map(|channel| sums[channel + 1] - sums[channel])
        };
        (0..self.shares[0].len()).map(texel).collect()
    }
}

/// An sRGB byte in linear light.
pub fn to_linear(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 {
        value / 12.92
    } else {
        libm::powf((value + 0.055) / 1.055, 2.4)
    }
}

/// Colours in linear light as sRGB bytes.
pub fn to_srgb(colors: &[Vec3]) -> Vec<[u8; 3]> {
    let limits: Vec<f32> = (0..255)
        .map(|byte| to_linear(byte).midpoint(to_linear(byte + 1)))
        .collect();
    colors
        .iter()
        .map(|color| {
            color
                .to_array()
                .map(|value| limits.partition_point(|&limit| limit < value) as u8)
        })
        .collect()
}

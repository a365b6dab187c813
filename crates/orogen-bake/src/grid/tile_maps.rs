//! A tile's colours and weights, read back as a renderer reads them.

use glam::{UVec2, Vec2, Vec3};
use orogen_material::SHADE_ONE;
use orogen_texture::{Encoding, Image};

use super::art::Art;
use crate::tile::{Tile, decode};

/// The images that cover a tile from 0 to 1, with a texel's centre at each sample.
#[derive(Clone, Debug)]
pub struct TileMaps {
    color_map: Option<Image>,
    splat_maps: Vec<Image>,
    /// It has fewer texels.
    shade_map: Option<Image>,
    /// The tile's columns and rows of samples.
    samples: Vec2,
    /// Each material's, in linear light.
    colors: Vec<Vec3>,
}

impl TileMaps {
    pub(crate) fn new(tile: &Tile, art: &Art) -> Self {
        let image = |texels: &Vec<[u8; 4]>| Image {
            size: UVec2::from(tile.resolution),
            texels: texels.clone(),
        };
        Self {
            color_map: tile.color_map.as_deref().map(decode),
            splat_maps: tile.splat_maps.iter().map(image).collect(),
            shade_map: tile.shade_map.as_deref().map(decode),
            samples: UVec2::from(tile.resolution).as_vec2(),
            colors: art.materials.iter().map(|layer| layer.color).collect(),
        }
    }

    /// Each material's share, or none without splat maps.
    pub fn weights(&self, uv: Vec2) -> Vec<f32> {
        let of_map = |map: &Image| map.bilinear(uv, Encoding::Linear).to_array();
        let weights = self.splat_maps.iter().flat_map(of_map);
        weights.take(self.colors.len()).collect()
    }

    /// The baked colour in linear light, or else the materials' mixed by their `weights` and shaded.
    pub fn color(&self, uv: Vec2, weights: &[f32]) -> Option<Vec3> {
        if let Some(map) = &self.color_map {
            return Some(map.bilinear(uv, Encoding::Srgb).truncate());
        }
        let shares = self.colors.iter().zip(weights);
        let parts = shares.map(|(color, weight)| color * weight);
        Some(parts.reduce(|sum, part| sum + part)? * self.shade(uv))
    }

    fn shade(&self, uv: Vec2) -> Vec3 {
        let Some(map) = &self.shade_map else {
            return Vec3::ONE;
        };
        let share_of_tile = (uv * self.samples - 0.5) / (self.samples - 1.0);
        let size = map.size.as_vec2();
        let own_uv = (0.5 + share_of_tile * (size - 1.0)) / size;
        map.bilinear(own_uv, Encoding::Linear).truncate() * (255.0 / SHADE_ONE)
    }
}

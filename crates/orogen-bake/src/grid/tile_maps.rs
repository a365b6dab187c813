//! A tile's colours and weights, read back as a renderer reads them.

use glam::{UVec2, Vec2, Vec3};
use orogen_texture::{Encoding, Image};

use super::art::Art;
use crate::tile::{Tile, decode};

/// The images that cover a tile from 0 to 1, with a texel's centre at each sample.
#[derive(Clone, Debug)]
pub struct TileMaps {
    color_map: Option<Image>,
    splat_maps: Vec<Image>,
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
            colors: art.materials.iter().map(|layer| layer.color).collect(),
        }
    }

    /// Each material's share, or none without splat maps.
    pub fn weights(&self, uv: Vec2) -> Vec<f32> {
        let of_map = |map: &Image| map.bilinear(uv, Encoding::Linear).to_array();
        let weights = self.splat_maps.iter().flat_map(of_map);
        weights.take(self.colors.len()).collect()
    }

    /// The baked colour in linear light, or else the materials' mixed by their `weights`.
    pub fn color(&self, uv: Vec2, weights: &[f32]) -> Option<Vec3> {
        if let Some(map) = &self.color_map {
            return Some(map.bilinear(uv, Encoding::Srgb).truncate());
        }
        let shares = self.colors.iter().zip(weights);
        shares
            .map(|(color, weight)| color * weight)
            .reduce(|sum, part| sum + part)
    }
}

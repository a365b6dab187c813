//! A node's splat maps and its baked colour.

use std::sync::Arc;

use bevy::prelude::*;

use super::texels::srgb;
use super::{Encoding, Sampling, Texels, Texture, linear, mipmapped};
use crate::cache::Content;
use crate::manifest::NamedColor;
use crate::source::Source;

/// The byte of a shade map that changes nothing.
const UNSHADED: f32 = 128.0;
/// In place of a material's index, where there are no splat maps.
const NO_MATERIAL: u8 = u8::MAX;

pub(crate) struct Maps {
    pub(crate) color: Texture,
    pub(crate) weights: Option<Texture>,
    /// The number of splat maps.
    pub(crate) layers: u32,
    /// The baked colour, with the index of the strongest material in place of alpha.
    samples: Texels,
    materials: Arc<[NamedColor]>,
}

/// The images that a node has.
#[derive(Clone)]
pub(crate) struct MapSources {
    pub(crate) color: Option<Source<Texels>>,
    pub(crate) shade: Option<Source<Texels>>,
    pub(crate) splats: Vec<Source<Texels>>,
}

impl MapSources {
    /// All of them, and then what is left if one has failed.
    pub(crate) fn combine(self, materials: &Arc<[NamedColor]>) -> Vec<Source<Maps>> {
        let mut choices = vec![self.clone()];
        if !self.splats.is_empty() && (self.color.is_some() || self.shade.is_some()) {
            let (color, shade, splats) = (None, None, Vec::new());
            choices.push(Self {
                color,
                shade,
                ..self.clone()
            });
            choices.push(Self { splats, ..self });
        }
        let sources = choices.into_iter().map(|choice| choice.source(materials));
        sources.flatten().collect()
    }

    fn source(self, materials: &Arc<[NamedColor]>) -> Option<Source<Maps>> {
        let layer_bytes = self.color.iter().chain(&self.splats).next()?.estimate;
        let estimate =
            layer_bytes + Texture::with_mipmaps(layer_bytes) * (1 + self.splats.len() as u64);
        let (layers, has_color) = (self.splats.len(), self.color.is_some());
        let mut images = self.splats;
        images.extend(self.color.or(self.shade));

        let own = materials.clone();
        let source = Source::all(images).map((materials, has_color), move |mut splats, server| {
            let last = splats.split_off(layers).pop();
            let (color, shade) = if has_color {
                (last, None)
            } else {
                (None, last)
            };
            Ok(Maps::new(splats, color, shade, own.clone(), server))
        });
        Some(source.estimated(estimate))
    }
}

impl Maps {
    /// There are `splats` or a `color`.
    fn new(
        splats: Vec<Texels>,
        color: Option<Texels>,
        shade: Option<Texels>,
        materials: Arc<[NamedColor]>,
        server: &AssetServer,
    ) -> Self {
        let sizes = splats.iter().chain(&color).map(|map| map.size);
        let size = sizes.fold(UVec2::ONE, UVec2::max);
        let fitted = |map: Texels| map.resized(size, Encoding::Linear);
        let splats: Vec<_> = splats.into_iter().map(fitted).collect();
        let (color, shade) = (color.map(fitted), shade.map(fitted));

        let colors: Vec<_> = materials
            .iter()
            .map(|it| linear(it.color) / 255.0)
            .collect();
        let samples = Texels::from_fn(size, |texel| {
            let (mixed, strongest) = mix(&splats, &colors, texel);
            let factor =
                |[red, green, blue, _]: [u8; 4]| vec3(red.into(), green.into(), blue.into());
            let [red, green, blue] = match (&color, &shade) {
                (Some(color), _) => rgb(color.at(texel)),
                (None, Some(shade)) => srgb(mixed * factor(shade.at(texel)) / UNSHADED),
                (None, None) => srgb(mixed),
            };
            [red, green, blue, strongest]
        });

        let layers: Vec<_> = splats.iter().collect();
        let weights = (!layers.is_empty())
            .then(|| Texture::array(mipmapped(&layers, Encoding::Linear, Sampling::Clamp)));
        let color = mipmapped(&[&samples], Encoding::Srgb, Sampling::Clamp);
        Self {
            color: Texture::new(color, server),
            weights: weights.map(|weights| Texture::new(weights, server)),
            layers: layers.len() as u32,
            samples,
            materials,
        }
    }

    /// The baked colour in linear light. `across` runs from 0 to 1 over the node.
    pub(crate) fn color_at(&self, across: Vec2) -> Vec3 {
        linear(rgb(self.samples.bilinear(across)))
    }

    /// The name of the material with the largest share of the nearest sample.
    pub(crate) fn material_at(&self, across: Vec2) -> Option<&str> {
        let last = self.samples.size - 1;
        let nearest = (across * last.as_vec2()).round().as_uvec2().min(last);
        let [.., strongest] = self.samples.at(nearest);
        Some(&self.materials.get(usize::from(strongest))?.name)
    }
}

impl Content for Maps {
    fn bytes(&self) -> u64 {
        let weights = self.weights.as_ref().map_or(0, Texture::bytes);
        self.color.bytes() + weights + self.samples.bytes()
    }
}

/// The sum of `colors` by their weights at a texel, and the index of the strongest.
fn mix(splats: &[Texels], colors: &[Vec3], texel: UVec2) -> (Vec3, u8) {
    let (mut sum, mut most, mut strongest) = (Vec3::ZERO, 0, NO_MATERIAL);
    for (layer, (splat, colors)) in splats.iter().zip(colors.chunks(4)).enumerate() {
        let weights = splat.at(texel);
        for (channel, &color) in colors.iter().enumerate() {
            let weight = weights[channel];
            if weight > 0 {
                sum += f32::from(weight) * color;
            }
            if weight > most {
                (most, strongest) = (weight, (4 * layer + channel) as u8);
            }
        }
    }
    (sum, strongest)
}

fn rgb([red, green, blue, _]: [u8; 4]) -> [u8; 3] {
    [red, green, blue]
}

//! The surfaces' images, as the layers of two arrays.

use bevy::asset::uuid_handle;
use bevy::prelude::*;

use crate::cache::{Content, Held, State};
use crate::content::{Encoding, Sampling, Texels, Texture, mipmapped};
use crate::manifest::Surface;
use crate::pass::Pass;
use crate::shown::{Patch, Shown};
use crate::source::Source;

/// What the shaders bind until the surfaces have loaded. It has their sampler.
pub(super) const PLACEHOLDER: Handle<Image> = uuid_handle!("5d1f6c0e-8a3b-4f57-9c42-0b7e61d2a9f3");
/// They load once a pixel of ground spans fewer metres than this.
const SEEN_FOOTPRINT: f32 = 4.0;
/// They are scaled down until they take at most one part in this many of the budget.
const BUDGET_SHARE: u64 = 4;
const LEAST_SIDE: u32 = 16;
const MOST_SIDE: u32 = 2048;

#[derive(Component, Default)]
pub(crate) struct Surfaces {
    pub(super) arrays: Option<Held<Arrays>>,
    /// Once they are, they stay.
    are_wanted: bool,
}

pub(super) struct Arrays {
    /// In sRGB, with the height in alpha.
    pub(super) color_heights: Texture,
    /// With the roughness in alpha.
    pub(super) normal_roughnesses: Texture,
    /// The surface of each layer.
    pub(super) names: Vec<String>,
}

/// One surface as the arrays hold it.
pub(super) struct Layer {
    name: String,
    color_height: Texels,
    normal_roughness: Texels,
}

pub(super) fn add_placeholder(images: &mut Assets<Image>) {
    let texel = Texels::from_fn(UVec2::ONE, |_| [0; 4]);
    let image = Texture::array(mipmapped(&[&texel], Encoding::Linear, Sampling::Repeat));
    images
        .insert(&PLACEHOLDER, image)
        .expect("a UUID has no generation");
}

impl Surfaces {
    pub(crate) fn update(&mut self, shown: &Shown, pass: &mut Pass) {
        let is_close =
            |patch: &Patch| pass.viewers.pixels_per_metre(patch.node.bounds) * SEEN_FOOTPRINT > 1.0;
        self.are_wanted |= shown
            .patches()
            .iter()
            .any(|it| it.node.is_tile() && is_close(it));
        if !self.are_wanted {
            return;
        }
        let surfaces = &pass.description.surfaces;
        let side = side(surfaces, pass.terrain.memory_budget / BUDGET_SHARE);
        let mut layers: Vec<_> = surfaces.iter().map(|it| layer_source(it, side)).collect();
        layers.retain(|layer| !pass.cache.has_failed(layer));
        if layers.is_empty() {
            self.arrays = None;
            return;
        }
        let arrays =
            Source::all(layers.clone()).map((), |layers, server| Ok(Arrays::new(&layers, server)));
        let arrays = arrays.estimated(bytes(layers.len(), side));
        if pass.cache.has_failed(&arrays) {
            // Each is tried alone, so that the next arrays can do without the one that is bad.
            for layer in &layers {
                pass.get(layer);
            }
            return;
        }
        match pass.get(&arrays) {
            State::Loading => {}
            state => self.arrays = state.ready(),
        }
    }
}

/// The texels along a side of every layer.
fn side(surfaces: &[Surface], most_bytes: u64) -> u32 {
    let sides = surfaces
        .iter()
        .map(|surface| surface.resolution.max_element());
    let mut side = sides
        .max()
        .unwrap_or(0)
        .clamp(LEAST_SIDE, MOST_SIDE)
        .next_power_of_two();
    while side > LEAST_SIDE && bytes(surfaces.len(), side) > most_bytes {
        side /= 2;
    }
    side
}

fn bytes(layers: usize, side: u32) -> u64 {
    Texture::with_mipmaps(2 * 4 * u64::from(side).pow(2) * layers as u64)
}

fn layer_source(surface: &Surface, side: u32) -> Source<Layer> {
    let name = surface.name.clone();
    let layer = surface
        .images
        .map(side, move |images, _| Ok(Layer::new(&name, images, side)));
    layer.estimated(bytes(1, side))
}

impl Layer {
    /// `images` are as in [`Surface::images`].
    pub(super) fn new(name: &str, images: Vec<Texels>, side: u32) -> Self {
        let encodings = [Encoding::Srgb, Encoding::Linear, Encoding::Linear];
        let mut images = images
            .into_iter()
            .zip(encodings)
            .map(|(image, encoding)| image.resized(UVec2::splat(side), encoding));
        let mut next = || images.next().expect("a surface has three images");
        let (mut color_height, mut normal_roughness, packed) = (next(), next(), next());
        for (index, [height, roughness, ..]) in packed.values.into_iter().enumerate() {
            color_height.values[index][3] = height;
            normal_roughness.values[index][3] = roughness;
        }
        Self {
            name: name.to_owned(),
            color_height,
            normal_roughness,
        }
    }
}

impl Arrays {
    pub(super) fn new(layers: &[Layer], server: &AssetServer) -> Self {
        let array = |part: fn(&Layer) -> &Texels, encoding| {
            let parts: Vec<_> = layers.iter().map(part).collect();
            Texture::new(
                Texture::array(mipmapped(&parts, encoding, Sampling::Repeat)),
                server,
            )
        };
        Self {
            color_heights: array(|layer| &layer.color_height, Encoding::Srgb),
            normal_roughnesses: array(|layer| &layer.normal_roughness, Encoding::Linear),
            names: layers.iter().map(|layer| layer.name.clone()).collect(),
        }
    }
}

impl Content for Layer {
    fn bytes(&self) -> u64 {
        self.color_height.bytes() + self.normal_roughness.bytes()
    }
}

impl Content for Arrays {
    fn bytes(&self) -> u64 {
        self.color_heights.bytes() + self.normal_roughnesses.bytes()
    }
}

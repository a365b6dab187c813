//! A terrain's materials as the shader takes them.

use bevy::prelude::*;

use crate::manifest::{MOST_MATERIALS, Manifest, Paint};
use crate::terrain::Terrain;

/// The shader binds this many textures. Later materials show their colour.
const MOST_TEXTURES: usize = 8;
const NO_TEXTURE: f32 = -1.0;

#[derive(Component, Default, PartialEq)]
pub(crate) struct Palette {
    /// Each material's linear colour, and in w the index of its texture.
    pub(crate) paints: [Vec4; MOST_MATERIALS],
    pub(crate) textures: [Option<Handle<Image>>; MOST_TEXTURES],
    /// In metres.
    pub(crate) texture_size: f32,
}

pub(crate) fn refresh(
    mut terrains: Query<(&Terrain, &mut Palette)>,
    manifests: Res<Assets<Manifest>>,
    images: Res<Assets<Image>>,
) {
    for (terrain, mut palette) in &mut terrains {
        if let Some(manifest) = manifests.get(&terrain.manifest) {
            let now = Palette::new(&manifest.materials, terrain.texture_size, &images);
            palette.set_if_neq(now);
        }
    }
}

impl Palette {
    /// A texture counts once it has loaded, since Bevy draws nothing that waits for one.
    fn new(materials: &[Paint], texture_size: f32, images: &Assets<Image>) -> Self {
        let mut palette = Self {
            texture_size,
            ..default()
        };
        let mut free_slots = palette.textures.iter_mut().enumerate();
        for (paint, material) in palette.paints.iter_mut().zip(materials) {
            *paint = material.color.to_linear().to_vec3().extend(NO_TEXTURE);
            if let Some(texture) = &material.texture
                && images.contains(texture)
                && let Some((index, slot)) = free_slots.next()
            {
                *slot = Some(texture.clone());
                paint.w = index as f32;
            }
        }
        palette
    }
}

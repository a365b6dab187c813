//! A terrain's materials and surfaces as the shaders take them.

use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;

use super::surfaces::{Arrays, PLACEHOLDER, Surfaces};
use super::{GroundMaterial, RoadMaterial};
use crate::content::linear;
use crate::manifest::{Description, MOST_MATERIALS, Manifest, Surface};
use crate::terrain::Terrain;

/// The shader binds this many of the game's textures. Later materials show without theirs.
const MOST_TEXTURES: usize = 8;
/// In place of the index of a layer or a texture.
const NONE: i32 = -1;

#[derive(Component, PartialEq)]
pub(crate) struct Palette {
    pub(super) paints: [Paint; MOST_MATERIALS],
    surfaces: Vec<(String, SurfaceUniform)>,
    pub(super) color_heights: Handle<Image>,
    pub(super) normal_roughnesses: Handle<Image>,
    pub(super) textures: [Option<Handle<Image>>; MOST_TEXTURES],
    /// In metres.
    pub(super) texture_size: f32,
}

/// `Paint` in `blend.wgsl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct Paint {
    surface: SurfaceUniform,
    color: Vec3,
    texture: i32,
}

/// `Surface` in `surface.wgsl`.
#[derive(ShaderType, Clone, Copy, PartialEq)]
pub(super) struct SurfaceUniform {
    mean: Vec3,
    layer: i32,
    size: Vec2,
    is_regular: u32,
}

impl Default for SurfaceUniform {
    fn default() -> Self {
        Self {
            mean: Vec3::ONE,
            layer: NONE,
            size: Vec2::ONE,
            is_regular: 0,
        }
    }
}

impl Default for Palette {
    fn default() -> Self {
        let paint = Paint {
            texture: NONE,
            ..default()
        };
        Self {
            paints: [paint; MOST_MATERIALS],
            surfaces: Vec::new(),
            color_heights: PLACEHOLDER,
            normal_roughnesses: PLACEHOLDER,
            textures: default(),
            texture_size: 1.0,
        }
    }
}

/// Passes a changed palette on to the pieces that are already there.
pub(crate) fn repaint(
    mut terrains: Query<(&Terrain, &Surfaces, &mut Palette, Option<&Children>)>,
    pieces: Query<
        AnyOf<(
            &MeshMaterial3d<GroundMaterial>,
            &MeshMaterial3d<RoadMaterial>,
        )>,
    >,
    mut grounds: ResMut<Assets<GroundMaterial>>,
    mut roads: ResMut<Assets<RoadMaterial>>,
    manifests: Res<Assets<Manifest>>,
    images: Res<Assets<Image>>,
) {
    for (terrain, surfaces, mut palette, children) in &mut terrains {
        let Some(Manifest(description)) = manifests.get(&terrain.manifest) else {
            continue;
        };
        let now = Palette {
            texture_size: terrain.texture_size,
            ..Palette::new(description, surfaces.arrays.as_deref(), &images)
        };
        if !palette.set_if_neq(now) {
            continue;
        }
        for (ground, road) in pieces.iter_many(children.into_iter().flatten()) {
            if let Some(mut material) = ground.and_then(|it| grounds.get_mut(it)) {
                material.extension.paint(&palette);
            }
            if let Some(mut material) = road.and_then(|it| roads.get_mut(it)) {
                material.extension.paint(&palette);
            }
        }
    }
}

impl Palette {
    /// A texture counts once it has loaded, since Bevy draws nothing that waits for one.
    pub(super) fn new(
        description: &Description,
        arrays: Option<&Arrays>,
        images: &Assets<Image>,
    ) -> Self {
        let mut palette = Self::default();
        if let Some(arrays) = arrays {
            palette.color_heights = arrays.color_heights.image.clone();
            palette.normal_roughnesses = arrays.normal_roughnesses.image.clone();
        }
        let layers = arrays.map_or(&[][..], |arrays| &arrays.names);
        let named =
            |surface: &Surface| (surface.name.clone(), SurfaceUniform::new(surface, layers));
        palette.surfaces = description.surfaces.iter().map(named).collect();

        let mut free_slots = 0..MOST_TEXTURES;
        for (index, material) in description.materials.iter().enumerate() {
            palette.paints[index].color = linear(material.named_color.color);
            if let Some(texture) = &material.texture
                && images.contains(texture)
                && let Some(slot) = free_slots.next()
            {
                palette.textures[slot] = Some(texture.clone());
                palette.paints[index].texture = slot as i32;
            } else if let Some(name) = &material.surface {
                palette.paints[index].surface = palette.surface(name);
            }
        }
        palette
    }

    pub(super) fn surface(&self, name: &str) -> SurfaceUniform {
        let found = self.surfaces.iter().find(|(own, _)| own == name);
        found.map(|&(_, surface)| surface).unwrap_or_default()
    }
}

impl SurfaceUniform {
    fn new(surface: &Surface, layers: &[String]) -> Self {
        let layer = layers.iter().position(|name| *name == surface.name);
        Self {
            mean: linear(surface.mean),
            layer: layer.map_or(NONE, |layer| layer as i32),
            size: surface.size * surface.resolution.as_vec2() / surface.resolution.x as f32,
            is_regular: surface.is_regular.into(),
        }
    }
}

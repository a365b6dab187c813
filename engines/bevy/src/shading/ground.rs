//! The material of ground and rock that have maps.

use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use super::palette::{Paint, Palette};
use super::{LOCAL_VERTEX_SHADER, forward};
use crate::manifest::MOST_MATERIALS;
use crate::piece::GroundMaps;

pub(crate) type GroundMaterial = ExtendedMaterial<StandardMaterial, Ground>;

/// The bindings of `surface.wgsl`, `blend.wgsl` and `ground.wgsl`, which say what each holds.
#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
pub(crate) struct Ground {
    #[texture(100, dimension = "2d_array")]
    #[sampler(101)]
    color_heights: Handle<Image>,
    #[texture(102, dimension = "2d_array")]
    normal_roughnesses: Handle<Image>,
    #[uniform(103)]
    paints: [Paint; MOST_MATERIALS],
    #[uniform(104)]
    corner: Vec2,
    #[uniform(104)]
    size: Vec2,
    #[uniform(104)]
    origin: Vec3,
    #[uniform(104)]
    texture_size: f32,
    #[uniform(104)]
    layers: u32,
    #[uniform(104)]
    rock_materials: UVec2,
    #[texture(105)]
    #[sampler(106)]
    baked: Handle<Image>,
    #[texture(107, dimension = "2d_array")]
    weights: Option<Handle<Image>>,
    #[texture(108)]
    texture_a: Option<Handle<Image>>,
    #[texture(109)]
    texture_b: Option<Handle<Image>>,
    #[texture(110)]
    texture_c: Option<Handle<Image>>,
    #[texture(111)]
    texture_d: Option<Handle<Image>>,
    #[texture(112)]
    texture_e: Option<Handle<Image>>,
    #[texture(113)]
    texture_f: Option<Handle<Image>>,
    #[texture(114)]
    texture_g: Option<Handle<Image>>,
    #[texture(115)]
    texture_h: Option<Handle<Image>>,
}

impl Ground {
    /// `base` brings any normal map. `origin` is the mesh's.
    pub(crate) fn material(
        base: StandardMaterial,
        maps: &GroundMaps,
        origin: Vec3,
        palette: &Palette,
    ) -> GroundMaterial {
        let rock_materials = maps.rock_materials.unwrap_or_default();
        let mut extension = Self {
            corner: maps.area.min,
            size: maps.area.size(),
            origin,
            layers: maps.layers,
            rock_materials: rock_materials.map(|number| number as u32).into(),
            baked: maps.color.clone(),
            weights: maps.weights.clone(),
            ..default()
        };
        extension.paint(palette);
        let base = forward(base);
        GroundMaterial { base, extension }
    }

    pub(super) fn paint(&mut self, palette: &Palette) {
        self.color_heights = palette.color_heights.clone();
        self.normal_roughnesses = palette.normal_roughnesses.clone();
        self.paints = palette.paints;
        self.texture_size = palette.texture_size;
        [
            self.texture_a,
            self.texture_b,
            self.texture_c,
            self.texture_d,
            self.texture_e,
            self.texture_f,
            self.texture_g,
            self.texture_h,
        ] = palette.textures.clone();
    }
}

impl MaterialExtension for Ground {
    fn vertex_shader() -> ShaderRef {
        LOCAL_VERTEX_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_orogen/shading/ground.wgsl".into()
    }
}

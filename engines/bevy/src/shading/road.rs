//! The material of a road, a bridge or a tunnel that has a surface.

use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use super::forward;
use super::palette::{Palette, SurfaceUniform};
use crate::content::Paving;

pub(crate) type RoadMaterial = ExtendedMaterial<StandardMaterial, Road>;

/// The bindings of `surface.wgsl` and `road.wgsl`.
#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
pub(crate) struct Road {
    #[texture(100, dimension = "2d_array")]
    #[sampler(101)]
    color_heights: Handle<Image>,
    #[texture(102, dimension = "2d_array")]
    normal_roughnesses: Handle<Image>,
    #[uniform(103)]
    surface: SurfaceUniform,
    #[uniform(103)]
    tint: Vec3,
    surface_name: String,
}

impl Road {
    pub(crate) fn material(paving: &Paving, palette: &Palette) -> RoadMaterial {
        let mut extension = Self {
            tint: paving.tint.map_or(Vec3::ONE, Vec3::from),
            surface_name: paving.surface.clone(),
            ..default()
        };
        extension.paint(palette);
        let base = forward(default());
        RoadMaterial { base, extension }
    }

    pub(super) fn paint(&mut self, palette: &Palette) {
        self.color_heights = palette.color_heights.clone();
        self.normal_roughnesses = palette.normal_roughnesses.clone();
        self.surface = palette.surface(&self.surface_name);
    }
}

impl MaterialExtension for Road {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_orogen/shading/road.wgsl".into()
    }
}

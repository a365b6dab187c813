//! The material of water.

use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use super::{LOCAL_VERTEX_SHADER, forward};

/// With this it reflects 3% of the light that falls straight on it.
const REFLECTANCE: f32 = 0.43;

pub(crate) type WaterMaterial = ExtendedMaterial<StandardMaterial, Water>;

/// The bindings of `water.wgsl`.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub(crate) struct Water {
    #[uniform(100)]
    origin: Vec3,
    #[uniform(100)]
    is_horizon: u32,
}

impl Water {
    /// `origin` is the mesh's.
    pub(crate) fn material(origin: Vec3, is_horizon: bool) -> WaterMaterial {
        let base = forward(StandardMaterial {
            alpha_mode: if is_horizon {
                AlphaMode::Opaque
            } else {
                AlphaMode::Blend
            },
            reflectance: REFLECTANCE,
            cull_mode: None,
            ..default()
        });
        let is_horizon = is_horizon.into();
        let extension = Self { origin, is_horizon };
        WaterMaterial { base, extension }
    }
}

impl MaterialExtension for Water {
    fn vertex_shader() -> ShaderRef {
        LOCAL_VERTEX_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_orogen/shading/water.wgsl".into()
    }
}

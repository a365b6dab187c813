//! A model's own material, with a vertex shader that puts each copy of its mesh at an instance.

use bevy::asset::embedded_asset;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::{ShaderRef, load_shader_library};

use super::batcher::Thinning;
use crate::shading::{forward, prepare_after_images};

const VERTEX_SHADER: &str = "embedded://bevy_orogen/instances/vertex.wgsl";

pub(crate) type InstanceMaterial = ExtendedMaterial<StandardMaterial, Instanced>;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<InstanceMaterial>::default());
    if app.get_sub_app(RenderApp).is_some() {
        load_shader_library!(app, "instance.wgsl");
        embedded_asset!(app, "fragment.wgsl");
        embedded_asset!(app, "vertex.wgsl");
        prepare_after_images::<MeshMaterial3d<InstanceMaterial>>(app);
    }
}

/// The bindings of `instance.wgsl`.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub(crate) struct Instanced {
    #[texture(100, sample_type = "u_int")]
    instances: Handle<Image>,
    #[uniform(101)]
    range: f32,
    #[uniform(101)]
    ground_color: f32,
}

impl Instanced {
    pub(super) fn new(instances: Handle<Image>, thinning: Option<Thinning>) -> Self {
        Self {
            instances,
            range: thinning.map_or(0.0, |it| it.range),
            ground_color: thinning.map_or(0.0, |it| it.ground_color),
        }
    }

    pub(super) fn material(&self, own: StandardMaterial) -> InstanceMaterial {
        InstanceMaterial {
            base: forward(own),
            extension: self.clone(),
        }
    }
}

impl MaterialExtension for Instanced {
    fn vertex_shader() -> ShaderRef {
        VERTEX_SHADER.into()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        VERTEX_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_orogen/instances/fragment.wgsl".into()
    }
}

//! The materials of the ground, of roads and of water: Bevy's standard one, with the albedo, the
//! normal and the roughness of "Shading" in docs/spec/runtime.md.

mod ground;
mod palette;
mod road;
mod surfaces;
#[cfg(test)]
mod tests;
mod water;

use bevy::asset::embedded_asset;
use bevy::material::OpaqueRendererMethod;
use bevy::prelude::*;
use bevy::render::erased_render_asset::{ErasedRenderAsset, prepare_erased_assets};
use bevy::render::render_asset::prepare_assets;
use bevy::render::texture::GpuImage;
use bevy::render::{Render, RenderApp};
use bevy::shader::load_shader_library;

pub(crate) use self::ground::Ground;
use self::ground::GroundMaterial;
pub(crate) use self::palette::{Palette, repaint};
pub(crate) use self::road::Road;
use self::road::RoadMaterial;
pub(crate) use self::surfaces::Surfaces;
pub(crate) use self::water::Water;
use self::water::WaterMaterial;

/// Hands the fragment shader the mesh's own coordinates.
const LOCAL_VERTEX_SHADER: &str = "embedded://bevy_orogen/shading/local_vertex.wgsl";

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        MaterialPlugin::<GroundMaterial>::default(),
        MaterialPlugin::<RoadMaterial>::default(),
        MaterialPlugin::<WaterMaterial>::default(),
    ));
    surfaces::add_placeholder(&mut app.world_mut().resource_mut());
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    load_shader_library!(app, "shading/blend.wgsl");
    load_shader_library!(app, "shading/lighting.wgsl");
    load_shader_library!(app, "shading/ripples.wgsl");
    load_shader_library!(app, "shading/surface.wgsl");
    embedded_asset!(app, "shading/ground.wgsl");
    embedded_asset!(app, "shading/local_vertex.wgsl");
    embedded_asset!(app, "shading/road.wgsl");
    embedded_asset!(app, "shading/water.wgsl");
    prepare_after_images::<MeshMaterial3d<GroundMaterial>>(app);
    prepare_after_images::<MeshMaterial3d<RoadMaterial>>(app);
    prepare_after_images::<MeshMaterial3d<StandardMaterial>>(app);
}

/// Bevy leaves that order open, and a material that comes before its images is a frame late.
pub(crate) fn prepare_after_images<A: ErasedRenderAsset>(app: &mut App) {
    let between = (|| {})
        .after(prepare_assets::<GpuImage>)
        .before(prepare_erased_assets::<A>);
    app.sub_app_mut(RenderApp).add_systems(Render, between);
}

/// Our shaders light what they draw themselves, also for a camera that defers the rest.
pub(crate) fn forward(base: StandardMaterial) -> StandardMaterial {
    StandardMaterial {
        opaque_render_method: OpaqueRendererMethod::Forward,
        ..base
    }
}

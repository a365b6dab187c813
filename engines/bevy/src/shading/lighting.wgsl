// Between our shading, which is in the terrain's coordinates, and Bevy's lights.

#define_import_path bevy_orogen::lighting

#import bevy_pbr::{
    decal::clustered::apply_decals,
    forward_io::VertexOutput,
    mesh_functions::get_world_from_local,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::PbrInput,
}

// The roughness at which Burley's diffuse term is nearest to Lambert's.
const LAMBERTIAN = 0.6;

// Takes what `local_vertex.wgsl` gives.
fn in_world(fragment: VertexOutput) -> VertexOutput {
    var moved = fragment;
    moved.world_position = get_world_from_local(fragment.instance_index) * fragment.world_position;
    return moved;
}

// From the terrain's directions to the world's.
fn terrain_rotation(instance_index: u32) -> mat3x3<f32> {
    let axes = get_world_from_local(instance_index);
    return mat3x3(normalize(axes[0].xyz), normalize(axes[1].xyz), normalize(axes[2].xyz));
}

// Rough ground and leaves shade their own reflections. At eye level Bevy would lay a sheen over
// them, and its diffuse term would throw the sun back.
fn matt(surface: PbrInput) -> PbrInput {
    var changed = surface;
    let roughness = surface.material.perceptual_roughness;
    changed.material.reflectance *= 1.0 - smoothstep(0.4, 0.9, roughness);
    changed.material.perceptual_roughness = mix(min(roughness, LAMBERTIAN), roughness, surface.material.metallic);
    return changed;
}

fn lit(surface: PbrInput) -> vec4<f32> {
    var decorated = surface;
    apply_decals(&decorated);
    return main_pass_post_lighting_processing(decorated, apply_pbr_lighting(decorated));
}

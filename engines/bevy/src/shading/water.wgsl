// Lights moving water as a dielectric that is blended over the ground.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::globals,
    pbr_fragment::pbr_input_from_standard_material,
}
#import bevy_orogen::{
    lighting::{in_world, lit, terrain_rotation},
    ripples::{WaterPoint, shade_water, without_bed},
}

struct Water {
    // The mesh's place in the terrain.
    origin: vec3<f32>,
    is_horizon: u32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> water: Water;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let rotation = terrain_rotation(in.instance_index);
    let position = in.world_position.xyz;
    let footprint = sqrt(length(dpdx(position)) * length(dpdy(position)));
    let normal = normalize(in.world_normal * rotation);
    var shaded = shade_water(WaterPoint(position.xz, water.origin.xz, normal, in.uv, in.uv_b.y, in.uv_b.x, footprint, globals.time));
    if water.is_horizon != 0u {
        shaded = without_bed(shaded);
    }

    var surface = pbr_input_from_standard_material(in_world(in), is_front);
    surface.material.base_color = vec4(shaded.albedo, shaded.opacity);
    surface.material.perceptual_roughness = shaded.roughness;
    surface.N = rotation * select(-shaded.normal, shaded.normal, is_front);
    return lit(surface);
}

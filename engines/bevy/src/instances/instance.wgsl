// Reads an instance, and thins cover as "Drawing" in docs/spec/runtime.md specifies.

#define_import_path bevy_orogen::instance

#import bevy_pbr::mesh_view_bindings::view

// The instances in a row of their texture. Each has two texels.
const ROW: u32 = 1024u;

struct Thinning {
    // In metres. It is 0 for all but cover.
    range: f32,
    ground_color: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var instances: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(101) var<uniform> thinning: Thinning;

struct Instance {
    // From its batch's origin.
    position: vec3<f32>,
    scale: f32,
    // A quaternion.
    rotation: vec4<f32>,
    ground_color: vec3<f32>,
    rank: f32,
    ground_normal: vec3<f32>,
}

// An instance's column and row.
fn slot_of(index: u32) -> vec2<u32> {
    return vec2(index % ROW, index / ROW);
}

fn instance_at(slot: vec2<u32>) -> Instance {
    let place = bitcast<vec4<f32>>(textureLoad(instances, vec2(2u * slot.x, slot.y), 0));
    let rest = textureLoad(instances, vec2(2u * slot.x + 1u, slot.y), 0);
    let rotation = vec4(unpack2x16snorm(rest.x), unpack2x16snorm(rest.y));
    let root = unpack4x8unorm(rest.z).rgb;
    let slope = unpack4x8snorm(rest.w).zw;
    let normal = vec3(slope.x, sqrt(saturate(1.0 - dot(slope, slope))), slope.y);
    return Instance(place.xyz, place.w, rotation, root * root, unpack2x16unorm(rest.w).x, normal);
}

// The camera's distance from its foot, as a share of the range.
fn remoteness(instance: Instance, world_from_local: mat4x4<f32>) -> f32 {
    let foot = (world_from_local * vec4(instance.position, 1.0)).xyz;
    return distance(foot, view.lod_view_world_position) / (length(world_from_local[0].xyz) * thinning.range);
}

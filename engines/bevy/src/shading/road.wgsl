// Lays a surface on a mesh whose texture coordinates are metres.

#import bevy_pbr::{forward_io::VertexOutput, pbr_fragment::pbr_input_from_standard_material}
#import bevy_orogen::{
    lighting::{lit, matt},
    surface::{Pixel, Plane, Surface, shade_mapped},
}

struct Road {
    surface: Surface,
    // The factor on its colours, in linear light.
    tint: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(103) var<uniform> road: Road;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var surface = pbr_input_from_standard_material(in, is_front);
    let u = normalize(in.world_tangent.xyz);
    // glTF's bitangent points up the image, and v grows downwards.
    let v = -sign(in.world_tangent.w) * normalize(cross(surface.N, u));
    let axes = mat2x3(u, v);
    let pixel = Pixel(surface.N, axes * dpdx(in.uv), axes * dpdy(in.uv));
    let shaded = shade_mapped(road.surface, road.tint * road.surface.mean, pixel, Plane(in.uv, vec2(0.0), u, v));
    surface.material.base_color = vec4(shaded.albedo, 1.0);
    surface.material.perceptual_roughness = shaded.roughness;
    surface.N = shaded.normal;
    return lit(matt(surface));
}

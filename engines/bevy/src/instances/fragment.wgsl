// Lights a model, and gives cover the ground's hue as "Colour" in docs/spec/runtime.md specifies.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_functions::get_world_from_local,
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::alpha_discard,
}
#import bevy_orogen::{
    instance::{instance_at, remoteness, thinning},
    lighting::{lit, matt},
}

const LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var surface = pbr_input_from_standard_material(in, is_front);
    var color = alpha_discard(surface.material, surface.material.base_color);
    if thinning.ground_color > 0.0 {
        let instance = instance_at(vec2<u32>(round(in.uv_b)));
        let fade = min(remoteness(instance, get_world_from_local(in.instance_index)), 1.0);
        color = vec4(cover_color(color.rgb, instance.ground_color, fade), color.a);
    }
    surface.material.base_color = color;
    return lit(matt(surface));
}

fn cover_color(own: vec3<f32>, ground: vec3<f32>, fade: f32) -> vec3<f32> {
    let luminance = dot(own, LUMINANCE);
    let tinted = ground * sqrt(luminance / max(dot(ground, LUMINANCE), 1e-4));
    let near = mix(tinted, own, saturate((luminance - 0.3) / 0.2));
    return mix(own, mix(near, ground, fade), thinning.ground_color);
}

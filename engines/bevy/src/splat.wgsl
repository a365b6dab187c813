// Blends a terrain's materials by a tile's splat maps, and lights the result as Bevy does.

#import bevy_pbr::{
    mesh_functions::get_local_from_world,
    pbr_fragment::pbr_input_from_standard_material,
    decal::clustered::apply_decals,
}

#ifdef PREPASS_PIPELINE
#import bevy_pbr::{
    prepass_io::{VertexOutput, FragmentOutput},
    pbr_deferred_functions::deferred_output,
}
#else
#import bevy_pbr::{
    forward_io::{VertexOutput, FragmentOutput},
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
}
#endif

struct Splat {
    // Each material's linear colour, and in w the index of its texture, or -1.
    paints: array<vec4<f32>, 16>,
    // The first sample's x and z in the mesh's coordinates, and the metres to the last.
    corner: vec2<f32>,
    size: vec2<f32>,
    // The mesh's place in the terrain.
    origin: vec3<f32>,
    // The metres after which a texture repeats.
    texture_size: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> splat: Splat;
// Four materials a layer, with a texel for each sample.
@group(#{MATERIAL_BIND_GROUP}) @binding(101) var weights: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(102) var tiling: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(103) var texture_a: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(104) var texture_b: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(105) var texture_c: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(106) var texture_d: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(107) var texture_e: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(108) var texture_f: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(109) var texture_g: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(110) var texture_h: texture_2d<f32>;

// Where a fragment lies in the textures. Its derivatives are taken before any branch.
struct Place {
    at: vec3<f32>,
    dx: vec3<f32>,
    dy: vec3<f32>,
    // The shares of the projections along X, Y and Z.
    facing: vec3<f32>,
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    let local_from_world = get_local_from_world(in.instance_index);
    let position = (local_from_world * vec4(in.world_position.xyz, 1.0)).xyz;
    let normal = normalize((local_from_world * vec4(in.world_normal, 0.0)).xyz);
    let color = blend(position, place_at(position, normal));

    var pbr_input = pbr_input_from_standard_material(in, is_front);
    pbr_input.material.base_color = vec4(color, 1.0);
    apply_decals(&pbr_input);

#ifdef PREPASS_PIPELINE
    return deferred_output(in, pbr_input);
#else
    var out: FragmentOutput;
    out.color = main_pass_post_lighting_processing(pbr_input, apply_pbr_lighting(pbr_input));
    return out;
#endif
}

fn place_at(position: vec3<f32>, normal: vec3<f32>) -> Place {
    let at = (position + splat.origin) / splat.texture_size;
    let scaled = position / splat.texture_size;
    let squared = normal * normal;
    let facing = squared * squared;
    return Place(at, dpdx(scaled), dpdy(scaled), facing / (facing.x + facing.y + facing.z));
}

fn blend(position: vec3<f32>, place: Place) -> vec3<f32> {
    let texels = vec2<f32>(textureDimensions(weights));
    let across = saturate((position.xz - splat.corner) / splat.size);
    let uv = (across * (texels - 1.0) + 0.5) / texels;

    var color = vec3(0.0);
    for (var layer = 0u; layer < u32(textureNumLayers(weights)); layer++) {
        let shares = textureSampleLevel(weights, tiling, uv, layer, 0.0);
        for (var channel = 0u; channel < 4u; channel++) {
            if shares[channel] > 0.0 {
                color += shares[channel] * color_of(splat.paints[layer * 4u + channel], place);
            }
        }
    }
    return color;
}

fn color_of(paint: vec4<f32>, place: Place) -> vec3<f32> {
    switch i32(paint.w) {
        case 0: { return triplanar(texture_a, place); }
        case 1: { return triplanar(texture_b, place); }
        case 2: { return triplanar(texture_c, place); }
        case 3: { return triplanar(texture_d, place); }
        case 4: { return triplanar(texture_e, place); }
        case 5: { return triplanar(texture_f, place); }
        case 6: { return triplanar(texture_g, place); }
        case 7: { return triplanar(texture_h, place); }
        default: { return paint.rgb; }
    }
}

// Projects an image along all three axes, so that cliffs do not stretch it.
fn triplanar(image: texture_2d<f32>, place: Place) -> vec3<f32> {
    let x = textureSampleGrad(image, tiling, place.at.zy, place.dx.zy, place.dy.zy).rgb;
    let y = textureSampleGrad(image, tiling, place.at.xz, place.dx.xz, place.dy.xz).rgb;
    let z = textureSampleGrad(image, tiling, place.at.xy, place.dx.xy, place.dy.xy).rgb;
    return x * place.facing.x + y * place.facing.y + z * place.facing.z;
}

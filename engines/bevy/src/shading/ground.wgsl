// Shades a node's ground and rock from its maps, with the game's textures for the materials that have one.

#import bevy_pbr::{forward_io::VertexOutput, pbr_fragment::pbr_input_from_standard_material}
#import bevy_orogen::{
    blend::{Mixture, paints, plane_of, plane_shares, shade_ground},
    lighting::{in_world, lit, matt, terrain_rotation},
    surface::{DARKEST, Pixel, tiling},
}

struct Ground {
    // The x and z of the maps' first texel in the mesh's coordinates, and the metres to the last.
    corner: vec2<f32>,
    size: vec2<f32>,
    // The mesh's place in the terrain.
    origin: vec3<f32>,
    // The metres after which the game's textures repeat.
    texture_size: f32,
    // The number of splat maps.
    layers: u32,
    // The numbers of the materials of rock's walls and of its floors.
    rock_materials: vec2<u32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(104) var<uniform> ground: Ground;
@group(#{MATERIAL_BIND_GROUP}) @binding(105) var baked_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(106) var clamped: sampler;
// Four materials a layer, at the size of `baked_map`.
@group(#{MATERIAL_BIND_GROUP}) @binding(107) var splat_maps: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(108) var texture_a: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(109) var texture_b: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(110) var texture_c: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(111) var texture_d: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(112) var texture_e: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(113) var texture_f: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(114) var texture_g: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(115) var texture_h: texture_2d<f32>;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var surface = pbr_input_from_standard_material(in_world(in), is_front);
    let rotation = terrain_rotation(in.instance_index);
    let position = in.world_position.xyz;
    let pixel = Pixel(normalize(surface.N * rotation), dpdx(position), dpdy(position));

    let texels = vec2<f32>(textureDimensions(baked_map));
    let uv = (0.5 + (texels - 1.0) * (position.xz - ground.corner) / ground.size) / texels;
    // Of the meshes that have maps, only rock has colours. Their alpha is its share of the look.
#ifdef VERTEX_COLORS
    let rock = in.color;
#else
    let rock = vec4(0.0);
#endif
    let baked = mix(textureSample(baked_map, clamped, uv).rgb, rock.rgb, rock.a);
    var mixture: Mixture;
    mixture.count = 4 * i32(ground.layers);
    for (var layer = 0u; layer < ground.layers; layer++) {
        let weights = textureSample(splat_maps, clamped, uv, layer);
        mixture.weights[layer] = mix(weights, rock_weights(layer, pixel.normal), rock.a);
    }

    let shaded = shade_ground(position, ground.origin, pixel, mixture, baked);
    let albedo = shaded.albedo + textures_over_colors(position, pixel, mixture, baked);
    surface.material.base_color = vec4(saturate(albedo), 1.0);
    surface.material.perceptual_roughness = shaded.roughness;
    surface.N = rotation * shaded.normal;
    return lit(matt(surface));
}

// The shares of the four materials of a splat map, as "Rock" in docs/spec/runtime.md specifies.
fn rock_weights(layer: u32, normal: vec3<f32>) -> vec4<f32> {
    let materials = 4u * layer + vec4(0u, 1u, 2u, 3u);
    let walls = vec4<f32>(materials == vec4(ground.rock_materials.x));
    let floors = vec4<f32>(materials == vec4(ground.rock_materials.y));
    return mix(walls, floors, smoothstep(0.6, 0.85, normal.y));
}

// What the game's textures add to the colours that they replace. They keep the baked occlusion.
fn textures_over_colors(position: vec3<f32>, pixel: Pixel, mixture: Mixture, baked: vec3<f32>) -> vec3<f32> {
    var weights = mixture.weights;
    var plain = vec3(0.0);
    var sum = vec3(0.0);
    for (var index = 0; index < mixture.count; index++) {
        let weight = weights[index / 4][index % 4];
        plain += weight * paints[index].color;
        if weight > 0.0 && paints[index].image >= 0 {
            sum += weight * (triplanar(paints[index].image, position, pixel) - paints[index].color);
        }
    }
    return sum * (baked + DARKEST) / (plain + DARKEST);
}

fn triplanar(image: i32, position: vec3<f32>, pixel: Pixel) -> vec3<f32> {
    let shares = plane_shares(pixel.normal);
    var sum = vec3(0.0);
    for (var axis = 0; axis < 3; axis++) {
        if shares[axis] > 0.0 {
            let plane = plane_of(axis, position / ground.texture_size, fract(ground.origin / ground.texture_size));
            let axes = mat2x3(plane.u, plane.v) * (1.0 / ground.texture_size);
            sum += shares[axis] * texel_of(image, plane.uv + plane.origin, pixel.dx * axes, pixel.dy * axes).rgb;
        }
    }
    return sum;
}

fn texel_of(image: i32, uv: vec2<f32>, dx: vec2<f32>, dy: vec2<f32>) -> vec4<f32> {
    switch image {
        case 0: { return textureSampleGrad(texture_a, tiling, uv, dx, dy); }
        case 1: { return textureSampleGrad(texture_b, tiling, uv, dx, dy); }
        case 2: { return textureSampleGrad(texture_c, tiling, uv, dx, dy); }
        case 3: { return textureSampleGrad(texture_d, tiling, uv, dx, dy); }
        case 4: { return textureSampleGrad(texture_e, tiling, uv, dx, dy); }
        case 5: { return textureSampleGrad(texture_f, tiling, uv, dx, dy); }
        case 6: { return textureSampleGrad(texture_g, tiling, uv, dx, dy); }
        default: { return textureSampleGrad(texture_h, tiling, uv, dx, dy); }
    }
}

// Blends the materials of the ground, as "Ground" in docs/spec/runtime.md specifies.

#define_import_path bevy_orogen::blend

#import bevy_orogen::surface::{
    DARKEST, Detail, PLAIN_ROUGHNESS, Pixel, Plane, Shaded, Surface,
    add_detail, footprint_of, plain_detail, surface_detail, tilted,
}

const LEAST_WEIGHT: f32 = 0.02;

struct Paint {
    surface: Surface,
    // In linear light.
    color: vec3<f32>,
    // The index of the game's texture for it, or -1.
    image: i32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(103) var<uniform> paints: array<Paint, 32>;

// The shares of the first `count` materials at a point.
struct Mixture {
    weights: array<vec4<f32>, 8>,
    count: i32,
}

// `position` is from `origin`.
fn shade_ground(position: vec3<f32>, origin: vec3<f32>, pixel: Pixel, mixture: Mixture, baked: vec3<f32>) -> Shaded {
    var weights = mixture.weights;
    // A bit for each material of which there is enough.
    var present = 0u;
    var total = 0.0;
    var textured = 0.0;
    var plain = vec3(0.0);
    for (var index = 0; index < mixture.count; index++) {
        let weight = max(weights[index / 4][index % 4] - LEAST_WEIGHT, 0.0);
        present |= u32(weight > 0.0) << u32(index);
        total += weight;
        textured += select(0.0, weight, paints[index].surface.layer >= 0);
        plain += weight * paints[index].color;
    }
    if textured == 0.0 {
        return Shaded(baked, pixel.normal, PLAIN_ROUGHNESS);
    }

    let power = 1.0 + 2.0 * (1.0 - smoothstep(1.0, 8.0, footprint_of(pixel))) * textured / total;
    var sum: Detail;
    var claims = 0.0;
    for (; present != 0u; present &= present - 1u) {
        let index = i32(firstTrailingBit(present));
        var detail = plain_detail();
        if paints[index].surface.layer >= 0 {
            detail = projected(index, position, origin, pixel);
        }
        detail.color *= paints[index].color;
        let claim = pow(weights[index / 4][index % 4] - LEAST_WEIGHT, power) * exp2(14.0 * detail.height);
        sum = add_detail(sum, claim, detail);
        claims += claim;
    }
    let factor = (sum.color / claims + DARKEST) / (plain / total + DARKEST);
    return Shaded(min(baked * factor, vec3(1.0)), tilted(pixel.normal, sum.tilt / claims), sum.roughness / claims);
}

// The shares of the planes that face X, Y and Z.
fn plane_shares(normal: vec3<f32>) -> vec3<f32> {
    let facing = abs(normal);
    let excess = max(facing / max(facing.x, max(facing.y, facing.z)) - 0.7, vec3(0.0));
    return excess * excess / dot(excess, excess);
}

fn plane_of(axis: i32, position: vec3<f32>, origin: vec3<f32>) -> Plane {
    let u = select(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), axis == 0);
    let v = select(vec3(0.0, -1.0, 0.0), vec3(0.0, 0.0, 1.0), axis == 1);
    return Plane(vec2(dot(position, u), dot(position, v)), vec2(dot(origin, u), dot(origin, v)), u, v);
}

fn projected(material: i32, position: vec3<f32>, origin: vec3<f32>, pixel: Pixel) -> Detail {
    let shares = plane_shares(pixel.normal);
    let steepness = 1.0 - smoothstep(0.6, 0.85, abs(pixel.normal.y));
    var sum: Detail;
    for (var axis = 0; axis < 3; axis++) {
        if shares[axis] > 0.0 {
            let plane = plane_of(axis, position, origin);
            let detail = surface_detail(paints[material].surface, pixel, plane, steepness, material);
            sum = add_detail(sum, shares[axis], detail);
        }
    }
    return sum;
}

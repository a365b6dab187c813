// One surface on one plane, as "Scales", "Hiding repeats" and "Roads" in docs/spec/runtime.md
// specify.

#define_import_path bevy_orogen::surface

// Both have a layer for each surface. The first is in sRGB, with the height in alpha.
@group(#{MATERIAL_BIND_GROUP}) @binding(100) var color_heights: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(101) var tiling: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(102) var normal_roughnesses: texture_2d_array<f32>;

const DARKEST: f32 = 1e-4;
const PLAIN_ROUGHNESS: f32 = 0.9;
const REGULAR_BLUR: f32 = 1.0 / 8.0;
// A scale repeats exactly after so many of its spans.
const PERIOD: f32 = 1024.0;

struct Surface {
    mean: vec3<f32>,
    // -1 if there is none, or it has not loaded.
    layer: i32,
    // In metres along u and v.
    size: vec2<f32>,
    is_regular: u32,
}

// A unit normal, and the steps in metres to the next pixels across and down.
struct Pixel {
    normal: vec3<f32>,
    dx: vec3<f32>,
    dy: vec3<f32>,
}

// A place in metres from `origin`, and the unit vectors along which its coordinates grow.
struct Plane {
    uv: vec2<f32>,
    origin: vec2<f32>,
    u: vec3<f32>,
    v: vec3<f32>,
}

struct Detail {
    color: vec3<f32>,
    height: f32,
    tilt: vec3<f32>,
    roughness: f32,
}

struct Shaded {
    albedo: vec3<f32>,
    normal: vec3<f32>,
    roughness: f32,
}

struct Texel {
    color_height: vec4<f32>,
    normal_roughness: vec4<f32>,
}

struct Scale {
    magnification: f32,
    blur: f32,
    contrast: f32,
    relief: f32,
}

fn plain_detail() -> Detail {
    return Detail(vec3(1.0), 0.0, vec3(0.0), PLAIN_ROUGHNESS);
}

fn add_detail(sum: Detail, weight: f32, detail: Detail) -> Detail {
    return Detail(
        sum.color + weight * detail.color,
        sum.height + weight * detail.height,
        sum.tilt + weight * detail.tilt,
        sum.roughness + weight * detail.roughness,
    );
}

fn footprint_of(pixel: Pixel) -> f32 {
    return sqrt(length(pixel.dx) * length(pixel.dy));
}

fn tilted(normal: vec3<f32>, tilt: vec3<f32>) -> vec3<f32> {
    return normalize(normal + tilt - normal * dot(normal, tilt));
}

// A mesh with texture coordinates, such as a road, whose mean colour is given.
fn shade_mapped(surface: Surface, color: vec3<f32>, pixel: Pixel, plane: Plane) -> Shaded {
    var detail = plain_detail();
    if surface.layer >= 0 {
        detail = surface_detail(surface, pixel, plane, 0.0, 0);
    }
    return Shaded(min(color * detail.color, vec3(1.0)), tilted(pixel.normal, detail.tilt), detail.roughness);
}

fn surface_detail(surface: Surface, pixel: Pixel, plane: Plane, steepness: f32, material: i32) -> Detail {
    let is_regular = surface.is_regular != 0u;
    var detail = plain_detail();
    for (var index = 0; index < 3; index++) {
        let scale = scale_of(index, steepness);
        let span = scale.magnification * surface.size;
        let longer = max(span.x, span.y);
        let width = footprint_of(pixel) / longer;
        let fade = 1.0 - smoothstep(1.0 / 16.0, 1.0 / 4.0, width);
        if fade == 0.0 {
            continue;
        }

        let offset = plane.origin - PERIOD * span * trunc(plane.origin / (PERIOD * span));
        let uv = (plane.uv + offset) / span;
        let is_stain = is_regular && index > 0;
        let blur = select(scale.blur, REGULAR_BLUR, is_stain);
        let gradients = mat2x2(gradient_of(pixel.dx, plane, longer, blur), gradient_of(pixel.dy, plane, longer, blur));
        var texel: Texel;
        if is_regular && index == 0 {
            texel = unstained(surface, uv, gradients, width);
        } else {
            texel = patched(surface.layer, uv, gradients, (3 * material + index) * vec2(37, 101));
        }

        let contrast = fade * scale.contrast;
        if is_stain {
            detail.color *= mix(1.0, stain_of(surface, texel.color_height), contrast);
            continue;
        }
        var factor = (texel.color_height.rgb + DARKEST) / (surface.mean + DARKEST);
        if index > 0 {
            factor = mix(factor.ggg, factor, 0.5);
        } else {
            detail.roughness = mix(PLAIN_ROUGHNESS, texel.normal_roughness.w, fade);
        }
        let bump = texel.normal_roughness.xyz;
        detail.color *= mix(vec3(1.0), factor, contrast);
        detail.height += contrast * (texel.color_height.w - 0.5);
        detail.tilt += fade * scale.relief * (bump.x * plane.u - bump.y * plane.v) / max(bump.z, 0.25);
    }
    return detail;
}

fn scale_of(index: i32, steepness: f32) -> Scale {
    let blur = mix(1.0 / 64.0, 1.0 / 128.0, steepness);
    switch index {
        case 0: { return Scale(1.0, 0.0, 1.0, 1.0); }
        case 1: { return Scale(7.0, blur, 0.7, mix(0.3, 0.8, steepness)); }
        default: { return Scale(47.0, blur, mix(0.6, 0.7, steepness), mix(0.15, 0.8, steepness)); }
    }
}

// A step in metres as one over images that span so many, and no shorter than the blur.
fn gradient_of(stride: vec3<f32>, plane: Plane, span: f32, blur: f32) -> vec2<f32> {
    let heading = normalize(vec2(dot(stride, plane.u), dot(stride, plane.v)) + 1e-12);
    return heading * max(length(stride) / span, blur);
}

fn fetch(layer: i32, uv: vec2<f32>, gradients: mat2x2<f32>) -> Texel {
    let color_height = textureSampleGrad(color_heights, tiling, uv, layer, gradients[0], gradients[1]);
    let stored = textureSampleGrad(normal_roughnesses, tiling, uv, layer, gradients[0], gradients[1]);
    return Texel(color_height, vec4(2.0 * stored.xyz - 1.0, stored.w));
}

fn stain_of(surface: Surface, color: vec4<f32>) -> f32 {
    return clamp((color.g + DARKEST) / (surface.mean.g + DARKEST), 0.85, 1.15);
}

fn unstained(surface: Surface, uv: vec2<f32>, gradients: mat2x2<f32>, width: f32) -> Texel {
    let texel = fetch(surface.layer, uv, gradients);
    let level = log2(max(width, REGULAR_BLUR) * f32(textureDimensions(color_heights).x));
    let stain = stain_of(surface, textureSampleLevel(color_heights, tiling, uv, surface.layer, level));
    return Texel(texel.color_height / vec4(vec3(stain), 1.0), texel.normal_roughness);
}

fn patched(layer: i32, uv: vec2<f32>, gradients: mat2x2<f32>, start: vec2<i32>) -> Texel {
    let skewed = 1.5 * vec2(uv.x + 0.5 * uv.y, uv.y);
    let within = fract(skewed);
    let first = vec2<i32>(floor(skewed)) + start;
    let third = select(vec2(0, 1), vec2(1, 0), within.x > within.y);
    let least = min(within.x, within.y);
    let most = max(within.x, within.y);
    let weights = vec3(1.0 - most, least, most - least);
    let excess = weights - 0.55 * max(weights.x, max(weights.y, weights.z));

    var sum: Texel;
    var claims = 0.0;
    for (var corner = 0; corner < 3; corner++) {
        if excess[corner] <= 0.0 {
            continue;
        }
        let cell = first + select(vec2(corner), third, corner == 2);
        let texel = fetch(layer, uv + patch_offset(cell), gradients);
        let claim = excess[corner] * excess[corner] * exp2(8.0 * texel.color_height.w);
        sum.color_height += claim * texel.color_height;
        sum.normal_roughness += claim * texel.normal_roughness;
        claims += claim;
    }
    return Texel(sum.color_height / claims, sum.normal_roughness / claims);
}

fn patch_offset(cell: vec2<i32>) -> vec2<f32> {
    var hash = u32((cell.x & 255) + 256 * (cell.y & 255) + 1) * 0x9e3779b1u;
    hash = (hash ^ (hash >> 15u)) * 0x85ebca77u;
    hash = (hash ^ (hash >> 13u)) * 0xc2b2ae3du;
    hash ^= hash >> 16u;
    return vec2(f32(hash >> 16u), f32(hash & 0xffffu)) / 65536.0;
}

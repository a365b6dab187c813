// Colours water from the attributes of its mesh, as "Water" in docs/spec/runtime.md specifies.

#define_import_path bevy_orogen::ripples

const DEEPS = vec3(0.005, 0.034, 0.062);
const BED = vec3(0.42, 0.42, 0.38);
const FOAM = vec3(0.7, 0.78, 0.82);

struct WaterPoint {
    // The x and z from `origin`.
    position: vec2<f32>,
    origin: vec2<f32>,
    normal: vec3<f32>,
    flow: vec2<f32>,
    speed: f32,
    depth: f32,
    footprint: f32,
    time: f32,
}

struct ShadedWater {
    albedo: vec3<f32>,
    opacity: f32,
    normal: vec3<f32>,
    roughness: f32,
    foam: f32,
}

struct Wave {
    wavelength: f32,
    heading: vec2<f32>,
    rate: f32,
    lace: f32,
}

fn shade_water(at: WaterPoint) -> ShadedWater {
    // The flow carries two sets of ripples, which take turns.
    var waves = vec3(0.0);
    for (var turn = 0; turn < 2; turn++) {
        let phase = fract(at.time / 1.5 + 0.5 * f32(turn) + 0.25);
        let carried = at.flow * at.speed * at.normal.y * (phase - 0.5) * 1.5;
        waves += (1.0 - abs(2.0 * phase - 1.0)) * wave_sum(at, at.position - carried);
    }
    let tilt = (0.02 + 0.025 * at.speed) * waves.xy;

    let surf = 0.5 * (1.0 - smoothstep(0.5, 4.0, at.footprint)) * (1.0 - smoothstep(0.0, 0.14, at.depth));
    let falls = 0.7 * smoothstep(0.04, 0.45, length(at.normal.xz)) * smoothstep(0.1, 0.8, at.speed);
    let rapids = 0.25 * smoothstep(0.6, 1.4, at.speed / sqrt(9.8 * max(at.depth, 0.5)));
    let cover = max(surf, max(falls, rapids));
    let foam = saturate(cover + 3.0 * cover * (1.0 - cover) * waves.z);

    // Red decides the opacity. The green and blue that get further come from a bed of a fixed colour.
    let through = vec3(0.55, 0.63, 0.64) * exp(-max(at.depth, 0.0) * vec3(0.62, 0.24, 0.21));
    let body = DEEPS * (1.0 - through) + BED * (through - through.r);
    let opacity = 1.0 - through.r * (1.0 - foam);
    return ShadedWater(
        mix(body, FOAM, foam) / opacity,
        opacity * smoothstep(0.0, 0.04, at.depth),
        normalize(at.normal - vec3(tilt.x, 0.0, tilt.y)),
        mix(0.06 + 0.14 * smoothstep(0.0, 4.0, at.footprint), 0.8, foam),
        foam,
    );
}

// Past the terrain's border no ground lies under it.
fn without_bed(water: ShadedWater) -> ShadedWater {
    return ShadedWater(mix(BED, water.albedo, water.opacity), 1.0, water.normal, water.roughness, water.foam);
}

// The slope of the ripples in xy, and the pattern of foam in z.
fn wave_sum(at: WaterPoint, position: vec2<f32>) -> vec3<f32> {
    var sum = vec3(0.0);
    for (var index = 0; index < 5; index++) {
        let wave = wave_of(index);
        let shown = 1.0 - smoothstep(0.25, 0.75, at.footprint / wave.wavelength);
        if shown == 0.0 {
            break;
        }
        let axes = mat2x2(wave.heading, 0.6 * vec2(-wave.heading.y, wave.heading.x));
        // The origin's whole cells are kept apart, so that they cost the rest no precision.
        let offset = at.origin * axes / wave.wavelength;
        let place = position * axes / wave.wavelength - vec2(wave.rate * at.time, 0.0) + fract(offset);
        let noise = value_noise(vec2<i32>(floor(offset)) + vec2<i32>(floor(place)), fract(place));
        sum += shown * vec3(axes * noise.xy, wave.lace * noise.z);
    }
    return sum;
}

fn wave_of(index: i32) -> Wave {
    switch index {
        case 0: { return Wave(13.0, vec2(0.6, 0.8), 0.08, 0.15); }
        case 1: { return Wave(4.7, vec2(-0.28, 0.96), 0.14, 0.35); }
        case 2: { return Wave(1.7, vec2(0.96, 0.28), 0.22, 0.5); }
        case 3: { return Wave(0.6, vec2(-0.8, -0.6), 0.36, 0.55); }
        default: { return Wave(0.2, vec2(0.28, -0.96), 0.6, 0.5); }
    }
}

// The gradient in xy, and the value in z.
fn value_noise(cell: vec2<i32>, within: vec2<f32>) -> vec3<f32> {
    let eased = within * within * (3.0 - 2.0 * within);
    let a = cell_hash(cell);
    let b = cell_hash(cell + vec2(1, 0));
    let c = cell_hash(cell + vec2(0, 1));
    let d = cell_hash(cell + vec2(1, 1));
    let rises = vec2(b - a, c - a) + (a - b - c + d) * eased.yx;
    return vec3(6.0 * within * (1.0 - within) * rises, a + rises.x * eased.x + (c - a) * eased.y);
}

fn cell_hash(cell: vec2<i32>) -> f32 {
    var hash = (bitcast<u32>(cell.x) * 0x1b873593u) ^ (bitcast<u32>(cell.y) * 0x5bd1e995u);
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    hash = (hash ^ (hash >> 13u)) * 0x297a2d39u;
    return f32(hash >> 8u) / 8388608.0 - 1.0;
}

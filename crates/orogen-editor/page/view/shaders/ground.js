// Blends the materials of the ground, as "Ground" in docs/spec/runtime.md specifies.

import { SURFACE_GLSL, sizeOf, toLinear } from "./surface.js";

/** @import { SurfaceEntry } from "./surface.js" */
/** @typedef {{ name: string, color: number[], surface?: string }} MaterialEntry The manifest's. */

export const MOST_MATERIALS = 32;
const NO_LAYER = -1;
/** The repeats of a surface after which its patches repeat too. */
const REPEATS_A_PERIOD = 1024;

/**
 * Its user defines `splatWeights`, and sets the uniforms of `materialUniforms`. Positions are the
 * terrain's, or with those of `groundAnchorUniforms` relative to an anchor.
 */
export const GROUND_GLSL = `${SURFACE_GLSL}
uniform vec4 materialColors[${MOST_MATERIALS}], materialMeans[${MOST_MATERIALS}];
uniform vec2 materialSizes[${MOST_MATERIALS}];
// The anchor's x and z, and without whole periods its x along u, its z along u and its z along v.
uniform vec2 anchor;
uniform vec3 materialAnchors[${MOST_MATERIALS}];

// The shares of four materials at the point that is shaded.
vec4 splatWeights(int map);

const float LEAST_WEIGHT = 0.02;

bool hasSurface(int material) { return materialColors[material].a >= 0.0; }

Surface surfaceOf(int material) {
  vec4 mean = materialMeans[material];
  return Surface(materialColors[material].a, materialSizes[material], mean.rgb, mean.a > 0.0);
}

Detail projectedDetail(int material, SurfacePoint point) {
  Surface surface = surfaceOf(material);
  vec3 facing = abs(point.normal);
  vec3 excess = max(facing / max(facing.x, max(facing.y, facing.z)) - 0.7, 0.0);
  vec3 shares = excess * excess / dot(excess, excess);
  float steepness = 1.0 - smoothstep(0.6, 0.85, facing.y);

  Detail sum = NO_DETAIL;
  for (int axis = opaqueZero; axis < 3; axis++) {
    if (shares[axis] == 0.0) continue;
    vec3 u = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 v = axis == 1 ? vec3(0, 0, 1) : vec3(0, -1, 0);
    vec3 reduced = materialAnchors[material];
    vec2 start = vec2(axis == 0 ? reduced.y : reduced.x, v.z * reduced.z);
    vec2 skipped = vec2(dot(anchor, u.xz), dot(anchor, v.xz)) - start;
    Plane plane = Plane(start + vec2(dot(point.position, u), dot(point.position, v)), u, v, skipped);
    addDetail(sum, shares[axis], surfaceDetail(surface, point, plane, steepness, material));
  }
  return sum;
}

// A bit for each material of which there is enough, and their weights' sum.
struct Mixture { uint present; float total; float textured; vec3 plain; };

Mixture mixtureOf(int maps) {
  Mixture mixture = Mixture(0u, 0.0, 0.0, vec3(0));
  for (int map = 0; map < maps; map++) {
    vec4 weights = max(splatWeights(map) - LEAST_WEIGHT, 0.0);
    for (int channel = 0; channel < 4; channel++) {
      int material = 4 * map + channel;
      mixture.present |= uint(weights[channel] > 0.0) << material;
      mixture.total += weights[channel];
      mixture.textured += hasSurface(material) ? weights[channel] : 0.0;
      mixture.plain += weights[channel] * materialColors[material].rgb;
    }
  }
  return mixture;
}

// GLSL ES 3.00 has no findLSB, and so this reads the exponent of a float.
int lowestBit(uint bits) { return (floatBitsToInt(float(bits & ~(bits - 1u))) >> 23) - 127; }

Shaded shadeGround(SurfacePoint point, vec3 baked, int maps) {
  Mixture mixture = mixtureOf(maps);
  Shaded plain = Shaded(baked, point.normal, PLAIN_ROUGHNESS);
  float nearness = 1.0 - smoothstep(1.0, 8.0, footprintOf(point));
  float power = 1.0 + 2.0 * nearness * mixture.textured / max(mixture.total, DARKEST);

  Detail blend = NO_DETAIL;
  float claims = 0.0;
  for (uint left = mixture.textured > 0.0 ? mixture.present : 0u; left != 0u; left &= left - 1u) {
    int material = lowestBit(left);
    Detail detail = PLAIN_DETAIL;
    if (hasSurface(material)) detail = projectedDetail(material, point);
    detail.color *= materialColors[material].rgb;
    float weight = splatWeights(material >> 2)[material & 3] - LEAST_WEIGHT;
    float claim = pow(weight, power) * exp2(14.0 * detail.height);
    addDetail(blend, claim, detail);
    claims += claim;
  }
  if (claims == 0.0) return plain;

  vec3 factor = (blend.color / claims + DARKEST) / (mixture.plain / mixture.total + DARKEST);
  return Shaded(min(baked * factor, 1.0), tilted(point.normal, blend.tilt / claims), blend.roughness / claims);
}`;

/**
 * @param {MaterialEntry[]} materials
 * @param {Pick<SurfaceEntry, "name" | "size" | "resolution" | "mean" | "regular">[]} layers
 *   A material whose surface is not among them is a plain colour.
 */
export function materialUniforms(materials, layers) {
  const materialColors = new Float32Array(4 * MOST_MATERIALS);
  const materialMeans = new Float32Array(4 * MOST_MATERIALS);
  const materialSizes = new Float32Array(2 * MOST_MATERIALS);
  for (const [index, { color, surface }] of materials.entries()) {
    const layer = layers.findIndex(({ name }) => name === surface);
    materialColors.set([...color.map(toLinear), layer], 4 * index);
    if (layer === NO_LAYER) continue;
    const { mean, regular = false } = layers[layer];
    materialMeans.set([...mean.map(toLinear), Number(regular)], 4 * index);
    materialSizes.set(sizeOf(layers[layer]), 2 * index);
  }
  return { materialColors, materialMeans, materialSizes };
}

/**
 * @param {number[]} anchor Its x and z.
 * @param {Float32Array} materialSizes From `materialUniforms`.
 */
export function groundAnchorUniforms(anchor, materialSizes) {
  const [x, z] = anchor;
  const materialAnchors = new Float32Array(3 * MOST_MATERIALS);
  for (let index = 0; index < MOST_MATERIALS; index++) {
    const alongU = REPEATS_A_PERIOD * materialSizes[2 * index];
    const alongV = REPEATS_A_PERIOD * materialSizes[2 * index + 1];
    if (alongU > 0) materialAnchors.set([x % alongU, z % alongU, z % alongV], 3 * index);
  }
  return { anchor, materialAnchors };
}

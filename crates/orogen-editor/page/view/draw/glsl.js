// The shader code that the passes share: placing a mesh, and light, air and water.

import { normalize } from "../vector.js";

/** Towards the sun on the ground plan, in whole texels of the light map, and its rise for each. */
export const SUN_STEP = [-2, 1];
const SUN_RISE = 1.15;
export const SUN = normalize([SUN_STEP[0], SUN_RISE, SUN_STEP[1]]);
export const SUN_GLSL = `const vec3 SUN = vec3(${SUN});`;

/** One triangle that covers the target. */
export const SCREEN_VERTEX = `
out vec2 screen;
void main() {
  screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(screen, 1, 1);
}`;

/** `sight` runs from the eye, so that it keeps its precision close up. */
export const MESH_VERTEX = `
uniform mat4 camera;
uniform vec4 placement;
uniform vec3 eye;
uniform int uvSet;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv0;
layout(location = 4) in vec2 uv1;
out vec3 sight, facing;
centroid out vec3 paint;
out vec2 uv;
void main() {
  vec3 world = placement.xyz + placement.w * position;
  sight = world - eye;
  facing = normal;
  paint = color.rgb;
  uv = uvSet == 0 ? uv0 : uv1;
  gl_Position = vec4(world, 1) * camera;
}`;

export const DEPTH_FRAGMENT = "void main() {}";

/** `cut` is the rectangle in which a draft stands for the saved files. */
export const CUT = `
uniform vec4 cut;
bool isCut(vec3 world) {
  return all(greaterThan(world.xz, cut.xy)) && all(lessThan(world.xz, cut.zw));
}`;

/** Light is linear until `develop`. */
export const DAYLIGHT = `
${SUN_GLSL}
const vec3 SUNLIGHT = vec3(2.75, 2.35, 1.8);
const vec3 SKYLIGHT = vec3(0.36, 0.47, 0.68);
const vec3 BOUNCE = vec3(0.2, 0.19, 0.14);
const vec3 DEEP_WATER = vec3(0.006, 0.04, 0.075);
uniform vec3 eye, haze;
uniform vec4 lightArea;
uniform mat4 shadowCamera;
uniform bool isFlat, hasLightMap, hasShadowMap;
uniform sampler2D softGrain, stonyGrain, lightMap;
uniform sampler2DShadow shadowMap;
out vec4 result;

vec3 linear(vec3 color) { return pow(color, vec3(2.2)); }
vec4 soft(vec2 place) { return texture(softGrain, place) - 0.5; }
vec4 stony(vec2 place) { return texture(stonyGrain, place) - vec4(0.5, 0.5, 0.5, 0.94); }
vec3 faceNormal(vec3 sight) { return normalize(cross(dFdx(sight), dFdy(sight))); }

vec3 develop(vec3 light) {
  return pow(1.0 - exp(-1.1 * max(light, 0.0)), vec3(1.0 / 2.1));
}

vec3 horizonColor(vec3 direction) {
  float sunward = 0.5 + 0.5 * dot(direction, SUN);
  return mix(vec3(0.6, 0.8, 1.15), vec3(1.35, 1.3, 1.25), sunward * sunward * sunward);
}

vec3 skyColor(vec3 direction) {
  float height = 1.0 - exp(-4.5 * max(direction.y, 0.0));
  return mix(horizonColor(direction), vec3(0.11, 0.28, 0.8), height);
}

// haze holds the metres of clear air before the eye, the density beyond, and the lowest ground.
vec3 throughAir(vec3 light, vec3 sight) {
  float thinning = exp(-max(eye.y + sight.y - haze.z, 0.0) / 2500.0);
  float depth = max(length(sight) - haze.x, 0.0) * haze.y * thinning;
  vec3 kept = exp(-depth * vec3(0.75, 0.95, 1.25));
  return mix(horizonColor(normalize(sight)), light, kept);
}

float sunPastThings(vec3 world) {
  vec3 place = (vec4(world, 1) * shadowCamera).xyz;
  float fade = smoothstep(0.8, 1.0, max(abs(place.x), abs(place.y)));
  if (!hasShadowMap || fade == 1.0) return 1.0;
  vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
  float lit = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    vec2 aside = (vec2(corner & 1, corner >> 1) - 0.5) * texel;
    lit += 0.25 * textureLod(shadowMap, 0.5 + 0.5 * place + vec3(aside, 0), 0.0);
  }
  return mix(lit, 1.0, fade);
}

// The shares of the sun and of the sky that reach a point.
vec2 exposure(vec3 world) {
  vec2 place = (world.xz - lightArea.xy) / (lightArea.zw - lightArea.xy);
  vec2 shares = hasLightMap ? textureLod(lightMap, place, 0.0).rg : vec2(1);
  return vec2(smoothstep(0.0, 1.0, shares.x) * sunPastThings(world), shares.y);
}

vec3 daylight(vec3 normal, vec2 shares) {
  if (isFlat) return vec3(1.15);
  vec3 around = mix(BOUNCE, SKYLIGHT, 0.55 + 0.45 * normal.y);
  return SUNLIGHT * max(dot(normal, SUN), 0.0) * shares.x + around * shares.y;
}

// Water over a bed at some depth, as premultiplied light and opacity.
vec4 water(vec3 sight, float depth, vec2 shares) {
  vec2 place = eye.xz + sight.xz;
  vec3 direction = normalize(sight);
  vec4 ripple = soft(place * vec2(0.05, 0.09));
  vec4 swell = soft(place * vec2(0.004, 0.007));
  vec2 tilt = 0.12 * ripple.gb + 0.07 * swell.gb;
  vec3 normal = normalize(vec3(tilt.x, 1, tilt.y));
  vec3 mirrored = reflect(direction, normal);
  float mirror = 0.03 + 0.55 * pow(1.0 - abs(dot(direction, normal)), 5.0);
  float glint = 4.0 * pow(max(dot(mirrored, SUN), 0.0), 400.0) * shares.x;
  float murk = 1.0 - exp(-0.55 * depth);
  vec3 body = mix(vec3(0.035, 0.17, 0.17), DEEP_WATER, 1.0 - exp(-0.16 * depth));
  vec3 below = body * daylight(vec3(0, 1, 0), 0.4 + 0.6 * shares);
  vec4 seen = mix(murk * vec4(below, 1), vec4(skyColor(mirrored), 1), mirror);
  return (seen + vec4(glint * SUNLIGHT, 0)) * smoothstep(0.0, 0.08, depth);
}`;

/** @type {(draft?: { bounds: import("../vector.js").Bounds }) => number[]} The value of `cut`. */
export function cutBy(draft) {
  if (!draft) return [0, 0, 0, 0];
  const { min, max } = draft.bounds;
  return [min[0], min[2], max[0], max[2]];
}

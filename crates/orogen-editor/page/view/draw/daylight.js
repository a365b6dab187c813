// The shader code of all that is the viewer's own: the sun, the sky and the air.

import { normalize } from "../vector.js";

/** Towards the sun on the ground plan, in whole texels of the light map, and its rise for each. */
export const SUN_STEP = [-2, 1];
const SUN_RISE = 1.5;
export const SUN = normalize([SUN_STEP[0], SUN_RISE, SUN_STEP[1]]);
export const SUN_GLSL = `const vec3 SUN = vec3(${SUN});`;

/** Light is linear until `develop`. */
export const DAYLIGHT = `
${SUN_GLSL}
const vec3 SUNLIGHT = vec3(2.22, 2.06, 1.7);
const vec3 SKYLIGHT = vec3(0.42, 0.52, 0.7);
const vec3 BOUNCE = vec3(0.28, 0.26, 0.19);
uniform vec3 eye, haze;
uniform vec4 lightArea;
uniform mat4 nearShadowCamera, farShadowCamera;
uniform vec2 shadowTexels;
uniform int shadowMaps;
uniform bool isFlat, hasLightMap;
uniform sampler2D lightMap;
uniform sampler2DShadow nearShadows, farShadows;
out vec4 result;

vec3 linear(vec3 color) { return pow(color, vec3(2.2)); }
vec3 faceNormal(vec3 sight) { return normalize(cross(dFdx(sight), dFdy(sight))); }

// The tone curve of previews.
vec3 develop(vec3 light) {
  light = max(mix(vec3(dot(light, vec3(0.25, 0.65, 0.1))), light, 0.9), 0.0);
  vec3 contrasted = light * (0.72 + 1.05 * light);
  vec3 shown = contrasted / (0.78 + contrasted);
  return mix(12.92 * shown, 1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, shown));
}

vec3 horizonColor(vec3 direction) {
  float sunward = 0.5 + 0.5 * dot(direction, SUN);
  return mix(vec3(0.6, 0.78, 1.04), vec3(1.15, 1.15, 1.15), sunward * sunward * sunward);
}

vec3 skyColor(vec3 direction) {
  float height = 1.0 - exp(-4.5 * max(direction.y, 0.0));
  return mix(horizonColor(direction), vec3(0.085, 0.23, 0.66), height);
}

// haze holds the metres of clear air before the eye, the density beyond, and the lowest ground.
vec3 throughAir(vec3 light, vec3 sight) {
  float thinning = exp(-max(eye.y + sight.y - haze.z, 0.0) / 2500.0);
  float depth = max(length(sight) - haze.x, 0.0) * haze.y * thinning;
  vec3 kept = exp(-depth * vec3(0.75, 0.95, 1.25));
  return mix(horizonColor(normalize(sight)), light, kept);
}

// The share of the sun that a shadow map lets through, and how much the map counts, or else 0.
vec2 inShadowMap(sampler2DShadow map, mat4 camera, vec3 world) {
  vec3 place = (vec4(world, 1) * camera).xyz;
  float weight = 1.0 - smoothstep(0.8, 1.0, max(abs(place.x), max(abs(place.y), abs(place.z))));
  vec2 texel = 1.0 / vec2(textureSize(map, 0));
  float lit = 0.0;
  for (int corner = 0; corner < 4 && weight > 0.0; corner++) {
    vec2 aside = (vec2(corner & 1, corner >> 1) - 0.5) * texel;
    lit += 0.25 * textureLod(map, 0.5 + 0.5 * place + vec3(aside, 0), 0.0);
  }
  return vec2(lit, weight);
}

// A point is moved along its normal by a texel, so that a surface does not shade itself.
float sunPastThings(vec3 world, vec3 normal) {
  if (shadowMaps == 0) return 1.0;
  vec2 near = inShadowMap(nearShadows, nearShadowCamera, world + shadowTexels.x * normal);
  if (shadowMaps == 1 || near.y == 1.0) return mix(1.0, near.x, near.y);
  vec2 far = inShadowMap(farShadows, farShadowCamera, world + shadowTexels.y * normal);
  return mix(mix(1.0, far.x, far.y), near.x, near.y);
}

// The shares of the sun and of the sky that reach a point.
vec2 exposure(vec3 world, vec3 normal) {
  vec2 place = (world.xz - lightArea.xy) / (lightArea.zw - lightArea.xy);
  bool isOnMap = hasLightMap && place == clamp(place, -0.001, 1.001);
  vec2 shares = isOnMap ? textureLod(lightMap, place, 0.0).rg : vec2(1);
  return vec2(smoothstep(0.0, 1.0, shares.x) * sunPastThings(world, normal), shares.y);
}

// What falls on a matt surface.
vec3 daylight(vec3 normal, vec2 shares) {
  if (isFlat) return vec3(1.15);
  vec3 around = mix(BOUNCE, SKYLIGHT, 0.55 + 0.45 * normal.y);
  return SUNLIGHT * max(dot(normal, SUN), 0.0) * shares.x + around * shares.y;
}

// The sun as a perfect mirror of some roughness shows it: GGX, with Kelemen's visibility.
vec3 highlight(vec3 normal, vec3 sight, float roughness, float sun) {
  vec3 halfway = SUN - normalize(sight);
  float alpha = max(roughness * roughness, 0.004), cosine = max(dot(normal, normalize(halfway)), 0.0);
  float lobe = alpha / (cosine * cosine * (alpha * alpha - 1.0) + 1.0);
  float strength = lobe * lobe / max(dot(halfway, halfway), 0.5);
  return isFlat ? vec3(0) : SUNLIGHT * sun * max(dot(normal, SUN), 0.0) * strength;
}

// The light that leaves a surface which is no metal.
vec3 dielectric(vec3 albedo, vec3 normal, float roughness, vec3 sight, vec2 shares) {
  return albedo * daylight(normal, shares) + 0.03 * highlight(normal, sight, roughness, shares.x);
}`;

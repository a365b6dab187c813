// A model's glTF material: its shader code, and the uniforms that this reads.

import { TANGENTS } from "../shaders/surface.js";
import { DAYLIGHT } from "./daylight.js";
import { MESH_VARYINGS } from "./glsl.js";

/** @import { Part } from "../models.js" */
/** @import { Uniforms } from "./program.js" */

/** A blended material has a negative `cutoff`. */
export const BASE_COLOR = `${MESH_VARYINGS}
uniform vec4 colorFactor;
uniform float cutoff;
uniform bool hasColorMap;
uniform sampler2D colorMap;

vec4 baseColor() {
  return colorFactor * paint * (hasColorMap ? texture(colorMap, uvs.xy) : vec4(1));
}`;

export const MATERIAL = `${DAYLIGHT}${BASE_COLOR}${TANGENTS}
uniform vec3 emissiveFactor;
uniform vec2 metallicRoughness;
uniform float leastCoverage, translucency;
uniform bool hasNormals, hasNormalMap, hasMetallicRoughnessMap, hasEmissiveMap, hasOcclusionMap;
uniform sampler2D normalMap, metallicRoughnessMap, emissiveMap, occlusionMap;

// The share of a pixel's samples that are kept. A cut-out's edge is a pixel wide.
float coverage(float alpha) {
  return cutoff < 0.0 ? alpha : (alpha - cutoff) / max(fwidth(alpha), 1e-3) + 0.5;
}

vec3 meshNormal() {
  return hasNormals ? normalize(gl_FrontFacing ? facing : -facing) : faceNormal(sight);
}

vec3 withNormalMap(vec3 normal) {
  if (!hasNormalMap) return normal;
  mat2x3 axes = tangents(normal, sight, uvs.xy);
  vec3 mapped = 2.0 * texture(normalMap, uvs.xy).xyz - 1.0;
  return normalize(mat3(axes[0], -axes[1], normal) * mapped);
}

vec3 lit(vec3 color, vec3 normal, vec2 shares) {
  vec2 finish = metallicRoughness;
  if (hasMetallicRoughnessMap) finish *= texture(metallicRoughnessMap, uvs.xy).bg;
  if (hasOcclusionMap) shares.y *= texture(occlusionMap, uvs.xy).r;
  vec3 mirrored = mix(skyColor(reflect(normalize(sight), normal)), daylight(normal, vec2(0, 1)), finish.y);
  vec3 metal = color * (highlight(normal, sight, finish.y, shares.x) + mirrored * shares.y);
  vec3 light = mix(dielectric(color, normal, finish.y, sight, shares), metal, finish.x);
  light += translucency * color * SUNLIGHT * shares.x * (1.0 - max(dot(normal, SUN), 0.0));
  return light + emissiveFactor * (hasEmissiveMap ? texture(emissiveMap, uvs.xy).rgb : vec3(1));
}`;

/** @type {(part: Part) => Uniforms} */
export function partUniforms({ mesh, maps }) {
  const { color, alpha, cutoff, metallic, roughness, emissive } = mesh.material;
  return {
    ...mesh.uniforms,
    colorFactor: color,
    cutoff: alpha === "BLEND" ? -1 : cutoff,
    metallicRoughness: [metallic, roughness],
    emissiveFactor: emissive,
    colorMap: maps.color,
    hasColorMap: Boolean(maps.color),
    normalMap: maps.normal,
    hasNormalMap: Boolean(maps.normal),
    metallicRoughnessMap: maps.metallicRoughness,
    hasMetallicRoughnessMap: Boolean(maps.metallicRoughness),
    emissiveMap: maps.emissive,
    hasEmissiveMap: Boolean(maps.emissive),
    occlusionMap: maps.occlusion,
    hasOcclusionMap: Boolean(maps.occlusion),
  };
}

// How shaders read a tile's splat maps and its baked colour.

import { NO_MATERIAL } from "../read/gltf.js";
import { toLinear } from "../shaders/surface.js";

/** @import { Manifest } from "../manifest.js" */
/** @import { Patch } from "../tiles.js" */
/** @import { Uniforms } from "./program.js" */

export const TEXEL_PLACE = `
// Where a place lies in an image that has a texel at each sample of an area.
vec2 texelPlace(vec2 place, vec4 area, vec2 size) {
  return ((place - area.xy) / (area.zw - area.xy) * (size - 1.0) + 0.5) / size;
}`;

/** It needs `materialColors`. */
export const TILE_MAPS = `${TEXEL_PLACE}
uniform sampler2DArray splats;
uniform sampler2D bakedMap;
uniform int splatCount;
uniform bool hasBakedMap;
uniform vec4 mapArea;
uniform vec3 plainColor;

// The footprint is the metres that a pixel spans.
vec4 splatAt(vec2 place, float footprint, int map) {
  vec2 size = vec2(textureSize(splats, 0).xy);
  float level = log2(max(footprint * size.x / (mapArea.z - mapArea.x), 1.0));
  return textureLod(splats, vec3(texelPlace(place, mapArea, size), map), level);
}

vec3 mixedColor(vec2 place, float footprint) {
  vec3 sum = vec3(0);
  for (int map = 0; map < splatCount; map++) {
    vec4 weights = splatAt(place, footprint, map);
    for (int channel = 0; channel < 4; channel++) sum += weights[channel] * materialColors[4 * map + channel].rgb;
  }
  return sum;
}

// The ground's colour without its surfaces. The steps lead to the next pixels.
vec3 bakedColor(vec2 place, vec2 dx, vec2 dy, vec3 vertexColor) {
  if (hasBakedMap) {
    vec2 uv = texelPlace(place, mapArea, vec2(textureSize(bakedMap, 0))), extent = mapArea.zw - mapArea.xy;
    return textureGrad(bakedMap, uv, dx / extent, dy / extent).rgb;
  }
  return splatCount > 0 ? mixedColor(place, sqrt(length(dx) * length(dy))) : plainColor * vertexColor;
}`;

/** @type {(patch: Patch, manifest: Manifest) => Uniforms} */
export function tileMapUniforms(patch, manifest) {
  const { maps } = patch;
  return {
    mapArea: maps?.area ?? [0, 0, 1, 1],
    splats: maps?.splats?.texture,
    splatCount: maps?.splats?.count ?? 0,
    bakedMap: maps?.baked,
    hasBakedMap: Boolean(maps?.baked),
    plainColor: plainColorOf(patch, manifest),
  };
}

/** @type {(patch: Patch, manifest: Manifest) => number[]} What multiplies its vertex colours. */
function plainColorOf({ mesh, color }, { materials = [] }) {
  if (color) return color;
  if (mesh.hasColors) return [1, 1, 1];
  const lacksImage = mesh.material.images.some(({ slot }) => slot === "color");
  const own = (lacksImage ? NO_MATERIAL : mesh.material).color.slice(0, 3);
  return materials[0]?.color.map(toLinear) ?? own;
}

// Reads a tile's maps, as "Maps" in docs/spec/runtime.md specifies.

export const TEXEL_PLACE = `
// Where a place lies in an image that has a texel at each sample of an area.
vec2 texelPlace(vec2 place, vec4 area, vec2 size) {
  return ((place - area.xy) / (area.zw - area.xy) * (size - 1.0) + 0.5) / size;
}`;

/** It needs `materialColors`. */
export const TILE_MAPS = `${TEXEL_PLACE}
uniform sampler2DArray splats;
uniform sampler2D bakedMap, shadeMap;
uniform int splatCount;
uniform bool hasBakedMap, hasShadeMap;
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

// The steps lead to the next pixels.
vec3 mapAt(sampler2D map, vec2 place, vec2 dx, vec2 dy) {
  vec2 uv = texelPlace(place, mapArea, vec2(textureSize(map, 0))), extent = mapArea.zw - mapArea.xy;
  return textureGrad(map, uv, dx / extent, dy / extent).rgb;
}

// The ground's colour without its surfaces.
vec3 bakedColor(vec2 place, vec2 dx, vec2 dy, vec3 vertexColor) {
  if (hasBakedMap) return mapAt(bakedMap, place, dx, dy);
  if (splatCount == 0) return plainColor * vertexColor;
  vec3 mixed = mixedColor(place, sqrt(length(dx) * length(dy)));
  return hasShadeMap ? mixed * mapAt(shadeMap, place, dx, dy) * 255.0 / 128.0 : mixed;
}`;

/** The ground's normal, turned by a texel of its normal map. */
export const BENT_NORMAL = `
vec3 bentNormal(vec3 normal, vec3 texel) {
  vec3 along = normalize(vec3(normal.y, -normal.x, 0));
  return normalize(mat3(along, cross(normal, along), normal) * (2.0 * texel - 1.0));
}`;

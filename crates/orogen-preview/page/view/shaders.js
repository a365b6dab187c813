// The one program that draws the ground, the overlays and the probe.

/** The values of its `mode`. The first five are the views. */
export const MODE = { shaded: 0, wireframe: 1, slope: 2, detail: 3, tiles: 4, ink: 5 };
/** The attributes, by location. */
export const ATTRIBUTES = ["POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1"];
/** The colours of the slope view's bands of ten degrees, and of the levels of detail. */
export const RAMP = [
  [86, 168, 108],
  [164, 200, 96],
  [238, 216, 96],
  [240, 160, 72],
  [220, 88, 72],
  [168, 96, 176],
];

export const VERTEX = `#version 300 es
uniform mat4 camera;
uniform vec4 placement;
uniform int uvSet;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv0;
layout(location = 4) in vec2 uv1;
out vec3 world, facing, paint;
out vec2 uv;

void main() {
  world = placement.xyz + placement.w * position;
  facing = normal;
  paint = color.rgb;
  uv = uvSet == 0 ? uv0 : uv1;
  gl_Position = vec4(world, 1) * camera;
  gl_PointSize = 9.0;
}`;

/**
 * @param {boolean} isProbe Whether it writes the position and the slope in place of a colour.
 * @returns {string}
 */
export const fragment = (isProbe) => `#version 300 es
precision highp float;
precision highp int;
uniform int mode, level;
uniform bool hasColorMap, hasNormalMap;
uniform sampler2D colorMap, normalMap;
uniform vec4 tile, ink, cut;
uniform float seaLevel;
in vec3 world, facing, paint;
in vec2 uv;
out highp ${isProbe ? "uvec4" : "vec4"} result;

const vec3 RAMP[6] = vec3[](${RAMP.map((color) => `vec3(${color}) / 255.0`)});
const vec3 SUN = normalize(vec3(-0.7, 0.55, 0.4));

vec3 surfaceNormal() {
  vec3 normal = normalize(facing), along = normalize(vec3(normal.y, -normal.x, 0));
  if (!hasNormalMap) return normal;
  return normalize(mat3(along, cross(normal, along), normal) * (2.0 * texture(normalMap, uv).xyz - 1.0));
}

vec4 shade(vec3 normal, float slope) {
  vec3 color = hasColorMap ? pow(texture(colorMap, uv).rgb, vec3(2.2)) : paint;
  if (mode == ${MODE.shaded} && world.y < seaLevel) {
    float depth = seaLevel - world.y;
    color = mix(mix(color, vec3(0.08, 0.36, 0.38), min(depth, 1.0)), vec3(0.012, 0.075, 0.16), depth / (depth + 18.0));
    normal = vec3(0, 1, 0);
  }
  if (mode == ${MODE.wireframe}) color = vec3(0.4);
  if (mode == ${MODE.slope}) color = 0.7 * pow(RAMP[min(int(slope / 10.0), 5)], vec3(2.2));
  if (mode == ${MODE.detail}) color = 0.7 * pow(RAMP[min(level, 5)], vec3(2.2));
  vec2 inside = min(world.xz - tile.xy, tile.zw - world.xz) / max(fwidth(world.xz), 1e-9);
  if (mode == ${MODE.tiles} && min(inside.x, inside.y) < 1.2) return vec4(1, 0.85, 0.1, 1);
  color *= vec3(2.0, 1.8, 1.5) * max(dot(normal, SUN), 0.0) + vec3(0.32, 0.4, 0.54) * (0.65 + 0.35 * normal.y);
  return vec4(pow(color / (1.0 + 0.35 * color), vec3(1.0 / 2.2)), 1);
}

void main() {
  if (all(greaterThan(world.xz, cut.xy)) && all(lessThan(world.xz, cut.zw))) discard;
  vec3 normal = surfaceNormal();
  float slope = degrees(acos(clamp(normal.y, -1.0, 1.0)));
  result = ${isProbe ? "floatBitsToUint(vec4(world, slope + 1.0))" : `mode == ${MODE.ink} ? ink : shade(normal, slope)`};
}`;

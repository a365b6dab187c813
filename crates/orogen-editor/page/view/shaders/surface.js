// One surface on one plane, as "Scales", "Hiding repeats" and "Roads" in docs/spec/runtime.md
// specify.
//
// The modules of this folder are GLSL ES 3.00 for any renderer. They know no light and no camera.

/** All layers have the side of the largest surface, unless that would make more texels than this. */
const MOST_TEXELS = 2 ** 24;
const MOST_TEXELS_A_SIDE = 2048;

/**
 * Both uniforms have a layer for each surface, repeat, and are trilinear. `colorHeights` is in sRGB with the height
 * in alpha, and `normalRoughnesses` is linear with the roughness in alpha.
 */
export const SURFACE_GLSL = `
uniform highp sampler2DArray colorHeights, normalRoughnesses;
// It is never set. A loop that starts from it is not unrolled, so the shader compiles quickly.
uniform int opaqueZero;

const float DARKEST = 1e-4;
const float PLAIN_ROUGHNESS = 0.9;
const float REGULAR_BLUR = 1.0 / 8.0;
const float MOST_STRETCH = 6.0, STRETCH_A_SAMPLE = 1.5;
// Each pair is for level ground and for steep ground.
const float MAGNIFICATION[3] = float[](1.0, 7.0, 47.0);
const vec2 BLUR[3] = vec2[](vec2(0), 1.0 / vec2(64, 128), 1.0 / vec2(64, 128));
const vec2 CONTRAST[3] = vec2[](vec2(1), vec2(0.7, 0.7), vec2(0.6, 0.7));
const vec2 RELIEF[3] = vec2[](vec2(1), vec2(0.3, 0.8), vec2(0.15, 0.8));

// An entry of the manifest's surfaces. The size is in metres along u and v.
struct Surface { float layer; vec2 size; vec3 mean; bool isRegular; };
// A point, its unit normal, and the steps to the next pixels across and up.
struct SurfacePoint { vec3 position; vec3 normal; vec3 dx; vec3 dy; };
// A place in metres, and the unit vectors along which its coordinates grow. So that uv is small and
// precise, it may lack some whole periods of the finest scale, which are then in skipped.
struct Plane { vec2 uv; vec3 u; vec3 v; vec2 skipped; };
struct Detail { vec3 color; float height; vec3 tilt; float roughness; };
struct Shaded { vec3 albedo; vec3 normal; float roughness; };

const Detail NO_DETAIL = Detail(vec3(0), 0.0, vec3(0), 0.0);
const Detail PLAIN_DETAIL = Detail(vec3(1), 0.0, vec3(0), PLAIN_ROUGHNESS);

float footprintOf(SurfacePoint point) { return sqrt(length(point.dx) * length(point.dy)); }

void addDetail(inout Detail sum, float weight, Detail detail) {
  sum.color += weight * detail.color;
  sum.height += weight * detail.height;
  sum.tilt += weight * detail.tilt;
  sum.roughness += weight * detail.roughness;
}

vec3 tilted(vec3 normal, vec3 tilt) {
  return normalize(normal + tilt - normal * dot(normal, tilt));
}

vec2 patchOffset(ivec2 cell) {
  uint h = uint((cell.x & 255) + 256 * (cell.y & 255) + 1) * 0x9e3779b1u;
  h = (h ^ (h >> 15u)) * 0x85ebca77u;
  h = (h ^ (h >> 13u)) * 0xc2b2ae3du;
  h ^= h >> 16u;
  return vec2(h >> 16u, h & 0xffffu) / 65536.0;
}

// The colour and the height, then the normal and the roughness. A pixel that is long takes several
// samples. The driver's anisotropic filter would do so too, but Mesa's in software takes minutes
// where coordinates jump, as they do from patch to patch.
mat2x4 fetchTexel(float layer, vec2 uv, mat2 gradients) {
  float side = float(textureSize(colorHeights, 0).x);
  vec2 lengths = max(vec2(length(gradients[0]), length(gradients[1])), 1.0 / side);
  float longer = max(lengths.x, lengths.y);
  float stretch = min(longer / min(lengths.x, lengths.y), MOST_STRETCH);
  float samples = ceil(stretch / STRETCH_A_SAMPLE), level = log2(side * longer / stretch);
  vec2 along = (1.0 - 1.0 / stretch) * (lengths.x > lengths.y ? gradients[0] : gradients[1]);

  mat2x4 sum = mat2x4(0);
  for (float middle = 0.5; middle < samples; middle++) {
    vec3 place = vec3(uv + (middle / samples - 0.5) * along, layer);
    sum += mat2x4(textureLod(colorHeights, place, level), textureLod(normalRoughnesses, place, level));
  }
  sum /= samples;
  return mat2x4(sum[0], vec4(2.0 * sum[1].xyz - 1.0, sum[1].w));
}

mat2x4 patchedTexel(float layer, vec2 uv, mat2 gradients, ivec2 start) {
  vec2 skewed = 1.5 * vec2(uv.x + 0.5 * uv.y, uv.y), within = fract(skewed);
  ivec2 first = ivec2(floor(skewed)) + start;
  ivec2 third = within.x > within.y ? ivec2(1, 0) : ivec2(0, 1);
  float least = min(within.x, within.y), most = max(within.x, within.y);
  vec3 weights = vec3(1.0 - most, least, most - least);
  vec3 excess = weights - 0.55 * max(weights.x, max(weights.y, weights.z));

  mat2x4 sum = mat2x4(0);
  float claims = 0.0;
  for (int corner = opaqueZero; corner < 3; corner++) {
    if (excess[corner] <= 0.0) continue;
    ivec2 cell = first + (corner == 2 ? third : ivec2(corner));
    mat2x4 texel = fetchTexel(layer, uv + patchOffset(cell), gradients);
    float claim = excess[corner] * excess[corner] * exp2(8.0 * texel[0].w);
    sum += claim * texel;
    claims += claim;
  }
  return sum / claims;
}

float stainOf(Surface surface, vec4 color) {
  return clamp((color.g + DARKEST) / (surface.mean.g + DARKEST), 0.85, 1.15);
}

mat2x4 unstainedTexel(Surface surface, vec2 uv, mat2 gradients, float width) {
  mat2x4 texel = fetchTexel(surface.layer, uv, gradients);
  float level = log2(max(width, REGULAR_BLUR) * float(textureSize(colorHeights, 0).x));
  texel[0].rgb /= stainOf(surface, textureLod(colorHeights, vec3(uv, surface.layer), level));
  return texel;
}

// A step in the world as one over images that span so many metres, and no shorter than the blur.
vec2 gradientOf(vec3 step, Plane plane, float span, float blur) {
  vec2 heading = normalize(vec2(dot(step, plane.u), dot(step, plane.v)) + 1e-12);
  return heading * max(length(step) / span, blur);
}

Detail surfaceDetail(Surface surface, SurfacePoint point, Plane plane, float steepness, int material) {
  vec2 steep = vec2(1.0 - steepness, steepness);
  float footprint = footprintOf(point);
  Detail detail = PLAIN_DETAIL;
  for (int scale = opaqueZero; scale < 3; scale++) {
    vec2 span = MAGNIFICATION[scale] * surface.size;
    float longer = max(span.x, span.y), width = footprint / longer;
    float fade = 1.0 - smoothstep(1.0 / 16.0, 1.0 / 4.0, width);
    if (fade == 0.0) continue;

    vec2 uv = (scale == 0 ? plane.uv : plane.uv + plane.skipped) / span;
    float blur = surface.isRegular && scale > 0 ? REGULAR_BLUR : dot(BLUR[scale], steep);
    mat2 gradients = mat2(gradientOf(point.dx, plane, longer, blur), gradientOf(point.dy, plane, longer, blur));
    mat2x4 texel;
    if (surface.isRegular && scale == 0) texel = unstainedTexel(surface, uv, gradients, width);
    else texel = patchedTexel(surface.layer, uv, gradients, (3 * material + scale) * ivec2(37, 101));

    float contrast = fade * dot(CONTRAST[scale], steep);
    if (surface.isRegular && scale > 0) {
      detail.color *= mix(1.0, stainOf(surface, texel[0]), contrast);
      continue;
    }
    vec3 factor = (texel[0].rgb + DARKEST) / (surface.mean + DARKEST);
    if (scale > 0) factor = mix(factor.ggg, factor, 0.5);
    detail.color *= mix(vec3(1), factor, contrast);
    detail.height += contrast * (texel[0].w - 0.5);
    vec3 lean = (texel[1].x * plane.u - texel[1].y * plane.v) / max(texel[1].z, 0.25);
    detail.tilt += fade * dot(RELIEF[scale], steep) * lean;
    if (scale == 0) detail.roughness = mix(PLAIN_ROUGHNESS, texel[1].w, fade);
  }
  return detail;
}

// A mesh with texture coordinates, such as a road, whose mean colour is given.
Shaded shadeMapped(Surface surface, vec3 color, SurfacePoint point, Plane plane) {
  Detail detail = surfaceDetail(surface, point, plane, 0.0, 0);
  return Shaded(min(color * detail.color, 1.0), tilted(point.normal, detail.tilt), detail.roughness);
}`;

/** The unit vectors along which u and v grow, from how they change between pixels. */
export const TANGENTS = `
mat2x3 tangents(vec3 normal, vec3 sight, vec2 uv) {
  vec3 alongX = cross(dFdy(sight), normal), alongY = cross(normal, dFdx(sight));
  vec2 dx = dFdx(uv), dy = dFdy(uv);
  float side = sign(dot(alongX, dFdx(sight)));
  vec3 u = side * (alongX * dx.x + alongY * dy.x), v = side * (alongX * dx.y + alongY * dy.y);
  return mat2x3(u * inversesqrt(max(dot(u, u), 1e-30)), v * inversesqrt(max(dot(v, v), 1e-30)));
}`;

/**
 * @typedef {object} SurfaceEntry An entry of the manifest's `surfaces`.
 * @property {string} name
 * @property {number} size
 * @property {number[]} resolution
 * @property {string} color
 * @property {string} normal
 * @property {string} height_roughness
 * @property {number[]} mean
 * @property {boolean} [regular]
 */

/** @type {(surface: Pick<SurfaceEntry, "size" | "resolution">) => number[]} Along u and v. */
export const sizeOf = ({ size, resolution: [columns, rows] }) => [size, (size * rows) / columns];

/** @type {(byte: number) => number} One of sRGB, in linear light. */
export function toLinear(byte) {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** @type {(surfaces: Pick<SurfaceEntry, "resolution">[]) => number} A power of two. */
export function layerSide(surfaces) {
  const largest = Math.max(1, ...surfaces.flatMap(({ resolution }) => resolution));
  const affordable = 2 ** Math.floor(Math.log2(MOST_TEXELS / surfaces.length) / 2);
  return Math.min(2 ** Math.ceil(Math.log2(largest)), affordable, MOST_TEXELS_A_SIDE);
}

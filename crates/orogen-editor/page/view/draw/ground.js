// Draws the ground: as land, or in the flat colours of a view that explains it.

import { MODES, RAMP, WEIGHT_COLOR } from "../legend.js";
import { SKYLINE_STEPS, skylineSlopes } from "../profile.js";
import { CUT, DAYLIGHT, MESH_VERTEX } from "./glsl.js";
import { Program } from "./program.js";
import { SOIL } from "./soil.js";
import { greyTexture } from "./texture.js";

/** @import { Mode } from "../legend.js" */
/** @import { Mesh } from "../mesh.js" */
/** @import { Patch } from "../tiles.js" */
/** @import { Uniforms } from "./program.js" */

const COMMON = `${DAYLIGHT}${CUT}${SOIL}
uniform int mode;
uniform bool hasNormals, hasNormalMap, hasWeights;
uniform sampler2D normalMap, weights;
uniform vec4 tile, weightArea;
in vec3 sight, facing;
centroid in vec3 paint;
in vec2 uv;

vec3 surfaceNormal() {
  vec3 normal = hasNormals ? normalize(facing) : faceNormal(sight);
  if (!hasNormalMap) return normal;
  vec3 along = normalize(vec3(normal.y, -normal.x, 0));
  vec3 mapped = 2.0 * texture(normalMap, uv).xyz - 1.0;
  return normalize(mat3(along, cross(normal, along), normal) * mapped);
}

vec3 withWeights(vec3 color, vec3 world) {
  if (!hasWeights) return color;
  vec2 place = texelPlace(world.xz, weightArea, vec2(textureSize(weights, 0)));
  vec3 grey = vec3(0.08 + 0.3 * dot(color, vec3(0.3, 0.6, 0.1)));
  return mix(grey, 0.8 * linear(vec3(${WEIGHT_COLOR}) / 255.0), texture(weights, place).r);
}`;

const LAND = `${COMMON}
uniform bool hasColors, hasColorMap;
uniform sampler2D colorMap;
uniform vec4 plainColor;
uniform float seaLevel;

vec3 baseColor(vec3 world, vec3 normal) {
  if (splatCount > 0) return splatColor(world.xz);
  if (hasColorMap) return linear(texture(colorMap, uv).rgb);
  if (hasColors) return paint;
  return plainColor.a > 0.0 ? plainColor.rgb : wildColor(world.xz, normal);
}

bool isOnTileBorder(vec3 world) {
  vec2 inside = min(world.xz - tile.xy, tile.zw - world.xz) / max(fwidth(sight.xz), 1e-9);
  return inside.x < 1.2 || (inside.y < 1.2 && !isFlat);
}

void main() {
  vec3 world = eye + sight, normal = surfaceNormal();
  Soil soil = Soil(baseColor(world, normal), normal);
  if (isFlat) soil.color *= exp2(0.6 * soft(world.xy / vec2(60, 20)).a);
  else soil = withGrain(soil, world);
  vec2 shares = exposure(world);
  // Grain catches no sun on ground that faces away from it.
  shares.x *= smoothstep(-0.1, 0.08, dot(normal, SUN));
  vec3 light = withWeights(soil.color, world) * daylight(soil.normal, shares);
  vec3 seen = sight;
  if (world.y < seaLevel) {
    seen *= (seaLevel - eye.y) / sight.y;
    vec4 sea = water(seen, seaLevel - world.y, exposure(eye + seen).xx);
    light = sea.rgb + (1.0 - sea.a) * light;
  }
  // The underside is dark, but not at a skyline, where it would show as a dotted line.
  if (!gl_FrontFacing && dot(normal, normalize(sight)) > 0.25) light = vec3(0.004);
  result = vec4(develop(throughAir(light, seen)), 1);
  if (mode == ${MODES.tiles} && isOnTileBorder(world)) result = vec4(1, 0.85, 0.1, 1);
  if (isCut(world)) discard;
}`;

const CHART = `${COMMON}
const vec3 RAMP[${RAMP.length}] = vec3[](${RAMP.map((color) => `vec3(${color}) / 255.0`)});
uniform int level;
uniform sampler2D skyline;

// Normals at the vertices lean where a bank meets level ground, and so the face's own is taken.
float slope(vec3 world) {
  if (isFlat) return 255.0 * textureLod(skyline, vec2((world.x - tile.x) / (tile.z - tile.x)), 0.0).r;
  vec3 normal = hasNormalMap ? surfaceNormal() : faceNormal(sight);
  return degrees(acos(min(abs(normal.y), 1.0)));
}

void main() {
  vec3 world = eye + sight;
  int band = mode == ${MODES.slope} ? int(slope(world) / 10.0) : level;
  vec3 color = withWeights(linear(RAMP[min(band, ${RAMP.length - 1})]), world);
  float light = isFlat ? 1.0 : 0.72 + 0.5 * dot(surfaceNormal(), SUN);
  result = vec4(pow(color * light, vec3(1.0 / 2.2)), 1);
  if (isCut(world)) discard;
}`;

export class GroundPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.land = new Program(gl, MESH_VERTEX, LAND);
    this.chart = new Program(gl, MESH_VERTEX, CHART);
  }

  /** @type {(patches: Patch[], mode: Mode, shared: Uniforms) => void} */
  draw(patches, mode, shared) {
    const program = mode === "slope" || mode === "detail" ? this.chart : this.land;
    program.use({ ...shared, mode: MODES[mode] });
    for (const { mesh, bounds, level, step, splats, color } of patches) {
      program.set({
        placement: mesh.placement,
        uvSet: mesh.uvSet,
        hasNormals: mesh.hasNormals,
        hasColors: mesh.hasColors,
        hasColorMap: Boolean(mesh.colorMap),
        colorMap: mesh.colorMap,
        hasNormalMap: Boolean(mesh.normalMap),
        normalMap: mesh.normalMap,
        plainColor: color ? [...color, 1] : [0, 0, 0, 0],
        splats: splats?.texture,
        splatCount: splats?.count ?? 0,
        splatArea: splats?.area ?? [0, 0, 1, 1],
        skyline: shared.isFlat && mode === "slope" ? this.#skylineOf(mesh) : undefined,
        tile: [bounds.min[0], bounds.min[2], bounds.max[0], bounds.max[2]],
        level,
      });
      mesh.draw(step);
    }
  }

  /** @param {Mesh} mesh */
  #skylineOf(mesh) {
    mesh.skyline ??= greyTexture(this.gl, {
      columns: SKYLINE_STEPS,
      rows: 1,
      values: skylineSlopes(mesh.surface),
    });
    return mesh.skyline;
  }
}

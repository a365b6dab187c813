// Draws the ground and its rock: as land, or in the flat colours of a view that explains it.

import { MODES, RAMP, WEIGHT_COLOR } from "../legend.js";
import { SKYLINE_STEPS, skylineSlopes } from "../profile.js";
import { GROUND_GLSL } from "../shaders/ground.js";
import { BENT_NORMAL, TEXEL_PLACE, TILE_MAPS } from "../shaders/maps.js";
import { ROCK_GLSL, rockUniforms } from "../shaders/rock.js";
import { footprint, overlap } from "../vector.js";
import { DAYLIGHT } from "./daylight.js";
import { CUT, MESH_VARYINGS, MESH_VERTEX, cutBy } from "./glsl.js";
import { tileMapUniforms } from "./maps.js";
import { Program } from "./program.js";
import { greyTexture } from "./texture.js";

/** @import { Mesh } from "../mesh.js" */
/** @import { Patch } from "../tiles.js" */
/** @import { Uniforms } from "./program.js" */
/** @import { Frame } from "./renderer.js" */

const COMMON = `${DAYLIGHT}${CUT}${MESH_VARYINGS}${BENT_NORMAL}
uniform int mode;
uniform bool hasNormals, hasNormalMap, hasWeights;
uniform sampler2D normalMap, weights;
uniform vec4 tile, weightArea;

vec3 surfaceNormal() {
  vec3 normal = hasNormals ? normalize(facing) : faceNormal(sight);
  if (!hasNormalMap) return normal;
  vec2 place = texelPlace(eye.xz + sight.xz, tile, vec2(textureSize(normalMap, 0)));
  return bentNormal(normal, texture(normalMap, place).xyz);
}

vec3 withWeights(vec3 color, vec3 world) {
  if (!hasWeights) return color;
  vec2 place = texelPlace(world.xz, weightArea, vec2(textureSize(weights, 0)));
  vec3 grey = vec3(0.08 + 0.3 * dot(color, vec3(0.3, 0.6, 0.1)));
  return mix(grey, 0.8 * linear(vec3(${WEIGHT_COLOR}) / 255.0), texture(weights, place).r);
}`;

/** A draft has the materials' mixed colour, and no weights. Those are guessed where it has changed. */
const DRAFT = `
uniform bool isDraft, hasColors;
uniform int materialCount;

void repaint(inout vec3 baked) {
  if (!isDraft || !hasColors) return;
  vec3 drafted = sqrt(paint.rgb);
  float change = distance(drafted, sqrt(mixedColor(splatPlace, splatFootprint)));
  newShare = splatCount > 0 ? smoothstep(0.02, 0.08, change) : 1.0;
  float least = 2.0;
  for (int material = 0; material < materialCount; material++) {
    float difference = distance(drafted, sqrt(materialColors[material].rgb));
    if (difference < least) newMaterial = material;
    least = min(least, difference);
  }
  baked = mix(baked, paint.rgb, newShare);
}

// Neighbours overlap by a pixel, some of whose samples would otherwise be left to neither.
bool isLeftOut(SurfacePoint point) {
  vec2 place = point.position.xz, pixel = abs(point.dx.xz) + abs(point.dy.xz);
  if (isDraft) return place != clamp(place, tile.xy - pixel, tile.zw + pixel);
  return isCut((place - pixel).xxy) && isCut((place + pixel).xxy);
}`;

/** Without a draft it has no `discard`, so that hidden pixels are never shaded. */
const land = (/** @type {boolean} */ hasDraft) => `${GROUND_GLSL}${ROCK_GLSL}${TILE_MAPS}${COMMON}
Rock rock;
vec2 splatPlace;
float splatFootprint, newShare = 0.0;
int newMaterial = 0;
${hasDraft ? DRAFT : ""}

vec4 splatWeights(int map) {
  vec4 alone = vec4(equal(ivec4(newMaterial - 4 * map), ivec4(0, 1, 2, 3)));
  if (splatCount == 0) return alone;
  return rockWeights(rock, mix(splatAt(splatPlace, splatFootprint, map), alone, newShare), map);
}

bool isOnTileBorder(vec3 world) {
  vec2 inside = min(world.xz - tile.xy, tile.zw - world.xz) / max(fwidth(sight.xz), 1e-9);
  return inside.x < 1.2 || (inside.y < 1.2 && !isFlat);
}

void main() {
  vec3 world = eye + sight;
  SurfacePoint point = SurfacePoint(world, surfaceNormal(), dFdx(sight), dFdy(sight));
  splatPlace = world.xz;
  splatFootprint = footprintOf(point);
  rock = rockAt(paint, point.normal);
  vec3 baked = rockBaked(rock, bakedColor(world.xz, point.dx.xz, point.dy.xz, paint.rgb));
  ${hasDraft ? "repaint(baked);" : ""}
  Shaded ground = shadeGround(point, baked, gl_FrontFacing ? splatCount : 0);

  vec2 shares = exposure(world, point.normal);
  // A texture's relief catches no sun on ground that faces away from it.
  shares.x *= smoothstep(-0.1, 0.08, dot(point.normal, SUN));
  vec3 light = dielectric(withWeights(ground.albedo, world), ground.normal, ground.roughness, sight, shares);
  // The underside is dark, but not at a skyline, where it would show as a dotted line.
  if (!gl_FrontFacing && dot(point.normal, normalize(sight)) > 0.25) light = vec3(0.004);
  result = vec4(develop(throughAir(light, sight)), 1);
  if (mode == ${MODES.tiles} && isOnTileBorder(world)) result = vec4(1, 0.85, 0.1, 1);
  ${hasDraft ? "if (isLeftOut(point)) discard;" : ""}
}`;

const CHART = `${TEXEL_PLACE}${COMMON}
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
    this.land = new Program(gl, MESH_VERTEX, land(false));
    this.draftedLand = new Program(gl, MESH_VERTEX, land(true));
    this.chart = new Program(gl, MESH_VERTEX, CHART);
  }

  /** @type {(frame: Frame, shared: Uniforms) => void} With the frame's draft. */
  draw(frame, shared) {
    const { patches } = frame.scene;
    const { draft, mode } = frame;
    const uniforms = { ...shared, mode: MODES[mode], isDraft: false };
    if (mode === "slope" || mode === "detail") {
      this.#drawEach(this.chart, patches, frame, uniforms);
      if (draft) this.#drawEach(this.chart, [draft], frame, { ...uniforms, cut: cutBy(undefined) });
      return;
    }
    /** @param {Patch} patch */
    const isDrafted = (patch) => draft && overlap(footprint(patch.bounds), footprint(draft.bounds));
    this.#drawEach(
      this.land,
      patches.filter((patch) => !isDrafted(patch)),
      frame,
      uniforms,
    );
    this.#drawEach(this.draftedLand, patches.filter(isDrafted), frame, uniforms);
    if (draft) this.#drawDraft(draft, patches.filter(isDrafted), frame, uniforms);
  }

  /** @type {(program: Program, patches: Patch[], frame: Frame, uniforms: Uniforms) => void} */
  #drawEach(program, patches, frame, uniforms) {
    if (patches.length > 0) program.use(uniforms);
    for (const patch of patches) {
      program.set(this.#uniformsOf(patch, frame));
      patch.mesh.draw(patch.step);
    }
  }

  /**
   * Over each tile it has that tile's maps, and so the surfaces that were saved.
   * @type {(draft: Patch, under: Patch[], frame: Frame, uniforms: Uniforms) => void}
   */
  #drawDraft(draft, under, frame, uniforms) {
    const materialCount = frame.scene.manifest.materials?.length ?? 0;
    this.draftedLand.use({ ...uniforms, isDraft: true, materialCount });
    const tiles = new Map(under.map((patch) => [patch.bounds, patch]));
    for (const { bounds, maps } of tiles.size > 0 ? tiles.values() : [draft]) {
      this.draftedLand.set(this.#uniformsOf({ ...draft, bounds, maps }, frame));
      draft.mesh.drawWithin(footprint(bounds));
    }
  }

  /** @type {(patch: Patch, frame: Frame) => Uniforms} */
  #uniformsOf(patch, { scene, camera, mode }) {
    const { mesh, bounds, level, normalMap } = patch;
    return {
      ...mesh.uniforms,
      ...rockUniforms(mesh),
      ...tileMapUniforms(patch, scene.manifest),
      hasNormalMap: Boolean(normalMap),
      normalMap,
      skyline: camera.isFlat && mode === "slope" ? this.#skylineOf(mesh) : undefined,
      tile: [bounds.min[0], bounds.min[2], bounds.max[0], bounds.max[2]],
      level,
    };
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

// The light map: for each place, the shares of the sun and of the sky that other ground leaves it.
//
// The ground is drawn from above into a map of heights, in which each texel then finds its horizon.
// That gives soft shadows of any length, and needs no redrawing when the camera moves. An arch would
// be a wall in it, so rock that stands over ground is left to the shadow maps.

import { isRock } from "../shaders/rock.js";
import { clamp } from "../vector.js";
import { SUN_GLSL, SUN_STEP } from "./daylight.js";
import { CUT, MESH_VARYINGS, MESH_VERTEX, SCREEN_VERTEX, cutBy } from "./glsl.js";
import { Program } from "./program.js";
import { deleteTarget, newTarget } from "./texture.js";

/** @import { Manifest } from "../manifest.js" */
/** @import { Patch } from "../tiles.js" */
/** @import { Bounds } from "../vector.js" */
/** @import { Target } from "./texture.js" */

const FEWEST_TEXELS = 128;
const MOST_TEXELS = 1024;
/** Rock that has no more of its own than this stands for the ground. */
const GROUND_LIKE = 0.1;

const HEIGHTS = `${CUT}${MESH_VARYINGS}
uniform float mostOwn;
void main() {
  if (isCut(sight) || (mostOwn < 1.0 && (paint.a > mostOwn || facing.y <= 0.0))) discard;
}`;

const HORIZONS = `${SUN_GLSL}
const ivec2 SUN_STEP = ivec2(${SUN_STEP});
const ivec2 AROUND[4] = ivec2[](ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1));
uniform sampler2D depths;
uniform float texelsDeep;
out vec4 result;

float heightAt(ivec2 texel) {
  ivec2 inside = clamp(texel, ivec2(0), textureSize(depths, 0) - 1);
  return texel == inside ? (1.0 - texelFetch(depths, inside, 0).r) * texelsDeep : 0.0;
}

float riseTo(ivec2 here, float height, ivec2 offset) {
  return (heightAt(here + offset) - height) / length(vec2(offset));
}

void main() {
  ivec2 here = ivec2(gl_FragCoord.xy);
  float height = heightAt(here);
  if (height == 0.0) {
    result = vec4(1);
    return;
  }
  float sunRise = SUN.y / length(SUN.xz), horizon = 0.0;
  float reach = (texelsDeep - height) / sunRise / length(vec2(SUN_STEP));
  for (int steps = 1; float(steps) < reach; steps += 1 + steps / 6) {
    horizon = max(horizon, riseTo(here, height, steps * SUN_STEP));
  }
  float hidden = 0.0;
  for (int way = 0; way < 8; way++) {
    ivec2 step = AROUND[way & 3] * (way < 4 ? 1 : -1);
    float rise = 0.0;
    for (int steps = 2; steps < 64; steps *= 4) rise = max(rise, riseTo(here, height, steps * step));
    hidden += rise * inversesqrt(1.0 + rise * rise) / 8.0;
  }
  result = vec4(0.5 + 7.0 * (sunRise - horizon), 1.0 - 1.15 * hidden, 0, 1);
}`;

export class LightMap {
  /** @type {{ depths: Target, light: Target } | undefined} */
  #targets;
  /** @type {number[]} */
  #area = [];
  /** The lowest and the highest that the map of heights can hold. */
  #range = [0, 1];
  /** The meshes that it was made from. */
  #madeFrom = "";
  /** @type {Patch | undefined} */
  #draft;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.heights = new Program(gl, MESH_VERTEX, HEIGHTS);
    this.horizons = new Program(gl, SCREEN_VERTEX, HORIZONS);
  }

  get uniforms() {
    const hasLightMap = this.#madeFrom !== "";
    const lightArea = hasLightMap ? this.#area : [0, 0, 1, 1];
    return {
      hasLightMap,
      lightArea,
      lightMap: this.#targets?.light.texture,
      groundDepths: this.#targets?.depths.texture,
      groundRange: this.#range,
    };
  }

  forget() {
    this.#madeFrom = "";
  }

  /**
   * Follows the ground. For a new draft only its rectangle is redrawn, so that dragging is quick.
   * @param {Manifest} manifest
   * @param {Patch[]} patches
   * @param {Patch | undefined} draft
   */
  update(manifest, patches, draft) {
    const { gl } = this;
    const madeFrom = String(patches.map(({ mesh }) => mesh.id).sort());
    const isSameGround = madeFrom === this.#madeFrom;
    if (isSameGround && draft?.mesh === this.#draft?.mesh) return;
    const { min, max } = manifest.bounds;
    const width = Math.max(max[0] - min[0], max[2] - min[2]);
    this.#area = [min[0], min[2], min[0] + width, min[2] + width];
    const samples = Math.max(...(manifest.resolution ?? [FEWEST_TEXELS]));
    const targets = this.#fit(clamp(samples - 1, FEWEST_TEXELS, MOST_TEXELS));
    const { side } = targets.light;

    const boxes = [manifest.bounds, ...(draft ? [draft.bounds] : [])];
    const low = Math.min(...boxes.map((box) => box.min[1])) - 1;
    const high = Math.max(...boxes.map((box) => box.max[1])) + 1;
    this.#range = [low, high];
    gl.viewport(0, 0, side, side);
    gl.bindFramebuffer(gl.FRAMEBUFFER, targets.depths.framebuffer);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.#drawHeights(patches, draft, this.#range);

    if (isSameGround)
      this.#confine(
        [draft, this.#draft].flatMap((it) => it?.bounds ?? []),
        side,
      );
    gl.bindFramebuffer(gl.FRAMEBUFFER, targets.light.framebuffer);
    this.horizons.use({
      depths: targets.depths.texture,
      texelsDeep: ((high - low) * side) / width,
    });
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.disable(gl.SCISSOR_TEST);
    this.#madeFrom = madeFrom;
    this.#draft = draft;
  }

  /** @type {(patches: Patch[], draft: Patch | undefined, range: number[]) => void} */
  #drawHeights(patches, draft, [low, high]) {
    const [west, north, east] = this.#area;
    const scale = 2 / (east - west);
    const camera = [
      [scale, 0, 0, -1 - scale * west],
      [0, 0, scale, -1 - scale * north],
      [0, -2 / (high - low), 0, (high + low) / (high - low)],
      [0, 0, 0, 1],
    ];
    this.heights.use({ camera: camera.flat(), eye: [0, 0, 0] });
    /** @type {(patch: Patch, mostOwn: number) => void} */
    const draw = (patch, mostOwn) => {
      const cut = cutBy(patch === draft ? undefined : draft);
      this.heights.set({ ...patch.mesh.uniforms, cut, mostOwn });
      patch.mesh.draw(patch.step);
    };
    const rock = patches.filter(({ mesh }) => isRock(mesh));
    for (const patch of rock) draw(patch, 1);
    this.gl.depthFunc(rock.length > 0 ? this.gl.ALWAYS : this.gl.LEQUAL);
    for (const patch of rock) draw(patch, GROUND_LIKE);
    for (const patch of draft ? [...patches, draft] : patches) {
      if (!isRock(patch.mesh)) draw(patch, 1);
    }
    this.gl.depthFunc(this.gl.LEQUAL);
  }

  /** @type {(boxes: Bounds[], side: number) => void} */
  #confine(boxes, side) {
    const [west, north, east] = this.#area;
    const scale = side / (east - west);
    const left = Math.floor(scale * (Math.min(...boxes.map(({ min }) => min[0])) - west));
    const top = Math.floor(scale * (Math.min(...boxes.map(({ min }) => min[2])) - north));
    const right = Math.ceil(scale * (Math.max(...boxes.map(({ max }) => max[0])) - west));
    const bottom = Math.ceil(scale * (Math.max(...boxes.map(({ max }) => max[2])) - north));
    this.gl.enable(this.gl.SCISSOR_TEST);
    this.gl.scissor(left, top, right - left, bottom - top);
  }

  /** @param {number} side */
  #fit(side) {
    const { gl } = this;
    if (this.#targets?.light.side === side) return this.#targets;
    for (const target of Object.values(this.#targets ?? {})) deleteTarget(gl, target);
    this.#targets = { depths: newTarget(gl, side, "depth"), light: newTarget(gl, side, "color") };
    return this.#targets;
  }
}

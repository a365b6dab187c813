// The shadows of models, roads and rock: a fine map around what the camera looks at, and a wider one.

import { add, clamp, cross, dot, length, normalize, scale, subtract } from "../vector.js";
import { Change } from "../change.js";
import { isRock } from "../shaders/rock.js";
import { SUN } from "./daylight.js";
import { CUT, MESH_VERTEX, cutBy } from "./glsl.js";
import { Program } from "./program.js";
import { deleteTarget, newTarget } from "./texture.js";

/** @import { Lens } from "../batches.js" */
/** @import { Camera } from "../camera.js" */
/** @import { Mesh } from "../mesh.js" */
/** @import { Instances } from "../placements.js" */
/** @import { Scene } from "../terrain.js" */
/** @import { Vector } from "../vector.js" */
/** @import { ModelPass } from "./models.js" */
/** @import { Uniforms } from "./program.js" */
/** @typedef {{ instances: Instances[], roads: Mesh[], rock: Mesh[] }} Casters */
/** @typedef {{ camera: Camera, subject: Vector }} Gaze */

/** A map has more texels a side than the view has pixels across, within these. */
const FEWEST_TEXELS = 512;
const MOST_TEXELS = 2048;
/** Half the fine map's width in metres, at eye height. */
const LEAST_RADIUS = 48;
/** The wide map's radius over the fine one's. */
const WIDENING = 7;
/** A map moves by such a share of its radius at a time. */
const SNAP = 1 / 8;
/** How far it reaches towards the sun and away, in radii. */
const REACH = 4;
/** A shadow needs less detail than what casts it. */
const DETAIL = 0.5;

const CASTER = `${CUT}
uniform vec3 eye;
in vec3 sight;
void main() {
  if (isCut(eye + sight)) discard;
}`;

const ACROSS = normalize(cross([0, 1, 0], SUN));
const UP = cross(SUN, ACROSS);

export class Shadows {
  #maps;
  #used = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ModelPass} models
   */
  constructor(gl, models) {
    this.gl = gl;
    this.models = models;
    this.meshes = new Program(gl, MESH_VERTEX, CASTER);
    this.#maps = newMaps(gl, FEWEST_TEXELS);
  }

  get uniforms() {
    const [near, far] = this.#maps;
    return {
      shadowMaps: this.#used,
      shadowTexels: [near.texel, far.texel],
      nearShadows: near.target.texture,
      nearShadowCamera: near.camera,
      farShadows: far.target.texture,
      farShadowCamera: far.camera,
    };
  }

  forget() {
    this.#used = 0;
  }

  /** @type {(gaze: Gaze, scene: Scene, shared: Uniforms) => void} */
  update(gaze, { instances, roads, patches }, shared) {
    const rock = patches.map(({ mesh }) => mesh).filter(isRock);
    if (instances.length + roads.length + rock.length === 0) return this.forget();
    const casters = { instances, roads, rock };
    const { gl } = this;
    const side = this.#fitCanvas();
    const distance = length(subtract(gaze.subject, gaze.camera.eye()));
    const halfOctaves = Math.max(Math.ceil(2 * Math.log2(distance / LEAST_RADIUS)), 0);
    const nearRadius = LEAST_RADIUS * Math.SQRT2 ** halfOctaves;
    this.#used = nearRadius < gaze.camera.span ? this.#maps.length : 1;
    const inputs = inputsOf(casters);
    for (const map of this.#maps.slice(0, this.#used)) {
      const radius = map.widening * nearRadius;
      const rows = fit(gaze, radius);
      map.camera = rows.flat();
      map.texel = (2 * radius) / side;
      if (!map.change.to([...map.camera, ...shared.cut, ...inputs])) continue;
      gl.bindFramebuffer(gl.FRAMEBUFFER, map.target.framebuffer);
      gl.viewport(0, 0, side, side);
      const sun = { rows, eye: gaze.subject, pixelsAt: () => DETAIL / map.texel };
      this.#draw(casters, sun, { ...shared, camera: map.camera });
    }
  }

  /** @returns {number} The texels along a side of the maps. */
  #fitCanvas() {
    const { gl } = this;
    const pixels = Math.max(gl.canvas.width, gl.canvas.height);
    const side = clamp(2 ** Math.ceil(Math.log2(1.25 * pixels)), FEWEST_TEXELS, MOST_TEXELS);
    if (side === this.#maps[0].target.side) return side;
    for (const { target } of this.#maps) deleteTarget(gl, target);
    this.#maps = newMaps(gl, side);
    return side;
  }

  /** @type {(casters: Casters, sun: Lens, uniforms: Uniforms) => void} */
  #draw({ instances, roads, rock }, sun, uniforms) {
    const { gl } = this;
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1.5, 4);
    this.models.drawShadows(instances, sun, uniforms);
    if (roads.length + rock.length > 0) this.meshes.use(uniforms);
    for (const mesh of [...roads, ...rock]) {
      this.meshes.set({ ...mesh.uniforms, cut: isRock(mesh) ? uniforms.cut : cutBy(undefined) });
      mesh.draw();
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} side
 */
function newMaps(gl, side) {
  return [1, WIDENING].map((widening) => ({
    widening,
    target: newTarget(gl, side, "shadow"),
    change: new Change(),
    camera: Array(16).fill(0),
    texel: 0,
  }));
}

/** @type {(gaze: Gaze, radius: number) => Vector[]} The matrix from the world to a map. */
function fit({ camera, subject }, radius) {
  const center = camera.walker ? add(subject, camera.axes()[2], -0.6 * radius) : subject;
  /** @type {(axis: Vector, reach: number) => Vector} */
  const row = (axis, reach) => {
    const snapped = Math.round(dot(axis, center) / (SNAP * radius)) * SNAP * radius;
    return scale([...axis, -snapped], 1 / (reach * radius));
  };
  return [row(ACROSS, 1), row(UP, 1), row(scale(SUN, -1), REACH), [0, 0, 0, 1]];
}

/** @type {(casters: Casters) => unknown[]} All that their shadows depend on. */
function inputsOf({ instances, roads, rock }) {
  const variations = new Set(instances.map(({ variation }) => variation));
  const parts = [...variations].flatMap(({ levels }) => levels.flatMap((it) => it?.parts ?? []));
  /** @type {unknown[]} */
  const inputs = [...roads, ...rock, ...parts.flatMap(({ mesh, maps }) => [mesh, maps.color])];
  for (const { group, variation } of instances) inputs.push(group, group.level, variation.lods);
  return inputs;
}

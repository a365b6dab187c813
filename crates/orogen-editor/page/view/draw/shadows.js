// The shadows of scatter and roads, in a map around what the camera looks at.

import { add, cross, dot, length, normalize, scale, subtract } from "../vector.js";
import { DEPTH_FRAGMENT, MESH_VERTEX, SUN } from "./glsl.js";
import { Program } from "./program.js";
import { newTarget } from "./texture.js";

/** @import { Camera } from "../camera.js" */
/** @import { Mesh } from "../mesh.js" */
/** @import { Stand } from "../stands.js" */
/** @import { Vector } from "../vector.js" */
/** @import { ScatterPass } from "./scatter.js" */
/** @import { Target } from "./texture.js" */

const SIDE = 2048;
/** Half the map's width in metres, at eye height. */
const LEAST_RADIUS = 90;
/** The map moves by such a share of its radius at a time. */
const SNAP = 1 / 8;
/** How far it reaches towards the sun and away, in radii. */
const REACH = 4;

const ACROSS = normalize(cross([0, 1, 0], SUN));
const UP = cross(SUN, ACROSS);

export class ShadowMap {
  /** @type {Target} */
  #target;
  #madeFrom = "";
  /** @type {number[]} */
  #camera = Array(16).fill(0);

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ScatterPass} scatter
   */
  constructor(gl, scatter) {
    this.gl = gl;
    this.scatter = scatter;
    this.meshes = new Program(gl, MESH_VERTEX, DEPTH_FRAGMENT);
    this.#target = newTarget(gl, SIDE, "shadow");
  }

  get uniforms() {
    const hasShadowMap = this.#madeFrom !== "";
    return { hasShadowMap, shadowCamera: this.#camera, shadowMap: this.#target.texture };
  }

  forget() {
    this.#madeFrom = "";
  }

  /**
   * @param {{ camera: Camera, subject: Vector }} view
   * @param {{ stands: Stand[], roads: Mesh[] }} casters
   * @param {import("./program.js").Uniforms} shared
   */
  update(view, { stands, roads }, shared) {
    if (stands.length + roads.length === 0) return this.forget();
    const { gl } = this;
    const { rows, radius } = fit(view);
    const ids = [...stands, ...roads].map(({ id }) => id).sort();
    const madeFrom = String([rows, ids, shared.cut]);
    if (madeFrom === this.#madeFrom) return;
    this.#madeFrom = madeFrom;
    this.#camera = rows.flat();

    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#target.framebuffer);
    gl.viewport(0, 0, SIDE, SIDE);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(2.5, 4);
    const uniforms = { ...shared, camera: this.#camera };
    this.scatter.drawShadows(stands, { rows, pixels: SIDE / 2 / radius }, uniforms);
    this.meshes.use(uniforms);
    for (const mesh of roads) {
      this.meshes.set({ placement: mesh.placement });
      mesh.draw();
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}

/** @param {{ camera: Camera, subject: Vector }} view */
function fit({ camera, subject }) {
  const distance = length(subtract(subject, camera.eye()));
  const halfOctaves = Math.max(Math.ceil(2 * Math.log2(distance / LEAST_RADIUS)), 0);
  const radius = LEAST_RADIUS * Math.SQRT2 ** halfOctaves;
  const center = camera.walker ? add(subject, camera.axes()[2], -0.6 * radius) : subject;
  /** @type {(axis: Vector, reach: number) => Vector} */
  const row = (axis, reach) => {
    const snapped = Math.round(dot(axis, center) / (SNAP * radius)) * SNAP * radius;
    return scale([...axis, -snapped], 1 / (reach * radius));
  };
  return { rows: [row(ACROSS, 1), row(UP, 1), row(scale(SUN, -1), REACH), [0, 0, 0, 1]], radius };
}

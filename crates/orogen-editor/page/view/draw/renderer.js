// Draws a frame, pass by pass.

import { paletteOf } from "../splats.js";
import { distanceTo, sightTest } from "../vector.js";
import { BlockPass } from "./block.js";
import { cutBy } from "./glsl.js";
import { grainTextures } from "./grain.js";
import { GroundPass } from "./ground.js";
import { LightMap } from "./light.js";
import { MarkPass } from "./marks.js";
import { ScatterPass } from "./scatter.js";
import { ShadowMap } from "./shadows.js";
import { SkyPass } from "./sky.js";
import { greyTexture } from "./texture.js";
import { WirePass } from "./wires.js";
import { WorksPass } from "./works.js";

/** @import { Camera } from "../camera.js" */
/** @import { Mode } from "../legend.js" */
/** @import { Scene, Shown } from "../terrain.js" */
/** @import { Patch } from "../tiles.js" */
/** @import { Vector } from "../vector.js" */
/** @import { Uniforms } from "./program.js" */
/**
 * @typedef {object} Weights A byte for each sample of a rectangle, row by row towards +Z.
 * @property {number} columns
 * @property {number} rows
 * @property {number[]} min
 * @property {number[]} max
 * @property {Uint8Array} values
 */
/**
 * @typedef {object} Frame
 * @property {Scene} scene
 * @property {Camera} camera
 * @property {Vector} subject What the camera looks at.
 * @property {boolean} isIsland
 * @property {Patch} [draft]
 * @property {Mode} mode
 * @property {Shown} shown
 */

/** The metres of air that leave a third of the light, unless the terrain is far larger. */
const VISIBILITY = 26_000;
/** Below all ground. */
const NO_SEA = -1e30;

export class Renderer {
  /** @type {{ texture: WebGLTexture, area: number[] } | undefined} */
  #weights;
  /** @type {{ inputs: unknown[], triangles: number } | undefined} What the canvas shows. */
  #last;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.grain = grainTextures(gl);
    this.ground = new GroundPass(gl);
    this.wires = new WirePass(gl);
    this.block = new BlockPass(gl);
    this.works = new WorksPass(gl);
    this.scatter = new ScatterPass(gl);
    this.sky = new SkyPass(gl);
    this.marks = new MarkPass(gl);
    this.light = new LightMap(gl);
    this.shadows = new ShadowMap(gl, this.scatter);
  }

  get hasWeights() {
    return this.#weights !== undefined;
  }

  /** @param {Weights | undefined} weights */
  setWeights(weights) {
    this.gl.deleteTexture(this.#weights?.texture ?? null);
    this.#weights = weights && {
      texture: greyTexture(this.gl, weights),
      area: [...weights.min, ...weights.max],
    };
  }

  /** Leaves the canvas empty, and forgets the light of the last terrain. */
  clear() {
    this.light.forget();
    this.#last = undefined;
    this.#begin();
  }

  /**
   * Draws, unless the picture would be the same.
   * @type {(frame: Frame) => number} The triangles of ground in it.
   */
  draw(frame) {
    const { width, height } = this.gl.canvas;
    const inputs = [width, height, this.#weights, ...inputsOf(frame)];
    let last = this.#last;
    if (last?.inputs.length !== inputs.length || last.inputs.some((it, at) => it !== inputs[at])) {
      last = { inputs, triangles: this.#drawPasses(frame) };
    }
    this.#last = last;
    return last.triangles;
  }

  /** @type {(frame: Frame) => number} */
  #drawPasses(frame) {
    const { scene, camera, draft, mode, shown } = frame;
    const isLand = mode === "shaded" || mode === "tiles";
    // Trees would hide the weights that they stand on.
    const stands = isLand && !this.hasWeights ? scene.stands : [];
    const roads = isLand ? scene.roads : [];
    const common = this.#uniforms(frame);
    this.gl.enable(this.gl.DEPTH_TEST);
    this.gl.depthFunc(this.gl.LEQUAL);
    if (!isLand || !shown.shadows || camera.isFlat) {
      this.light.forget();
      this.shadows.forget();
    } else {
      if (scene.isComplete) this.light.update(scene.manifest, scene.patches, draft);
      this.shadows.update(frame, { stands, roads }, common);
    }
    const shared = { ...common, ...this.light.uniforms, ...this.shadows.uniforms };

    this.#begin();
    const isInSight = sightTest(camera.rows());
    const patches = scene.patches.filter(({ mesh }) => isInSight(mesh.surface.bounds));
    this.scatter.draw(stands, camera, shared);
    this.#drawGround(patches, frame, shared);
    if (draft) this.#drawGround([draft], frame, { ...shared, cut: cutBy(undefined) });
    this.works.drawRoads(roads, shared);
    this.sky.draw(camera, shared);
    if (isLand) this.works.drawWaters(scene.waters, shared);
    this.marks.draw(scene.manifest, shown, shared);
    return patches.reduce((sum, { mesh, step }) => sum + mesh.triangles(step), 0);
  }

  #begin() {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** @type {(patches: Patch[], frame: Frame, shared: Uniforms) => void} */
  #drawGround(patches, { scene, mode }, shared) {
    if (patches.length === 0) return;
    if (mode === "wireframe") return this.wires.draw(patches, shared);
    this.ground.draw(patches, mode, shared);
    const { kind, bounds } = scene.manifest;
    if (kind === "grid" && !shared.isOpenSea) this.block.draw(patches, bounds, shared);
  }

  /** @type {(frame: Frame) => Uniforms} */
  #uniforms({ scene, camera, draft, mode, isIsland }) {
    const { manifest, seaLevel } = scene;
    const eye = camera.eye();
    const density = camera.isFlat ? 0 : 1 / Math.max(VISIBILITY, 2 * camera.span);
    const hasSea = seaLevel !== undefined && (mode === "shaded" || mode === "tiles");
    return {
      ...this.grain,
      camera: camera.rows().flat(),
      eye,
      isFlat: camera.isFlat,
      haze: [0.9 * distanceTo(manifest.bounds, eye), density, manifest.bounds.min[1]],
      seaLevel: hasSea ? seaLevel : NO_SEA,
      isOpenSea: hasSea && isIsland,
      cut: cutBy(draft),
      palette: paletteOf(manifest),
      hasWeights: this.hasWeights,
      weights: this.#weights?.texture,
      weightArea: this.#weights?.area ?? [0, 0, 1, 1],
    };
  }
}

/** @type {(frame: Frame) => unknown[]} All that a picture depends on, to compare by identity. */
function inputsOf({ scene, camera, draft, mode, shown }) {
  return [
    ...[mode, ...Object.values(shown), ...camera.rows().flat()],
    ...[draft?.mesh, scene.manifest, scene.isComplete],
    ...scene.patches.flatMap(({ mesh, step, splats }) => [mesh, step, splats?.texture]),
    ...[...scene.roads, ...scene.waters, ...scene.stands],
  ];
}

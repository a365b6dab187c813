// Draws a frame, pass by pass.

import { materialUniforms } from "../shaders/ground.js";
import { distanceTo, footprint, overlap, sightTest } from "../vector.js";
import { BlockPass } from "./block.js";
import { Change } from "../change.js";
import { CoverPass } from "./cover.js";
import { cutBy } from "./glsl.js";
import { GroundPass } from "./ground.js";
import { LightMap } from "./light.js";
import { MarkPass } from "./marks.js";
import { ModelPass } from "./models.js";
import { NavmeshPass } from "./navmesh.js";
import { RoadPass } from "./roads.js";
import { Shadows } from "./shadows.js";
import { SkyPass } from "./sky.js";
import { SurfaceLayers } from "./surfaces.js";
import { greyTexture } from "./texture.js";
import { WaterPass } from "./water.js";
import { WirePass } from "./wires.js";

/** @import { Camera } from "../camera.js" */
/** @import { Mode } from "../legend.js" */
/** @import { Surface } from "../surface.js" */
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
 * @property {number} time In seconds.
 * @property {Patch} [draft]
 * @property {Mode} mode
 * @property {Shown} shown
 */

/** The metres of air that leave a third of the light, unless the terrain is far larger. */
const VISIBILITY = 26_000;
/** Where a metre takes fewer pixels, water shows no ripples and need not be drawn again. */
const RIPPLE_PIXELS = 0.5;

export class Renderer {
  /** @type {{ texture: WebGLTexture, area: number[] } | undefined} */
  #weights;
  #change = new Change();
  /** @type {{ frame: Frame, shared: Uniforms } | undefined} What the canvas shows, and is in sight. */
  #last;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.surfaces = new SurfaceLayers(gl);
    this.ground = new GroundPass(gl);
    this.wires = new WirePass(gl);
    this.block = new BlockPass(gl);
    this.roads = new RoadPass(gl);
    this.water = new WaterPass(gl);
    this.models = new ModelPass(gl);
    this.cover = new CoverPass(gl);
    this.sky = new SkyPass(gl);
    this.navmesh = new NavmeshPass(gl);
    this.marks = new MarkPass(gl);
    this.light = new LightMap(gl);
    this.shadows = new Shadows(gl, this.models);
  }

  /** Whether the picture would be another at another time. */
  get hasMotion() {
    if (!this.#last) return false;
    const { scene, camera } = this.#last.frame;
    const { eye, pixelsAt } = camera.lens(this.gl.canvas.height);
    return [...scene.waters, ...scene.horizon].some(
      ({ surface }) => pixelsAt(distanceTo(surface.bounds, eye)) > RIPPLE_PIXELS,
    );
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
    this.#change.forget();
    this.#last = undefined;
    this.#begin(0);
  }

  /**
   * Draws, unless the picture would be the same but for the time.
   * @type {(frame: Frame) => number} The triangles of ground in it.
   */
  draw(frame) {
    const { width, height } = this.gl.canvas;
    if (this.#change.to([width, height, this.#weights, ...inputsOf(frame)])) {
      this.#last = this.#prepare(frame);
      this.drawAgain(frame.time);
    }
    const patches = this.#last?.frame.scene.patches ?? [];
    return patches.reduce((sum, { mesh, step }) => sum + mesh.triangles(step), 0);
  }

  /** @param {number} time The last frame is drawn at so many seconds. */
  drawAgain(time) {
    if (!this.#last) return;
    const { frame, shared } = this.#last;
    const { scene, camera, draft, mode, shown } = frame;
    this.#begin(1);
    this.models.draw(shared);
    this.cover.draw(shared);
    this.roads.draw(scene, shared);
    if (mode === "wireframe") {
      this.wires.draw(scene.patches, shared);
      if (draft) this.wires.draw([draft], { ...shared, cut: cutBy(undefined) });
    } else {
      this.ground.draw(frame, shared);
      this.#drawBlock(frame, shared);
    }
    this.sky.draw(camera, shared);
    this.water.draw(scene, { ...shared, time });
    this.navmesh.draw(scene.navmesh, shared);
    this.marks.draw(scene, shown, shared);
  }

  /**
   * Does all that does not depend on the time, and leaves in the frame only what is to be drawn.
   * @type {(frame: Frame) => { frame: Frame, shared: Uniforms }}
   */
  #prepare(frame) {
    const { gl } = this;
    const { camera, draft, mode, shown } = frame;
    const isLand = mode === "shaded" || mode === "tiles";
    const scene = { ...frame.scene };
    if (!isLand) Object.assign(scene, { roads: [], waters: [], horizon: [] });
    // Trees would hide the weights that they stand on.
    if (!isLand || this.hasWeights) Object.assign(scene, { instances: [], cover: [] });

    if (isLand) this.surfaces.update(scene.surfaces);
    const common = this.#uniforms(frame);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    if (!isLand || !shown.shadows || camera.isFlat) {
      this.light.forget();
      this.shadows.forget();
    } else {
      if (scene.isComplete) this.light.update(scene.manifest, scene.patches, draft);
      this.shadows.update(frame, scene, common);
    }
    this.models.prepare(scene.instances, camera.lens(gl.canvas.height));
    this.cover.prepare(scene.cover, scene.manifest);
    const shared = { ...common, ...this.light.uniforms, ...this.shadows.uniforms };
    return { frame: { ...frame, scene: inSight(scene, frame) }, shared };
  }

  /** @param {number} opacity That of the empty canvas. */
  #begin(opacity) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.enable(gl.DEPTH_TEST);
    gl.clearColor(0, 0, 0, opacity);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** @type {(frame: Frame, shared: Uniforms) => void} */
  #drawBlock({ scene: { manifest, patches }, draft }, shared) {
    if (manifest.kind !== "grid") return;
    if (patches.length > 0) this.block.draw(patches, manifest.bounds, shared);
    if (draft) this.block.draw([draft], manifest.bounds, { ...shared, cut: cutBy(undefined) });
  }

  /** @type {(frame: Frame) => Uniforms} */
  #uniforms({ scene: { manifest, surfaces }, camera, draft }) {
    const eye = camera.eye();
    const density = camera.isFlat ? 0 : 1 / Math.max(VISIBILITY, 2 * camera.span);
    const layers = surfaces.map(({ entry }) => entry);
    return {
      ...this.surfaces.uniforms,
      ...materialUniforms(manifest.materials ?? [], layers),
      camera: camera.rows().flat(),
      eye,
      isFlat: camera.isFlat,
      haze: [0.9 * distanceTo(manifest.bounds, eye), density, manifest.bounds.min[1]],
      cut: cutBy(draft),
      hasWeights: this.hasWeights,
      weights: this.#weights?.texture,
      weightArea: this.#weights?.area ?? [0, 0, 1, 1],
    };
  }
}

/** @type {(scene: Scene, frame: Frame) => Scene} A tile is kept if its draft may be in sight. */
function inSight(scene, { camera, draft }) {
  const isInSight = sightTest(camera.rows());
  /** @param {{ surface: Surface }} mesh */
  const isSeen = ({ surface }) => isInSight(surface.bounds);
  /** @param {Patch} patch */
  const isDrafted = ({ bounds }) => draft && overlap(footprint(bounds), footprint(draft.bounds));
  return {
    ...scene,
    patches: scene.patches.filter((patch) => isSeen(patch.mesh) || isDrafted(patch)),
    roads: scene.roads.filter(isSeen),
    waters: scene.waters.filter(isSeen),
    navmesh: scene.navmesh.filter(isSeen),
  };
}

/** @type {(frame: Frame) => unknown[]} All that a picture depends on, to compare by identity. */
function inputsOf({ scene, camera, draft, mode, shown }) {
  const { manifest, revision, isComplete } = scene;
  return [
    mode,
    ...Object.values(shown),
    ...camera.rows().flat(),
    draft?.mesh,
    manifest,
    revision,
    isComplete,
  ];
}

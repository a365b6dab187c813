// The 3D view of one terrain: all that the rest of the page knows of WebGL and the camera.

import { Camera } from "./camera.js";
import { attachControls } from "./controls.js";
import { fieldPrimitive } from "./field.js";
import { Ground } from "./ground.js";
import { legendOf } from "./legend.js";
import { Mesh } from "./mesh.js";
import { Pacing } from "./pacing.js";
import { Renderer } from "./draw/renderer.js";
import { isPaving } from "./roads.js";
import { SHOWN_AT_FIRST, Terrain } from "./terrain.js";
import { add, clamp, dot, length, normalize, scale, subtract } from "./vector.js";
import { walked } from "./walking.js";

/** @import { CameraState } from "./camera.js" */
/** @import { Field } from "./field.js" */
/** @import { Mode } from "./legend.js" */
/** @import { Instances } from "./placements.js" */
/** @import { Frame, Weights } from "./draw/renderer.js" */
/** @import { Reading } from "./surface.js" */
/** @import { Scene, Shown } from "./terrain.js" */
/** @import { Ray, Vector } from "./vector.js" */

/** So many pixels above a profile still pick it. */
const PROFILE_REACH = 6;
/** A walk starts looking a little down, so that the scale has ground to measure. */
const WALKING_PITCH = 0.05;
/** The pitches that `lookAt` tries. */
const STEEPER = [0.55, 0.8, 1.1, 1.5];
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Sends "frame" after each draw, "loaded" when a manifest is taken in or cleared, and "pick" on a
 * click. A manifest that replaces another is announced once its changed files have come.
 */
export class Viewer extends EventTarget {
  /** Those of the ground in the last frame. */
  triangles = 0;
  #canvas;
  #gl;
  #renderer;
  #pacing;
  #ground = new Ground();
  /** @type {Instances[]} */
  #instances = [];
  /** @type {Terrain | undefined} */
  #terrain;
  /** @type {Camera | undefined} */
  #camera;
  /** @type {Map<string | undefined, CameraState>} By terrain, for when its manifest comes. */
  #savedCameras = new Map();
  /** @type {Mesh | undefined} */
  #draft;
  /** @type {Mode} */
  #mode = "shaded";
  /** @type {Shown} */
  #shown = { ...SHOWN_AT_FIRST };
  #isDue = false;
  #isAnimating = false;
  #refreshes = 0;

  /** @param {HTMLCanvasElement} canvas It throws if the browser has no WebGL2. */
  constructor(canvas) {
    super();
    const gl = canvas.getContext("webgl2");
    if (!gl) throw new Error("This browser has no WebGL2. `orogen preview` draws without it.");
    this.#canvas = canvas;
    this.#gl = gl;
    this.#renderer = new Renderer(gl);
    this.#pacing = new Pacing(gl);
    attachControls(canvas, {
      steer: (move) => this.#steer(move),
      pointAt: (event) => this.#find(event.offsetX, event.offsetY)?.point,
      click: (event) => this.#click(event),
      isWalking: () => this.isWalking,
      fly: () => this.fly(),
      step: (right, ahead, turn) => this.#step(right, ahead, turn),
    });
    new ResizeObserver(() => this.#redraw()).observe(canvas);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => location.reload());
  }

  get manifest() {
    return this.#terrain?.manifest;
  }

  /** Why some or all of the terrain is not drawn. */
  get notice() {
    return this.#terrain?.notice;
  }

  get isBusy() {
    return this.#isDue || this.#refreshes > 0 || (this.#terrain?.files.isBusy ?? false);
  }

  /** The direction of the view in degrees, clockwise from north, which is -Z. */
  get bearing() {
    return this.#camera?.bearing ?? 0;
  }

  get isWalking() {
    return this.#camera?.walker !== undefined;
  }

  /** Those of the walker. */
  get feet() {
    return this.#camera?.walker?.feet;
  }

  get hasWeights() {
    return this.#renderer.hasWeights;
  }

  /** @param {string | undefined} name It is empty until `refresh`. */
  show(name) {
    if (this.#camera) this.#savedCameras.set(this.#terrain?.name, this.#camera.state());
    this.#terrain?.dispose();
    this.#terrain =
      name === undefined ? undefined : new Terrain(this.#gl, name, () => this.#showLoaded());
    this.#camera = undefined;
    this.#ground = new Ground();
    this.triangles = 0;
    this.#renderer.clear();
    this.setDraft(undefined);
    this.setWeights(undefined);
    this.dispatchEvent(new Event("loaded"));
  }

  /** Reads the manifest again, and loads the files that have changed or had failed. */
  async refresh() {
    const terrain = this.#terrain;
    if (!terrain) return;
    this.#refreshes++;
    this.#canvas.ariaBusy = "true";
    try {
      const isFirst = !terrain.manifest;
      if (!(await terrain.readManifest()) || terrain !== this.#terrain) return;
      this.#update();
      if (isFirst) this.dispatchEvent(new Event("loaded"));
      await this.#settle(terrain);
      if (!isFirst && terrain === this.#terrain) this.dispatchEvent(new Event("loaded"));
    } finally {
      this.#refreshes--;
      this.#redraw();
    }
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.#mode = mode;
    this.#redraw();
  }

  /** @param {Partial<Shown>} shown */
  setShown(shown) {
    Object.assign(this.#shown, shown);
    this.#redraw();
  }

  legend() {
    return legendOf(this.#mode, this.manifest, this.#renderer.hasWeights);
  }

  /** @param {Weights | undefined} weights */
  setWeights(weights) {
    this.#renderer.setWeights(weights);
    this.#redraw();
  }

  /** @param {Field | undefined} field Stands for the ground inside its rectangle. */
  setDraft(field) {
    this.#draft?.dispose();
    const hasArea = field !== undefined && field.columns > 1 && field.rows > 1;
    this.#draft = hasArea
      ? new Mesh(this.#gl, fieldPrimitive(field), [field.columns, field.rows])
      : undefined;
    this.#ground.draft = this.#draft?.surface;
    this.#redraw();
  }

  /** @type {(x: number, y: number) => Reading | undefined} In CSS pixels of the canvas. */
  pick(x, y) {
    const found = this.#find(x, y);
    return found && { point: found.point, slope: found.slope, depth: found.depth };
  }

  /** @type {(point: Vector) => Reading | undefined} What is nearest now, over or under it. */
  read(point) {
    return this.#camera?.isFlat ? this.#ground.readProfile(point[0]) : this.#ground.read(point);
  }

  /** @type {(x: number, z: number) => number | undefined} That of the topmost ground. */
  heightAt(x, z) {
    return this.#camera?.isFlat
      ? this.#ground.readProfile(x)?.point[1]
      : this.#ground.heightAt(x, z);
  }

  /** The ground without the draft, which holds still under a pointer that is changing it. */
  builtGround() {
    return Object.assign(new Ground(), this.#ground, { draft: undefined });
  }

  /** @type {(x: number, y: number) => Ray} */
  ray(x, y) {
    const { clientWidth, clientHeight } = this.#canvas;
    const ray = this.#camera?.ray((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight);
    return ray ?? { origin: [0, 0, 0], direction: [0, 0, -1] };
  }

  /** @type {(point: Vector) => { x: number, y: number, isInFront: boolean }} */
  project(point) {
    if (!this.#camera) return { x: 0, y: 0, isInFront: false };
    const [x, y, , w] = this.#camera.rows().map((row) => dot(row, [...point, 1]));
    return {
      x: (this.#canvas.clientWidth * (1 + x / w)) / 2,
      y: (this.#canvas.clientHeight * (1 - y / w)) / 2,
      isInFront: w > 0,
    };
  }

  /** @type {(point: Vector) => number} */
  metresPerPixel(point) {
    if (!this.#camera) return 1;
    const depth = Math.abs(dot(this.#camera.rows()[3], [...point, 1]));
    return (2 * depth) / (this.#camera.focalLength * this.#canvas.clientHeight);
  }

  /** @type {(point: Vector) => boolean} Whether ground stands between it and the eye. */
  isHidden(point) {
    if (!this.#camera || this.#camera.isFlat) return false;
    const origin = this.#camera.eye();
    // A point on the ground may lie a pixel or two under the level of detail that is drawn.
    const sight = subtract(add(point, [0, 3 * this.metresPerPixel(point), 0]), origin);
    const hit = this.#ground.castAtSolid({ origin, direction: normalize(sight) });
    return hit !== undefined && hit.distance < length(sight);
  }

  /**
   * @param {number[]} [at] The x and z to stand at, or else the middle of the view.
   * @param {number} [height] With `at`: the floor under that is stood on, in place of the topmost.
   */
  walk(at, height = Infinity) {
    const { clientWidth, clientHeight } = this.#canvas;
    this.#steer((camera) => {
      if (camera.isFlat) return;
      const middle = this.#find(clientWidth / 2, clientHeight / 2)?.point ?? camera.orbit.target;
      const [x, y, z] = at ? [at[0], height, at[1]] : middle;
      const feet = [x, this.#ground.floorBelow([x, y, z]) ?? this.heightAt(x, z) ?? middle[1], z];
      camera.walker = { feet, yaw: (camera.walker ?? camera.orbit).yaw, pitch: WALKING_PITCH };
      this.#canvas.focus();
    });
  }

  /** Takes off from where the walk has led. */
  fly() {
    this.#steer((camera) => {
      if (!camera.walker) return;
      const { feet, yaw } = camera.walker;
      camera.orbit = { ...camera.orbit, target: feet, yaw };
      camera.walker = undefined;
    });
  }

  /** @param {Vector} point The camera moves so that it can be seen. */
  lookAt(point) {
    this.fly();
    this.#steer((camera) => {
      const { orbit } = camera;
      orbit.target = [...point];
      orbit.distance = Math.min(orbit.distance, camera.span / 2);
      if (camera.isFlat) return;
      for (const pitch of STEEPER) {
        orbit.pitch = Math.max(orbit.pitch, pitch);
        this.#keepOverGround(camera);
        if (!this.isHidden(point)) return;
      }
    });
  }

  reset() {
    this.#savedCameras.delete(this.#terrain?.name);
    this.#camera = undefined;
    this.#update();
    this.#redraw();
  }

  /** @returns {CameraState | undefined} */
  cameraState() {
    return this.#camera?.state() ?? this.#savedCameras.get(this.#terrain?.name);
  }

  /** @param {CameraState} state For the terrain that is shown, even before it has loaded. */
  restoreCamera(state) {
    this.#savedCameras.set(this.#terrain?.name, state);
    this.#steer((camera) => camera.restore(state));
  }

  /** @type {(x: number, y: number) => Reading | undefined} */
  #find(x, y) {
    if (!this.#camera) return undefined;
    const ray = this.ray(x, y);
    if (!this.#camera.isFlat) return this.#ground.cast(ray);
    const top = this.#ground.readProfile(ray.origin[0]);
    const isOnGround = top && this.project(top.point).y < y + PROFILE_REACH;
    return isOnGround ? top : undefined;
  }

  /** @param {MouseEvent} event A coarse level of detail has other slopes, so the finest is read. */
  async #click({ offsetX, offsetY }) {
    const terrain = this.#terrain;
    const ray = this.ray(offsetX, offsetY);
    let found = this.pick(offsetX, offsetY);
    if (terrain && found && !this.#camera?.isFlat) {
      terrain.focus = found.point;
      this.#update();
      await this.#settle(terrain);
      if (terrain !== this.#terrain || terrain.focus !== found.point) return;
      found = this.#ground.cast(ray) ?? found;
    }
    const event = new CustomEvent("pick", { detail: found });
    // A CustomEvent would turn `undefined` into `null`.
    this.dispatchEvent(Object.defineProperty(event, "detail", { value: found }));
  }

  /** @param {Terrain} terrain */
  async #settle(terrain) {
    while (terrain === this.#terrain && terrain.files.isBusy) {
      await terrain.files.idle();
      this.#update();
    }
  }

  /** @type {(right: number, ahead: number, turn: number) => void} */
  #step(right, ahead, turn) {
    this.#steer(({ walker }) => {
      if (!walker) return;
      walker.yaw -= turn;
      const across = [Math.cos(walker.yaw), 0, -Math.sin(walker.yaw)];
      const forward = [across[2], 0, -across[0]];
      const world = { ground: this.#ground, instances: this.#instances };
      walker.feet = walked(world, walker.feet, add(scale(across, right), forward, ahead));
    });
  }

  /** @param {(camera: Camera) => void} move */
  #steer(move) {
    if (!this.#camera) return;
    move(this.#camera);
    this.#keepOverGround(this.#camera);
    this.#redraw();
  }

  /** @param {Camera} camera */
  #keepOverGround(camera) {
    const bounds = this.manifest?.bounds;
    if (!bounds) return;
    camera.keepAbove((eye) => this.#ground.floorAt(bounds, eye));
    const feet = camera.walker?.feet;
    if (!feet) return;
    for (const axis of [0, 2]) feet[axis] = clamp(feet[axis], bounds.min[axis], bounds.max[axis]);
    // The bridge that it stands on may be yet to come.
    if (!this.#terrain?.files.isBusy) feet[1] = this.#ground.footing(feet) ?? feet[1];
  }

  /** Where frames are slow, the files that follow from those that have come are loaded first. */
  #showLoaded() {
    this.#canvas.ariaBusy = "true";
    if (this.#pacing.isResting) this.#update();
    if (!this.#pacing.isResting || !this.#terrain?.files.isBusy) this.#redraw();
  }

  /** Moves the water, for as long as some is near. That makes no "frame" and is not being busy. */
  async #animate() {
    if (this.#isAnimating) return;
    this.#isAnimating = true;
    while (this.#renderer.hasMotion && !REDUCED_MOTION.matches) {
      await new Promise(requestAnimationFrame);
      if (this.isBusy || !this.#renderer.hasMotion || this.#pacing.isResting) continue;
      this.#renderer.drawAgain(performance.now() / 1000);
      this.#pacing.measure();
    }
    this.#isAnimating = false;
  }

  #redraw() {
    this.#canvas.ariaBusy = "true";
    if (!this.#isDue) requestAnimationFrame(() => this.#draw());
    this.#isDue = true;
  }

  #draw() {
    this.#isDue = false;
    const view = this.#update();
    if (view) {
      this.triangles = this.#renderer.draw(this.#frame(view.scene, view.camera));
      this.#pacing.measure();
      this.#animate();
    } else {
      this.#renderer.clear();
    }
    this.#canvas.ariaBusy = String(this.isBusy);
    this.dispatchEvent(new Event("frame"));
  }

  /** @type {(scene: Scene, camera: Camera) => Frame} */
  #frame(scene, camera) {
    const mesh = this.#draft;
    const middle = camera.walker?.feet ?? this.#ground.cast(camera.ray(0, -0.3))?.point;
    return {
      scene,
      camera,
      subject: middle ?? camera.orbit.target,
      time: REDUCED_MOTION.matches ? 0 : performance.now() / 1000,
      draft: mesh && { mesh, bounds: mesh.surface.bounds, level: 0, step: 1 },
      mode: this.#mode,
      shown: this.#shown,
    };
  }

  /** Brings the camera and the ground up to date with the canvas and with what has loaded. */
  #update() {
    const aspect = this.#fitCanvas();
    const terrain = this.#terrain;
    const manifest = terrain?.manifest;
    if (!terrain || !manifest) return undefined;
    const isFlat = manifest.kind === "profile";
    if (this.#camera?.isFlat !== isFlat) {
      this.#camera = new Camera(manifest.bounds, isFlat, aspect);
      const saved = this.#savedCameras.get(terrain.name);
      if (saved) this.#camera.restore(saved);
    }
    const camera = this.#camera;
    camera.aspect = aspect;
    const scene = terrain.scene(manifest, camera, { mode: this.#mode, shown: this.#shown });
    this.#ground.land = scene.patches.flatMap(({ surfaces }) => surfaces ?? []);
    this.#ground.roads = scene.roads.flatMap((it) => (isPaving(it.material) ? it.surface : []));
    this.#ground.masonry = scene.roads.flatMap((it) => (isPaving(it.material) ? [] : it.surface));
    this.#instances = scene.instances;
    this.#ground.waters = scene.waters.map(({ surface }) => surface);
    this.#keepOverGround(camera);
    return { scene, camera };
  }

  /** @returns {number} Its width over its height. */
  #fitCanvas() {
    const canvas = this.#canvas;
    const width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
    const height = Math.max(Math.round(canvas.clientHeight * devicePixelRatio), 1);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    return width / height;
  }
}

// A camera that orbits a target, or walks. For a profile it looks along -Z, without perspective.

import { add, clamp, degrees, dot, length, normalize } from "./vector.js";
import { centerOf, scale, subtract } from "./vector.js";

/** @import { Lens } from "./batches.js" */
/** @import { Bounds, Ray, Vector } from "./vector.js" */
/**
 * @typedef {{ target: Vector, yaw: number, pitch: number, distance: number }} Orbit
 * @typedef {{ feet: Vector, yaw: number, pitch: number }} Walker
 * @typedef {{ isFlat: boolean, orbit: Orbit, walker?: Walker }} CameraState
 */

export const EYE_HEIGHT = 1.7;
/** The view's distance over half its height. */
const FLYING_FOCUS = 2.6;
const WALKING_FOCUS = 1.7;
/** The nearest that is drawn, as a share of the eye's height over the ground. */
const NEAR_SHARE = 0.12;

export class Camera {
  /** @type {Walker | undefined} */
  walker;
  /** The metres by which the orbit's eye is raised to clear the ground. */
  #lift = 0;
  #clearance = Infinity;

  /**
   * Frames a terrain.
   * @param {Bounds} bounds
   * @param {boolean} isFlat
   * @param {number} aspect
   */
  constructor(bounds, isFlat, aspect) {
    const size = subtract(bounds.max, bounds.min);
    this.isFlat = isFlat;
    this.aspect = aspect;
    this.span = length(size);
    const target = centerOf(bounds);
    if (!isFlat) target[1] = bounds.min[1] + 0.15 * size[1] - 0.05 * this.span;
    const fitted = isFlat
      ? Math.max(size[0] / aspect, size[1])
      : this.span * Math.max(1 / aspect, 0.62);
    /** @type {Orbit} */
    this.orbit = {
      target,
      yaw: isFlat ? 0 : 0.45,
      pitch: isFlat ? 0 : 0.55,
      distance: 0.62 * FLYING_FOCUS * fitted,
    };
    if (!isFlat) this.#fitHeight(bounds);
  }

  /** @param {Bounds} bounds A shape whose top would be cut off is seen whole, from further away. */
  #fitHeight({ min, max }) {
    const ends = [min, max];
    const corners = ends.flatMap(([x]) =>
      ends.flatMap(([, y]) => ends.map(([, , z]) => [x, y, z])),
    );
    const heightsInView = () => {
      const [, up, , depth] = this.rows();
      return corners.map((it) => dot(up, [...it, 1]) / dot(depth, [...it, 1]));
    };
    if (Math.max(...heightsInView()) <= 1) return;
    this.orbit.target = centerOf({ min, max });
    while (heightsInView().some((height) => Math.abs(height) > 1)) this.orbit.distance *= 1.05;
  }

  get focalLength() {
    return this.walker ? WALKING_FOCUS : FLYING_FOCUS;
  }

  /** The direction of the view in degrees, clockwise from north, which is -Z. */
  get bearing() {
    const { yaw } = this.walker ?? this.orbit;
    return (360 - (degrees(yaw) % 360)) % 360;
  }

  /** @returns {Vector[]} Unit vectors to the right, up, and back towards the viewer. */
  axes() {
    const { yaw, pitch } = this.walker ?? this.orbit;
    const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    const behind = [Math.sin(yaw), 0, Math.cos(yaw)];
    const up = add([0, Math.cos(pitch), 0], behind, -Math.sin(pitch));
    const back = add([0, Math.sin(pitch), 0], behind, Math.cos(pitch));
    return [right, up, back];
  }

  /** @returns {Vector} */
  eye() {
    if (this.walker) return add(this.walker.feet, [0, EYE_HEIGHT, 0]);
    const { target, distance } = this.orbit;
    return add(add(target, this.axes()[2], distance), [0, this.#lift, 0]);
  }

  /** @returns {Vector[]} The rows of the matrix from the world to clip space. */
  rows() {
    const eye = this.eye();
    const [right, up, back] = this.axes().map((axis) => [...axis, -dot(axis, eye)]);
    const x = scale(right, this.focalLength / this.aspect);
    const y = scale(up, this.focalLength);
    const { distance } = this.orbit;
    if (this.isFlat) return [x, y, [0, 0, (-0.5 * distance) / this.span, 0], [0, 0, 0, distance]];
    const ahead = scale(back, -1);
    const near = NEAR_SHARE * (this.walker ? EYE_HEIGHT : Math.min(this.#clearance, distance / 8));
    return [x, y, subtract(ahead, [0, 0, 0, 2 * near]), ahead];
  }

  /**
   * @param {number} x From -1 on the left to 1.
   * @param {number} y From -1 at the bottom to 1.
   * @returns {Ray}
   */
  ray(x, y) {
    const [right, up, back] = this.axes();
    const aside = scale(add(scale(right, x * this.aspect), up, y), 1 / this.focalLength);
    if (!this.isFlat) return { origin: this.eye(), direction: normalize(subtract(aside, back)) };
    return { origin: add(this.eye(), aside, this.orbit.distance), direction: [0, 0, -1] };
  }

  /** @type {(height: number) => Lens} For a view that is so many pixels high. */
  lens(height) {
    /** @param {number} distance */
    const pixelsAt = (distance) =>
      (height * this.focalLength) /
      2 /
      Math.max(this.isFlat ? this.orbit.distance : distance, 1e-3);
    return { rows: this.rows(), eye: this.eye(), pixelsAt };
  }

  /** @param {(eye: Vector) => number} floorAt */
  keepAbove(floorAt) {
    if (this.isFlat || this.walker) return;
    this.#lift = 0;
    const eye = this.eye();
    const least = Math.min(EYE_HEIGHT, this.span / 100);
    const clearance = eye[1] - floorAt(eye);
    this.#lift = Math.max(least - clearance, 0);
    this.#clearance = clearance + this.#lift;
  }

  /** @type {(right: number, down: number) => void} By shares of the view's height, as is `pan`. */
  turn(right, down) {
    if (this.isFlat) return this.pan(right, down);
    if (this.walker) {
      this.walker.yaw -= 2 * right;
      this.walker.pitch = clamp(this.walker.pitch + 2 * down, -1.4, 1.4);
      return;
    }
    this.orbit.yaw -= 4 * right;
    this.orbit.pitch = clamp(this.orbit.pitch + 3 * down, -0.3, Math.PI / 2);
  }

  /** @type {(right: number, down: number) => void} */
  pan(right, down) {
    if (this.walker) return this.turn(right, down);
    const [across, up] = this.axes();
    const ahead = this.isFlat ? up : [across[2], 0, -across[0]];
    const metres = (2 * this.orbit.distance) / FLYING_FOCUS;
    const move = add(scale(across, -right), ahead, down);
    this.orbit.target = add(this.orbit.target, move, metres);
  }

  /** @type {(factor: number, towards?: Vector) => void} */
  zoom(factor, towards = this.orbit.target) {
    if (this.walker) return;
    const { orbit } = this;
    // Backing away from a point beside the eye would use up the distance, and hardly move.
    const isBeside = length(subtract(towards, this.eye())) < orbit.distance / 2;
    if (factor > 1 && isBeside && !this.isFlat) towards = orbit.target;
    const distance = clamp(orbit.distance * factor, Math.min(this.span / 5000, 2), this.span * 8);
    orbit.target = add(towards, subtract(orbit.target, towards), distance / orbit.distance);
    orbit.distance = distance;
  }

  /** @returns {CameraState} */
  state() {
    return structuredClone({ isFlat: this.isFlat, orbit: this.orbit, walker: this.walker });
  }

  /** @param {CameraState} state Ignored unless it is sound, and of this kind of terrain. */
  restore(state) {
    if (state?.isFlat !== this.isFlat || !isPose(state.orbit, state.orbit?.target)) return;
    if (!(state.orbit.distance > 0)) return;
    const { orbit, walker } = structuredClone(state);
    this.orbit = orbit;
    this.walker = isPose(walker, walker?.feet) ? walker : undefined;
  }
}

/** @type {(angles: Orbit | Walker | undefined, place: unknown) => boolean} */
function isPose(angles, place) {
  if (!Array.isArray(place) || place.length !== 3) return false;
  return [angles?.yaw, angles?.pitch, ...place].every(Number.isFinite);
}

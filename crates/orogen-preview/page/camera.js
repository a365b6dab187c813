// A camera that orbits a target. For a profile it looks straight along -Z, without perspective.

import { add, clamp, corners, distanceTo, dot } from "./vector.js";

/** @import { Bounds, Vector } from "./vector.js" */

/** The view's distance over half its height. */
const FOCAL_LENGTH = 2.6;

export class Camera {
  /**
   * Frames a terrain.
   * @param {Bounds} bounds
   * @param {boolean} isFlat
   * @param {number} aspect
   */
  constructor({ min, max }, isFlat, aspect) {
    const size = add(max, min, -1);
    this.isFlat = isFlat;
    this.span = Math.hypot(...size);
    this.target = min.map((low, axis) => low + size[axis] * (axis === 1 && !isFlat ? 0.15 : 0.5));
    this.yaw = isFlat ? 0 : 0.45;
    this.pitch = isFlat ? 0 : 0.55;
    const fitted = isFlat
      ? Math.max(size[0] / aspect, size[1])
      : this.span * Math.max(1 / aspect, 0.62);
    this.distance = 0.58 * FOCAL_LENGTH * fitted;
  }

  /** @returns {Vector[]} Unit vectors to the right, up, and back towards the viewer. */
  axes() {
    const [sy, cy, sp, cp] = [this.yaw, this.pitch].flatMap((angle) => [
      Math.sin(angle),
      Math.cos(angle),
    ]);
    return [
      [cy, 0, -sy],
      [-sy * sp, cp, -cy * sp],
      [sy * cp, sp, cy * cp],
    ];
  }

  /** @returns {Vector} */
  eye() {
    return add(this.target, this.axes()[2], this.distance);
  }

  /**
   * @param {number} aspect
   * @returns {Vector[]} The rows of the matrix from the world to clip space.
   */
  rows(aspect) {
    const eye = this.eye();
    const [right, up, back] = this.axes().map((axis) => [...axis, -dot(axis, eye)]);
    /** @type {(row: Vector, factor: number, offset?: number) => Vector} */
    const scaled = (row, factor, offset = 0) => add([0, 0, 0, offset], row, factor);
    const across = [scaled(right, FOCAL_LENGTH / aspect), scaled(up, FOCAL_LENGTH)];
    if (this.isFlat)
      return [...across, [0, 0, (-0.5 * this.distance) / this.span, 0], [0, 0, 0, this.distance]];
    return [...across, scaled(back, -1, -0.01 * this.distance), scaled(back, -1)];
  }

  /**
   * How much of the view's height one metre takes at the nearest point of a box; 0 if it is out of sight.
   * @param {Bounds} bounds
   * @param {number} aspect
   * @returns {number}
   */
  scaleAt(bounds, aspect) {
    const rows = this.rows(aspect);
    const clipped = corners(bounds).map((corner) => rows.map((row) => dot(row, [...corner, 1])));
    const isBeyond = [0, 1].some((axis) =>
      [-1, 1].some((side) => clipped.every((at) => side * at[axis] > at[3])),
    );
    return isBeyond ? 0 : FOCAL_LENGTH / 2 / Math.max(distanceTo(bounds, this.eye()), 1e-3);
  }

  /** @type {(right: number, down: number) => void} By shares of the view's height, as is `pan`. */
  orbit(right, down) {
    if (this.isFlat) return this.pan(right, down);
    this.yaw -= 4 * right;
    this.pitch = clamp(this.pitch + 3 * down, -0.3, Math.PI / 2);
  }

  /** @type {(right: number, down: number) => void} */
  pan(right, down) {
    const [across, up] = this.axes();
    const ahead = this.isFlat ? up : [across[2], 0, -across[0]];
    const metres = (2 * this.distance) / FOCAL_LENGTH;
    this.target = add(add(this.target, across, -right * metres), ahead, down * metres);
  }

  /** @type {(factor: number, towards?: Vector) => void} */
  zoom(factor, towards = this.target) {
    const distance = clamp(this.distance * factor, this.span / 5000, this.span * 8);
    this.target = add(towards, add(this.target, towards, -1), distance / this.distance);
    this.distance = distance;
  }
}

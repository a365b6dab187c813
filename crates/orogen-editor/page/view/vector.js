// Arithmetic on short arrays of numbers.

/** @typedef {number[]} Vector */
/** @typedef {{ min: Vector, max: Vector }} Bounds */
/** @typedef {{ min: Vector, max: Vector }} Rectangle Its corners are [x, z]. */
/** @typedef {{ origin: Vector, direction: Vector }} Ray */

/** @type {(a: Vector, b: Vector, scale?: number) => Vector} */
export const add = (a, b, scale = 1) => a.map((value, axis) => value + scale * b[axis]);

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Vector, factor: number) => Vector} */
export const scale = (a, factor) => a.map((value) => value * factor);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Vector) => number} */
export const length = (a) => Math.hypot(...a);

/** @type {(a: Vector) => Vector} */
export const normalize = (a) => scale(a, 1 / (length(a) || 1));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(radians: number) => number} */
export const degrees = (radians) => (radians * 180) / Math.PI;

/** @type {(bounds: Bounds) => Vector} */
export const centerOf = ({ min, max }) => scale(add(min, max), 0.5);

/** @type {(bounds: Bounds, point: Vector) => number} */
export function distanceTo({ min, max }, point) {
  return length(point.map((value, axis) => value - clamp(value, min[axis], max[axis])));
}

/** @type {(bounds: Bounds) => Rectangle} */
export const footprint = ({ min, max }) => ({ min: [min[0], min[2]], max: [max[0], max[2]] });

/** @type {(rectangle: Rectangle, x: number, z: number) => boolean} */
export function covers({ min, max }, x, z) {
  return x >= min[0] && x <= max[0] && z >= min[1] && z <= max[1];
}

/**
 * Whether a box reaches into the left, right, top and bottom sides of a view.
 * @param {Vector[]} rows The matrix from the world to clip space.
 * @returns {(bounds: Bounds) => boolean}
 */
export function sightTest([x, y, , w]) {
  const planes = [add(w, x), subtract(w, x), add(w, y), subtract(w, y)];
  return ({ min, max }) =>
    planes.every((plane) => {
      const farthestIn = min.map((low, axis) => (plane[axis] > 0 ? max[axis] : low));
      return dot(farthestIn, plane) + plane[3] >= 0;
    });
}

/**
 * The distances at which a ray enters and leaves a box.
 * @param {Ray} ray
 * @param {Bounds} bounds
 * @returns {{ enter: number, leave: number } | undefined}
 */
export function passage({ origin, direction }, { min, max }) {
  const margin = 1e-3;
  let enter = 0;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const low = (min[axis] - margin - origin[axis]) / direction[axis];
    const high = (max[axis] + margin - origin[axis]) / direction[axis];
    enter = Math.max(enter, Math.min(low, high));
    leave = Math.min(leave, Math.max(low, high));
  }
  return enter <= leave && leave < Infinity ? { enter, leave } : undefined;
}

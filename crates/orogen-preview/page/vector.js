// Arithmetic on short arrays of numbers.

/** @typedef {number[]} Vector */
/** @typedef {{ min: Vector, max: Vector }} Bounds */

/** @type {(a: Vector, b: Vector, scale?: number) => Vector} */
export const add = (a, b, scale = 1) => a.map((value, axis) => value + scale * b[axis]);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(bounds: Bounds, point: Vector) => number} */
export const distanceTo = ({ min, max }, point) =>
  Math.hypot(...point.map((value, axis) => value - clamp(value, min[axis], max[axis])));

/** @type {(bounds: Bounds) => Vector[]} */
export const corners = ({ min, max }) =>
  Array.from({ length: 8 }, (_, corner) =>
    min.map((low, axis) => ((corner >> axis) & 1 ? max[axis] : low)),
  );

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
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    squared += Math.max(min[axis] - point[axis], point[axis] - max[axis], 0) ** 2;
  }
  return Math.sqrt(squared);
}

/** @type {(bounds: Bounds, point: Vector) => number} The distance to the farthest corner. */
export function farthestFrom({ min, max }, point) {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    squared += Math.max(point[axis] - min[axis], max[axis] - point[axis]) ** 2;
  }
  return Math.sqrt(squared);
}

/** @type {(degrees: number) => Vector} A quaternion. */
export function turnAboutY(degrees) {
  const half = (degrees * Math.PI) / 360;
  return [0, Math.sin(half), 0, Math.cos(half)];
}

/** @type {(turn: Vector, up: Vector) => Vector} A turn about +Y, then the shortest arc to `up`. */
export function leaning([, sine, , cosine], up) {
  const [x, z, w] = normalize([up[2], -up[0], length(up) + up[1]]);
  return [x * cosine - z * sine, w * sine, z * cosine + x * sine, w * cosine];
}

/** @type {(bounds: Bounds) => Rectangle} */
export const footprint = ({ min, max }) => ({ min: [min[0], min[2]], max: [max[0], max[2]] });

/** @type {(a: Rectangle, b: Rectangle) => boolean} Whether they share some area. */
export const overlap = (a, b) =>
  [0, 1].every((it) => a.min[it] < b.max[it] && b.min[it] < a.max[it]);

/** @type {(rectangle: Rectangle, x: number, z: number) => boolean} */
export function covers({ min, max }, x, z) {
  return x >= min[0] && x <= max[0] && z >= min[1] && z <= max[1];
}

/**
 * Whether a box, or a margin around it, reaches into the left, right, top and bottom sides of a view.
 * @param {Vector[]} rows The matrix from the world to clip space.
 * @returns {(bounds: Bounds, margin?: number) => boolean}
 */
export function sightTest([x, y, , w]) {
  const sides = [add(w, x), subtract(w, x), add(w, y), subtract(w, y)];
  const planes = sides.map((side) => scale(side, 1 / length(side.slice(0, 3))));
  return ({ min, max }, margin = 0) => {
    for (const plane of planes) {
      let inside = plane[3] + margin;
      for (let axis = 0; axis < 3; axis++)
        inside += plane[axis] * (plane[axis] > 0 ? max : min)[axis];
      if (inside < 0) return false;
    }
    return true;
  };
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

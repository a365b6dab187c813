// Points, lines and triangles. "In plan" is as seen from above.

/**
 * @typedef {number[]} Point x, y and z, in metres.
 * @typedef {Point[]} Face Three corners, counter-clockwise from the front.
 */

/** @type {(a: Point, b: Point, share: number) => Point} */
export const lerp = (a, b, share) => a.map((value, axis) => value + share * (b[axis] - value));

/** @type {(a: Point, b: Point) => number} */
export const planDistance = (a, b) => Math.hypot(b[0] - a[0], b[2] - a[2]);

/**
 * Twice the area of a triangle in plan, positive if it is counter-clockwise.
 * @type {(a: Point, b: Point, c: Point) => number}
 */
export const turn = (a, b, c) => (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);

/** @type {(points: Point[]) => Point} */
export const centroid = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** @type {(polygon: Point[]) => Point[][]} */
export const sides = (polygon) =>
  polygon.map((corner, index) => [corner, polygon[(index + 1) % polygon.length]]);

/** @type {(polygon: Point[]) => number} */
export const planArea = (polygon) =>
  sides(polygon).reduce((sum, [a, b]) => sum + turn(polygon[0], a, b) / 2, 0);

/**
 * The height of a face's plane over a point.
 * @type {(face: Face, at: Point) => number}
 */
export const heightOn = ([a, b, c], at) =>
  (turn(b, c, at) * a[1] + turn(c, a, at) * b[1] + turn(a, b, at) * c[1]) / turn(a, b, c);

/**
 * A face's unit normal, which is NaN if it has no area.
 * @param {Face} face
 */
export function normal([a, b, c]) {
  const [ux, uy, uz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
  const [vx, vy, vz] = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const length = Math.hypot(x, y, z);
  return [x / length, y / length, z / length];
}

/**
 * The part of a convex polygon in which a linear `measure` is not negative.
 * @param {Point[]} polygon
 * @param {(at: Point) => number} measure
 */
export function clipped(polygon, measure) {
  const kept = [];
  for (const [from, to] of sides(polygon)) {
    const [start, end] = [measure(from), measure(to)];
    if (start >= 0) kept.push(from);
    if (start * end < 0) kept.push(lerp(from, to, start / (start - end)));
  }
  return kept;
}

/**
 * The part of a convex polygon that lies over or under a face that looks up.
 * @type {(polygon: Point[], face: Face) => Point[]}
 */
export const overlap = (polygon, face) =>
  sides(face).reduce((rest, [a, b]) => clipped(rest, (at) => turn(a, b, at)), polygon);

/**
 * The middles of equal parts of a line, each with its length in plan, which is at most `step`.
 * @param {Point[]} line
 * @param {number} step
 */
export function* walk(line, step) {
  for (let segment = 0; segment + 1 < line.length; segment++) {
    const [from, to] = [line[segment], line[segment + 1]];
    const whole = planDistance(from, to);
    const parts = Math.ceil(whole / step);
    for (let part = 0; part < parts; part++)
      yield { at: lerp(from, to, (part + 0.5) / parts), length: whole / parts };
  }
}

/**
 * The sides of some faces that no other of them has the other way round.
 * @param {Face[]} faces
 */
export function openSides(faces) {
  const edges = faces.flatMap(sides);
  const known = new Set(edges.map(String));
  return edges.filter(([from, to]) => !known.has(String([to, from])));
}

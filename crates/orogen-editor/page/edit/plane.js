// Geometry on the ground plan.

/** @typedef {[number, number]} Point Its x and z in metres. */

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {(a: Point, factor: number) => Point} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];

/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => plus(a, times(minus(b, a), share));

/** @type {(points: Point[]) => Point} */
export const middleOf = (points) => times(points.reduce(plus, [0, 0]), 1 / points.length);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(offset: Point, degrees: number) => Point} From +X towards +Z. */
export function turned([x, z], degrees) {
  const radians = (degrees * Math.PI) / 180;
  const sine = Math.sin(radians);
  const cosine = Math.cos(radians);
  return [x * cosine - z * sine, x * sine + z * cosine];
}

/** @type {(center: Point, radius: number) => Point[]} A closed line. */
export function ring(center, radius) {
  return Array.from({ length: 37 }, (_, index) => plus(center, turned([radius, 0], index * 10)));
}

/** @type {(place: Point, from: Point, to: Point) => number} */
function distanceToSegment(place, from, to) {
  const along = minus(to, from);
  const share = dot(minus(place, from), along) / (dot(along, along) || 1);
  return distance(place, between(from, to, clamp(share, 0, 1)));
}

/** @type {(place: Point, line: Point[]) => number} */
export function distanceToLine(place, line) {
  const distances = line.map((to, index) => distanceToSegment(place, line[index - 1] ?? to, to));
  return Math.min(...distances);
}

/** @type {(line: Point[], tolerance: number) => Point[]} By Douglas and Peucker's method. */
export function simplified(line, tolerance) {
  if (line.length <= 2) {
    return line;
  }
  const ends = [line[0], line[line.length - 1]];
  const distances = line.map((place) => distanceToSegment(place, ends[0], ends[1]));
  const farthest = distances.indexOf(Math.max(...distances));
  if (distances[farthest] <= tolerance) {
    return ends;
  }
  const before = simplified(line.slice(0, farthest + 1), tolerance);
  const after = simplified(line.slice(farthest), tolerance);
  return [...before, ...after.slice(1)];
}

/** @type {(line: Point[]) => Point[]} */
export function withoutRepeats(line) {
  return line.filter((place, index) => index === 0 || distance(place, line[index - 1]) > 0);
}

/** @type {(place: Point, outline: Point[]) => boolean} */
export function isInside([x, z], outline) {
  const crossings = outline.filter((to, index) => {
    const from = outline.at(index - 1) ?? to;
    const share = (z - from[1]) / (to[1] - from[1]);
    return from[1] > z !== to[1] > z && x < between(from, to, share)[0];
  });
  return crossings.length % 2 === 1;
}

/** @type {(line: Point[], step: number) => Point[]} With points at most `step` apart. */
export function subdivided(line, step) {
  return line.flatMap((to, index) => {
    const from = line[index - 1] ?? to;
    const parts = Math.max(Math.ceil(distance(from, to) / step), 1);
    return Array.from({ length: parts }, (_, part) => between(from, to, (part + 1) / parts));
  });
}

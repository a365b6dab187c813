// Any level of detail meets any other across a seam, or a skirt hides the gap. So do colliders.

import { lerp, openSides, sides } from "../face.js";

/** @import { Point } from "../face.js" */
/** @import { TileMesh } from "../terrain.js" */

const TOLERANCE = 1e-4;
/** The share of a cell by which `quantize` may move a side. */
const ROUNDING = 0.1;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "open_seam",
  unit: "m",
  extentUnit: "m",
  *find({ levels, cell }) {
    for (const [axis, east, south] of [
      [0, 1, 0],
      [2, 0, 1],
    ]) {
      for (const { entry } of levels[0]?.tiles ?? []) {
        /** @type {(x: number, z: number) => (Side & { name: string, lod?: number })[]} */
        const sidesOf = (x, z) =>
          levels.flatMap(({ name, lod, tiles }) => {
            const tile = tiles.find(({ entry }) => entry.x === x && entry.z === z);
            return tile ? [{ name, lod, ...side(tile, axis, entry.bounds.max[axis], cell) }] : [];
          });
        const neighbours = sidesOf(entry.x + east, entry.z + south);
        for (const own of sidesOf(entry.x, entry.z)) {
          for (const other of neighbours) {
            if ((own.lod === undefined) !== (other.lod === undefined)) continue;
            const level = `${own.name} beside ${other.name}`;
            for (const gap of gaps(own, other, axis)) yield { level, ...gap };
          }
        }
      }
    }
  },
};

/** @typedef {{ ground: Point[][], skirt: Point[][] }} Side The edges that lie on a seam. */

/**
 * @param {TileMesh} tile
 * @param {number} axis The one across the seam.
 * @param {number} line Where the seam lies on it.
 * @param {number} cell
 * @returns {Side}
 */
function side({ faces }, axis, line, cell) {
  /** @type {(at: Point) => boolean} */
  const isOnSeam = (at) => Math.abs(at[axis] - line) < ROUNDING * cell;
  const touching = faces.filter((face) => face.some(isOnSeam));
  /** @type {(face: Point[]) => boolean} */
  const isSkirt = (face) => face.every((at) => isOnSeam(at) && at[axis] === face[0][axis]);
  const ground = openSides(touching.filter((face) => !isSkirt(face)));
  return {
    ground: ground.filter((edge) => edge.every(isOnSeam)),
    skirt: touching.filter(isSkirt).flatMap(sides),
  };
}

/**
 * Both sides are straight between their vertices, so a gap is widest at one of those.
 * @param {Side} own
 * @param {Side} other
 * @param {number} axis
 */
function* gaps(own, other, axis) {
  const along = 2 - axis;
  const vertices = [...own.ground, ...other.ground].flat();
  const stops = [...new Set(vertices.map((at) => at[along]))].sort((a, b) => a - b);
  for (const [index, stop] of stops.entries()) {
    const [mine, theirs] = [own, other].map(({ ground }) => crossings(ground, along, stop));
    const [a, b] = [unmatched(mine, theirs), unmatched(theirs, mine)];
    // A hole may end on the seam.
    if (!a || !b) continue;
    const [high, low, upper] = a[1] > b[1] ? [a, b, own] : [b, a, other];
    const hem = Math.min(high[1], ...crossings(upper.skirt, along, stop).map((at) => at[1]));
    const size = Math.max(hem - low[1], Math.abs(a[axis] - b[axis]));
    const extent = ((stops[index + 1] ?? stop) - (stops[index - 1] ?? stop)) / 2;
    if (size > TOLERANCE) yield { at: high, size, extent };
  }
}

/**
 * The first of some points that no other lies on. Rock may cross a seam at several heights.
 * @type {(points: Point[], others: Point[]) => Point | undefined}
 */
const unmatched = (points, others) =>
  points.find(
    (at) => !others.some((it) => it.every((value, axis) => Math.abs(value - at[axis]) < TOLERANCE)),
  );

/**
 * The points at which edges pass `stop` on an axis.
 * @param {Point[][]} edges
 * @param {number} axis
 * @param {number} stop
 */
function crossings(edges, axis, stop) {
  return edges.flatMap(([from, to]) => {
    const share = (stop - from[axis]) / (to[axis] - from[axis]);
    if (share === 1) return [to];
    return share >= 0 && share < 1 ? [lerp(from, to, share)] : [];
  });
}

// Triangles sorted into cells on the ground plan, which finds those over a place.

import { clamp } from "#view/vector.js";

/** @import { Bounds } from "#view/vector.js" */
/** @import { DecodedPrimitive } from "../worker/mesh.js" */
/**
 * @typedef {object} TriangleGrid It is flat, so that a worker can hand it over without a copy.
 * @property {number} side
 * @property {Uint32Array} starts Where each cell's triangles start in `triangles`, and the last end.
 * @property {Uint32Array} triangles Where each starts in the mesh's indices.
 *
 * @typedef {{ height: number, vertices: number[], weights: number[] }} Hit
 */

const TRIANGLES_A_CELL = 4;
const MOST_CELLS_A_SIDE = 1024;
/** How far outside a triangle still counts, as a share of it, so that no place slips through a seam. */
const SLACK = 1e-5;

/** @type {(positions: Float32Array, indices: Uint32Array, bounds: Bounds) => TriangleGrid} */
export function gridOf(positions, indices, bounds) {
  const wanted = Math.ceil(Math.sqrt(indices.length / 3 / TRIANGLES_A_CELL));
  const side = clamp(wanted, 1, MOST_CELLS_A_SIDE);

  /** @param {(cell: number, triangle: number) => void} visit */
  function eachOverlap(visit) {
    for (let first = 0; first < indices.length; first += 3) {
      /** @type {(corner: number, axis: number) => number} */
      const cell = (corner, axis) =>
        cellAt(positions[3 * indices[first + corner] + axis], axis, bounds, side);
      const columns = [cell(0, 0), cell(1, 0), cell(2, 0)];
      const rows = [cell(0, 2), cell(1, 2), cell(2, 2)];
      const [west, east] = [Math.min(...columns), Math.max(...columns)];
      for (let row = Math.min(...rows), south = Math.max(...rows); row <= south; row++) {
        for (let column = west; column <= east; column++) visit(row * side + column, first);
      }
    }
  }

  const starts = new Uint32Array(side * side + 1);
  eachOverlap((cell) => starts[cell]++);
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const triangles = new Uint32Array(starts[side * side]);
  eachOverlap((cell, first) => (triangles[--starts[cell]] = first));
  return { side, starts, triangles };
}

/**
 * The highest triangle that faces up, at or under a point in the mesh's own coordinates.
 * @type {(primitive: DecodedPrimitive, x: number, top: number, z: number) => Hit | undefined}
 */
export function hitBelow({ attributes, indices, bounds, grid }, x, top, z) {
  const positions = attributes.position.values;
  /** @type {(from: number, to: number) => number} Twice that of an edge and the place. */
  const area = (from, to) =>
    (positions[3 * from + 2] - z) * (positions[3 * to] - x) -
    (positions[3 * from] - x) * (positions[3 * to + 2] - z);
  const cell = cellAt(z, 2, bounds, grid.side) * grid.side + cellAt(x, 0, bounds, grid.side);
  /** @type {Hit | undefined} */
  let highest;
  for (let at = grid.starts[cell]; at < grid.starts[cell + 1]; at++) {
    const first = grid.triangles[at];
    const [a, b, c] = [indices[first], indices[first + 1], indices[first + 2]];
    const [forA, forB, forC] = [area(b, c), area(c, a), area(a, b)];
    const whole = forA + forB + forC;
    if (!(whole > 0) || Math.min(forA, forB, forC) < -SLACK * whole) continue;
    const hit = {
      height: 0,
      vertices: [a, b, c],
      weights: [forA / whole, forB / whole, forC / whole],
    };
    hit.height = valueAt(hit, attributes.position, 1);
    if (hit.height <= top && hit.height > (highest?.height ?? -Infinity)) highest = hit;
  }
  return highest;
}

/** @type {(hit: Hit, attribute: { values: Float32Array, size: number }, axis: number) => number} */
export function valueAt({ vertices, weights }, { values, size }, axis) {
  let value = 0;
  for (let corner = 0; corner < 3; corner++) {
    value += weights[corner] * values[size * vertices[corner] + axis];
  }
  return value;
}

/** @type {(coordinate: number, axis: number, bounds: Bounds, side: number) => number} */
function cellAt(coordinate, axis, { min, max }, side) {
  const share = (coordinate - min[axis]) / (max[axis] - min[axis] || 1);
  return clamp(Math.floor(side * share), 0, side - 1);
}

// Triangles on the CPU, sorted into cells on the ground plan, so that a ray finds them quickly.

import { add, clamp, cross, degrees, passage, subtract } from "./vector.js";

/** @import { Bounds, Ray, Rectangle, Vector } from "./vector.js" */
/** @typedef {{ point: Vector, slope: number, depth?: number }} Reading In degrees; that of water. */
/** @typedef {Reading & { distance: number }} Hit */
/** @typedef {Reading & { facesUp: boolean }} Crossing */

const MOST_CELLS_A_SIDE = 256;
/** How far outside a triangle still counts, as a share of it, so that no ray slips through a seam. */
const SLACK = 1e-5;

export class Surface {
  /** @type {number[][] | undefined} For each cell, where its triangles start in `indices`. */
  #cells;

  /**
   * @param {Float32Array} positions In the world.
   * @param {Uint32Array | undefined} indices None for a full grid.
   * @param {number[]} [grid] A full grid's columns and rows.
   */
  constructor(positions, indices, grid) {
    this.positions = positions;
    this.indices = indices;
    this.bounds = boundsOf(positions);
    const triangles = (indices?.length ?? 0) / 3;
    const side = clamp(Math.ceil(Math.sqrt(triangles / 8)), 1, MOST_CELLS_A_SIDE);
    this.columns = grid ? grid[0] - 1 : side;
    this.rows = grid ? grid[1] - 1 : side;
    const size = subtract(this.bounds.max, this.bounds.min);
    this.cellWidth = size[0] / this.columns || 1;
    this.cellDepth = size[2] / this.rows || 1;
  }

  /** @type {(x: number, z: number) => Crossing[]} Every floor and roof over a place. */
  crossingsAt(x, z) {
    const top = this.bounds.max[1] + 1;
    const ray = { origin: [x, top, z], direction: [0, -1, 0] };
    /** @type {Crossing[]} */
    const found = [];
    this.#eachTriangle(this.#columnAt(x), this.#rowAt(z), (a, b, c) => {
      const distance = distanceToTriangle(ray, this.positions, a, b, c);
      if (distance === Infinity) return;
      const normal = this.#normal(a, b, c);
      found.push({ point: [x, top - distance, z], slope: slopeOf(normal), facesUp: normal[1] > 0 });
    });
    return found;
  }

  /**
   * The vertices of a triangle over a place, each with its barycentric weight. It is quicker than
   * `crossingsAt`, and is for ground, which has one such triangle.
   * @type {(x: number, z: number) => { vertices: number[], weights: number[] } | undefined}
   */
  locate(x, z) {
    const { positions } = this;
    /** @type {(from: number, to: number) => number} Twice that of an edge and the place. */
    const area = (from, to) =>
      (positions[from + 2] - z) * (positions[to] - x) -
      (positions[from] - x) * (positions[to + 2] - z);
    let found;
    this.#eachTriangle(this.#columnAt(x), this.#rowAt(z), (a, b, c) => {
      const [forA, forB, forC] = [area(b, c), area(c, a), area(a, b)];
      const whole = forA + forB + forC;
      if (!(whole > 0) || Math.min(forA, forB, forC) < -SLACK * whole) return;
      found = {
        vertices: [a / 3, b / 3, c / 3],
        weights: [forA / whole, forB / whole, forC / whole],
      };
    });
    return found;
  }

  /**
   * The nearest hit, found by stepping through the cells that the ray passes over.
   * @param {Ray} ray
   * @param {{ isKept?: (point: Vector) => boolean, reach?: number }} [limits]
   * @returns {Hit | undefined}
   */
  cast(ray, { isKept, reach = Infinity } = {}) {
    const inside = passage(ray, this.bounds);
    if (!inside || inside.enter > reach) return undefined;
    const { origin, direction } = ray;
    const start = add(origin, direction, inside.enter);
    const { min } = this.bounds;
    const column = crossings(origin[0] - min[0], direction[0], this.cellWidth);
    const row = crossings(origin[2] - min[2], direction[2], this.cellDepth);
    let x = this.#columnAt(start[0]);
    let z = this.#rowAt(start[2]);
    /** @type {Hit | undefined} */
    let nearest;
    while (x >= 0 && x < this.columns && z >= 0 && z < this.rows) {
      this.#eachTriangle(x, z, (a, b, c) => {
        const distance = distanceToTriangle(ray, this.positions, a, b, c);
        if (!(distance < (nearest?.distance ?? reach))) return;
        const point = add(origin, direction, distance);
        if (!(isKept?.(point) ?? true)) return;
        nearest = { point, distance, slope: slopeOf(this.#normal(a, b, c)) };
      });
      const leave = Math.min(column(x), row(z));
      if (leave > Math.min(inside.leave, nearest?.distance ?? reach)) break;
      if (column(x) < row(z)) x += Math.sign(direction[0]);
      else z += Math.sign(direction[2]);
    }
    return nearest;
  }

  /** @type {(rectangle: Rectangle) => Rectangle} The first and the last column and row in it. */
  cellsWithin({ min, max }) {
    return {
      min: [this.#columnAt(min[0]), this.#rowAt(min[1])],
      max: [this.#columnAt(max[0]), this.#rowAt(max[1])],
    };
  }

  /** @param {number} x */
  #columnAt(x) {
    return clamp(Math.floor((x - this.bounds.min[0]) / this.cellWidth), 0, this.columns - 1);
  }

  /** @param {number} z */
  #rowAt(z) {
    return clamp(Math.floor((z - this.bounds.min[2]) / this.cellDepth), 0, this.rows - 1);
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {(a: number, b: number, c: number) => void} visit Takes offsets into `positions`.
   */
  #eachTriangle(column, row, visit) {
    const { indices } = this;
    if (!indices) {
      const north = 3 * (row * (this.columns + 1) + column);
      const south = north + 3 * (this.columns + 1);
      visit(north, south, north + 3);
      visit(north + 3, south, south + 3);
      return;
    }
    this.#cells ??= this.#sortIntoCells(indices);
    for (const first of this.#cells[row * this.columns + column]) {
      visit(3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]);
    }
  }

  /** @param {Uint32Array} indices */
  #sortIntoCells(indices) {
    const { positions } = this;
    /** @type {number[][]} */
    const cells = Array.from({ length: this.columns * this.rows }, () => []);
    for (let first = 0; first < indices.length; first += 3) {
      const a = 3 * indices[first];
      const b = 3 * indices[first + 1];
      const c = 3 * indices[first + 2];
      const west = this.#columnAt(Math.min(positions[a], positions[b], positions[c]));
      const east = this.#columnAt(Math.max(positions[a], positions[b], positions[c]));
      const north = this.#rowAt(Math.min(positions[a + 2], positions[b + 2], positions[c + 2]));
      const south = this.#rowAt(Math.max(positions[a + 2], positions[b + 2], positions[c + 2]));
      for (let row = north; row <= south; row++) {
        for (let column = west; column <= east; column++) {
          cells[row * this.columns + column].push(first);
        }
      }
    }
    return cells;
  }

  /** @param {number[]} offsets */
  #normal(...offsets) {
    const [a, b, c] = offsets.map((offset) => [...this.positions.subarray(offset, offset + 3)]);
    return cross(subtract(b, a), subtract(c, a));
  }
}

/** @type {(normal: Vector) => number} */
const slopeOf = ([x, y, z]) => degrees(Math.atan2(Math.hypot(x, z), Math.abs(y)));

/**
 * Along one axis, the distance at which a ray leaves each cell.
 * @type {(start: number, speed: number, size: number) => (cell: number) => number}
 */
function crossings(start, speed, size) {
  if (speed === 0) return () => Infinity;
  return (cell) => ((speed > 0 ? cell + 1 : cell) * size - start) / speed;
}

/** @type {(positions: Float32Array) => Bounds} */
function boundsOf(positions) {
  const [min, max] = /** @type {number[][]} */ ([[], []]);
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let index = axis; index < positions.length; index += 3) {
      if (positions[index] < low) low = positions[index];
      if (positions[index] > high) high = positions[index];
    }
    min.push(low);
    max.push(high);
  }
  return { min, max };
}

/**
 * Möller and Trumbore's test, without arrays since it runs so often. A miss is infinitely far.
 * @type {(ray: Ray, positions: Float32Array, a: number, b: number, c: number) => number}
 */
function distanceToTriangle({ origin, direction }, positions, a, b, c) {
  const abX = positions[b] - positions[a];
  const abY = positions[b + 1] - positions[a + 1];
  const abZ = positions[b + 2] - positions[a + 2];
  const acX = positions[c] - positions[a];
  const acY = positions[c + 1] - positions[a + 1];
  const acZ = positions[c + 2] - positions[a + 2];
  const pX = direction[1] * acZ - direction[2] * acY;
  const pY = direction[2] * acX - direction[0] * acZ;
  const pZ = direction[0] * acY - direction[1] * acX;
  const determinant = abX * pX + abY * pY + abZ * pZ;
  const fromX = origin[0] - positions[a];
  const fromY = origin[1] - positions[a + 1];
  const fromZ = origin[2] - positions[a + 2];
  const u = (fromX * pX + fromY * pY + fromZ * pZ) / determinant;
  if (!(u >= -SLACK && u <= 1 + SLACK)) return Infinity;
  const qX = fromY * abZ - fromZ * abY;
  const qY = fromZ * abX - fromX * abZ;
  const qZ = fromX * abY - fromY * abX;
  const v = (direction[0] * qX + direction[1] * qY + direction[2] * qZ) / determinant;
  if (!(v >= -SLACK && u + v <= 1 + SLACK)) return Infinity;
  const distance = (acX * qX + acY * qY + acZ * qZ) / determinant;
  return distance >= 0 ? distance : Infinity;
}

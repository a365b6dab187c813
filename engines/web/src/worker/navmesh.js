// A tile's navmesh as one list of triangles that share their vertices.

import { readPrimitives, valuesOf } from "#view/read/gltf.js";
import { NAVMESH_AREAS } from "../navigation/areas.js";

/** @import { Read } from "#view/read/gltf.js" */
/** @import { Rectangle } from "#view/vector.js" */
/** @typedef {{ vertices: Float64Array, indices: Uint32Array, areas: Uint8Array }} Triangles */

/** A vertex so near a side of its tile lies on it. At 65 km, 32-bit floats are 8 mm apart. */
const SNAP_METRES = 0.01;

/** @type {(file: string, read: Read, tile: Rectangle) => Promise<Triangles>} In the terrain's coordinates. */
export async function decodeNavmesh(file, read, { min, max }) {
  /** @type {Map<string, number>} By position. */
  const numbers = new Map();
  const [vertices, indices, areas] = /** @type {number[][]} */ ([[], [], []]);

  /** @param {number[]} position */
  function numberOf([x, y, z]) {
    const position = [snapped(x, [min[0], max[0]]), y, snapped(z, [min[1], max[1]])];
    if (!position.every(Number.isFinite)) throw new Error("its positions are not numbers");
    const key = String(position);
    const number = numbers.get(key) ?? vertices.push(...position) / 3 - 1;
    numbers.set(key, number);
    return number;
  }

  for (const primitive of await readPrimitives(file, read)) {
    const { attributes, placement, material, indices: own = new Uint32Array() } = primitive;
    if (own.some((it) => it >= primitive.vertices)) throw new Error("its indices are out of range");
    const stored = valuesOf(attributes.POSITION);
    const welded = Array.from({ length: primitive.vertices }, (_, vertex) =>
      numberOf([0, 1, 2].map((axis) => placement[axis] + stored(vertex, axis))),
    );
    for (let first = 0; first < own.length; first += 3) {
      const corners = Array.from(own.subarray(first, first + 3), (vertex) => welded[vertex]);
      if (new Set(corners).size < 3) continue;
      indices.push(...corners);
      areas.push(areaNamed(material.name));
    }
  }
  return {
    vertices: Float64Array.from(vertices),
    indices: Uint32Array.from(indices),
    areas: Uint8Array.from(areas),
  };
}

/** @type {(coordinate: number, sides: number[]) => number} */
const snapped = (coordinate, sides) =>
  sides.find((side) => Math.abs(side - coordinate) < SNAP_METRES) ?? coordinate;

/** @type {(name: string) => number} A mark of a later release is plain ground. */
const areaNamed = (name) =>
  NAVMESH_AREAS[/** @type {keyof NAVMESH_AREAS} */ (name)] ?? NAVMESH_AREAS.ground;

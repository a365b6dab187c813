// A mesh file as plain floats, whether or not it was quantized or compressed.

import { readPrimitives, valuesOf } from "#view/read/gltf.js";
import { subtract } from "#view/vector.js";
import { gridOf } from "../ground/triangle_grid.js";

/** @import { Attribute, Material, Primitive, Read } from "#view/read/gltf.js" */
/** @import { Bounds } from "#view/vector.js" */
/** @import { TriangleGrid } from "../ground/triangle_grid.js" */
/**
 * @typedef {object} DecodedPrimitive
 * @property {Record<string, { values: Float32Array, size: number }>} attributes By three.js's names.
 * @property {Uint32Array} indices
 * @property {Material} material
 * @property {Bounds} bounds
 * @property {TriangleGrid} grid
 *
 * @typedef {{ origin: number[], primitives: DecodedPrimitive[] }} DecodedMesh
 */

const NAMES = {
  POSITION: "position",
  NORMAL: "normal",
  TANGENT: "tangent",
  COLOR_0: "color",
  TEXCOORD_0: "uv",
  TEXCOORD_1: "uv1",
};

/**
 * @param {string} file
 * @param {Read} read
 * @param {number[]} [origin] What the vertices are to be relative to, or else the file's translation.
 * @returns {Promise<DecodedMesh>}
 */
export async function decodeMesh(file, read, origin) {
  const stored = await readPrimitives(file, read);
  const start = origin ?? stored[0]?.placement.slice(0, 3) ?? [0, 0, 0];
  return {
    origin: start,
    primitives: stored.map((primitive) => decodePrimitive(primitive, start)),
  };
}

/** @type {(primitive: Primitive, origin: number[]) => DecodedPrimitive} */
function decodePrimitive(primitive, origin) {
  const { vertices, indices = new Uint32Array(), placement, material } = primitive;
  if (indices.some((index) => index >= vertices)) throw new Error("its indices are out of range");
  /** @type {DecodedPrimitive["attributes"]} */
  const attributes = {};
  for (const [semantic, name] of Object.entries(NAMES)) {
    const stored = primitive.attributes[semantic];
    if (stored) attributes[name] = { values: floatsOf(stored, vertices), size: stored.size };
  }
  const positions = attributes.position.values;
  const bounds = transform(positions, placement[3], subtract(placement.slice(0, 3), origin));
  return { attributes, indices, material, bounds, grid: gridOf(positions, indices, bounds) };
}

/** @type {(attribute: Attribute, vertices: number) => Float32Array} */
function floatsOf(attribute, vertices) {
  const { size } = attribute;
  const stored = valuesOf(attribute);
  const values = new Float32Array(size * vertices);
  for (let vertex = 0; vertex < vertices; vertex++) {
    for (let axis = 0; axis < size; axis++) values[size * vertex + axis] = stored(vertex, axis);
  }
  return values;
}

/** @type {(positions: Float32Array, scale: number, offset: number[]) => Bounds} Those of the result. */
function transform(positions, scale, offset) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < positions.length; at++) {
    const axis = at % 3;
    positions[at] = offset[axis] + scale * positions[at];
    min[axis] = Math.min(min[axis], positions[at]);
    max[axis] = Math.max(max[axis], positions[at]);
  }
  if (![...min, ...max].every(Number.isFinite)) throw new Error("its positions are not numbers");
  return { min, max };
}

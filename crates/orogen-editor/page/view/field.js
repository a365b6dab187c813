// A grid of heights as a primitive: a draft, or a heightmap.

import { NO_MATERIAL, floats } from "./read/gltf.js";
import { toLinear } from "./shaders/surface.js";

/** @import { Primitive } from "./read/gltf.js" */
/** @import { Rectangle } from "./vector.js" */
/**
 * @typedef {object} Field Its samples run row by row, towards +Z.
 * @property {number} columns
 * @property {number} rows
 * @property {number[]} min The first sample's x and z.
 * @property {number[]} max
 * @property {Float32Array} heights
 * @property {Uint8Array} [colors] Three sRGB bytes a sample.
 */

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => toLinear(byte));

/**
 * One without indices, which is drawn as a full grid.
 * @param {Field} field
 * @returns {Primitive}
 */
export function fieldPrimitive(field) {
  const { columns, rows, min, max, heights, colors } = field;
  const stepX = (max[0] - min[0]) / (columns - 1);
  const stepZ = (max[1] - min[1]) / (rows - 1);
  const vertices = columns * rows;
  const positions = new Float32Array(3 * vertices);
  const normals = new Float32Array(3 * vertices);
  let at = 0;
  for (let row = 0; row < rows; row++) {
    const north = Math.max(row - 1, 0);
    const south = Math.min(row + 1, rows - 1);
    for (let column = 0; column < columns; column++) {
      const west = Math.max(column - 1, 0);
      const east = Math.min(column + 1, columns - 1);
      positions[at] = min[0] + column * stepX;
      positions[at + 1] = heights[row * columns + column];
      positions[at + 2] = min[1] + row * stepZ;
      const fallX = heights[row * columns + west] - heights[row * columns + east];
      const fallZ = heights[north * columns + column] - heights[south * columns + column];
      normals[at] = fallX / ((east - west) * stepX);
      normals[at + 1] = 1;
      normals[at + 2] = fallZ / ((south - north) * stepZ);
      at += 3;
    }
  }
  /** @type {Primitive["attributes"]} */
  const attributes = { POSITION: floats(positions, 3), NORMAL: floats(normals, 3) };
  if (colors) attributes.COLOR_0 = floats(linearColors(colors), 3);
  return { attributes, vertices, placement: [0, 0, 0, 1], material: NO_MATERIAL };
}

/** @param {Uint8Array} colors */
function linearColors(colors) {
  const linear = new Float32Array(colors.length);
  for (let index = 0; index < colors.length; index++) linear[index] = LINEAR[colors[index]];
  return linear;
}

/**
 * The triangles of every n-th sample of a grid.
 * @param {number[]} grid Its columns and rows.
 * @param {number} step
 * @param {object} [options]
 * @param {(column: number, row: number) => number} [options.isOpen] Not 0 if a cell is a hole.
 * @param {Rectangle} [options.cells] The first and the last column and row, if not all.
 * @returns {Uint32Array}
 */
export function gridTriangles([columns, rows], step, { isOpen, cells } = {}) {
  const { min, max } = cells ?? { min: [0, 0], max: [columns - 2, rows - 2] };
  const [across, down] = [0, 1].map((axis) => Math.ceil((max[axis] + 1 - min[axis]) / step));
  const indices = new Uint32Array(6 * across * down);
  let at = 0;
  for (let row = min[1]; row <= max[1]; row += step) {
    const north = row * columns;
    const south = Math.min(row + step, rows - 1) * columns;
    for (let west = min[0]; west <= max[0]; west += step) {
      if (isOpen?.(west, row)) continue;
      const east = Math.min(west + step, columns - 1);
      indices[at++] = north + west;
      indices[at++] = south + west;
      indices[at++] = north + east;
      indices[at++] = north + east;
      indices[at++] = south + west;
      indices[at++] = south + east;
    }
  }
  return indices.subarray(0, at);
}

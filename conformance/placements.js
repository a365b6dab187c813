// Reads a scatter file in either form, by the manual alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Item One of a scatter file. It has a `rotation`, an `orientation` or both.
 * @property {number[]} position
 * @property {number} [rotation]
 * @property {number} scale
 * @property {number[]} [orientation]
 * @property {number} [variation]
 * @property {number[]} [heights]
 */

/**
 * The file's lists by their names, as the JSON form has them.
 * @param {string} file
 * @returns {Record<string, Item[]>}
 */
export function readScatter(file) {
  const bytes = readFileSync(file);
  if (file.endsWith(".json")) return JSON.parse(bytes.toString());

  const reader = new ColumnReader(new Uint8Array(bytes).buffer);
  assert.equal(reader.text(4), "OPLC", file);
  const [version, count, levels] = reader.column(Uint32Array, 3);
  assert.equal(version, 1, file);
  const origin = reader.column(Float32Array, 3);
  const lists = Array.from({ length: count }, () => {
    const [length] = reader.column(Uint32Array, 1);
    return [reader.text(length), readList(reader, origin, levels)];
  });
  assert.equal(reader.offset, bytes.length, `${file}: bytes follow the last list`);
  return Object.fromEntries(lists);
}

/**
 * @param {ColumnReader} reader
 * @param {number[]} origin
 * @param {number} levels
 * @returns {Item[]}
 */
function readList(reader, origin, levels) {
  const [count, flags] = reader.column(Uint32Array, 2);
  const hasOrientations = flags === 1;
  const [scaleStep, heightStep] = reader.column(Float32Array, 2);
  const positions = reader.column(Float32Array, 3 * count);
  const scales = reader.column(Uint16Array, count);
  const rotations = reader.column(Uint16Array, hasOrientations ? 0 : count);
  const orientations = reader.column(Int16Array, hasOrientations ? 4 * count : 0);
  const lifts = reader.column(Int16Array, levels * count);
  const variations = reader.column(Uint8Array, count);

  return scales.map((scale, index) => {
    /** @type {(column: number[], width: number) => number[]} */
    const own = (column, width) => column.slice(width * index, width * (index + 1));
    const position = own(positions, 3).map((metres, axis) => origin[axis] + metres);
    /** @type {Item} */
    const item = { position, scale: scale * scaleStep, variation: variations[index] };
    if (hasOrientations) item.orientation = own(orientations, 4).map((part) => part / 32767);
    else item.rotation = (360 * rotations[index]) / 65536;
    if (levels > 0) item.heights = own(lifts, levels).map((it) => position[1] + it * heightStep);
    return item;
  });
}

/** Reads columns that each start on a multiple of 4 bytes. */
class ColumnReader {
  offset = 0;

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.buffer = buffer;
  }

  /**
   * @param {new (buffer: ArrayBuffer, offset: number, length: number) => Iterable<number> & ArrayBufferView} Type
   * @param {number} length
   */
  column(Type, length) {
    const numbers = new Type(this.buffer, this.offset, length);
    this.offset += 4 * Math.ceil(numbers.byteLength / 4);
    return [...numbers];
  }

  /** @param {number} bytes */
  text(bytes) {
    return Buffer.from(this.column(Uint8Array, bytes)).toString();
  }
}

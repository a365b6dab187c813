// Reads a tile's placements: JSON, or "Binary placements" of docs/spec/runtime.md.

import { normalize } from "../vector.js";

/**
 * @typedef {object} Placement As an item of a `…_scatter.json`.
 * @property {number[]} position
 * @property {number} rotation
 * @property {number} scale
 * @property {number} [variation]
 * @property {number[]} [orientation]
 * @property {number[]} [heights] One for each of the tile's levels of detail.
 */
/** @typedef {{ levels: number, origin: number[] }} Header */

/** "OPLC", and the version that follows it. */
const MAGIC = 0x434c504f;
const VERSION = 1;
const HAS_ORIENTATIONS = 1;
const ALIGNMENT = 4;
const DEGREES_A_STEP = 360 / 65536;

/** @type {(file: string, contents: ArrayBuffer) => [string, Placement[]][]} Each name's list. */
export function readPlacements(file, contents) {
  if (file.endsWith(".json")) return Object.entries(JSON.parse(new TextDecoder().decode(contents)));
  const columns = new Columns(contents);
  const [magic, version, lists, levels] = columns.next(Uint32Array, 4);
  if (magic !== MAGIC || version !== VERSION) throw new Error("it holds no placements");
  const header = { levels, origin: [...columns.next(Float32Array, 3)] };
  return Array.from({ length: lists }, () => readList(columns, header));
}

/** @type {(columns: Columns, header: Header) => [string, Placement[]]} */
function readList(columns, { levels, origin }) {
  const [nameBytes] = columns.next(Uint32Array, 1);
  const name = new TextDecoder().decode(columns.next(Uint8Array, nameBytes));
  const [count, flags] = columns.next(Uint32Array, 2);
  const [scaleStep, heightStep] = columns.next(Float32Array, 2);
  const isOriented = (flags & HAS_ORIENTATIONS) !== 0;
  const positions = columns.next(Float32Array, 3 * count);
  const scales = columns.next(Uint16Array, count);
  const rotations = columns.next(Uint16Array, isOriented ? 0 : count);
  const orientations = columns.next(Int16Array, isOriented ? 4 * count : 0);
  const rises = columns.next(Int16Array, levels * count);
  const variations = columns.next(Uint8Array, count);

  /** @type {(variation: number, at: number) => Placement} */
  function placement(variation, at) {
    const position = origin.map((start, axis) => start + positions[3 * at + axis]);
    const own = [...rises.subarray(levels * at, levels * (at + 1))];
    return {
      position,
      rotation: isOriented ? 0 : DEGREES_A_STEP * rotations[at],
      scale: scaleStep * scales[at],
      variation,
      orientation: isOriented
        ? normalize([...orientations.subarray(4 * at, 4 * at + 4)])
        : undefined,
      heights: own.map((rise) => position[1] + heightStep * rise),
    };
  }
  return [name, Array.from(variations, placement)];
}

/** One padded column after another. It throws at the end of the file. */
class Columns {
  #contents;
  #at = 0;

  /** @param {ArrayBuffer} contents */
  constructor(contents) {
    this.#contents = contents;
  }

  /**
   * @template {ArrayBufferView} T
   * @param {new (contents: ArrayBuffer, start: number, count: number) => T} Stored
   * @param {number} count
   */
  next(Stored, count) {
    const column = new Stored(this.#contents, this.#at, count);
    this.#at += ALIGNMENT * Math.ceil(column.byteLength / ALIGNMENT);
    return column;
  }
}

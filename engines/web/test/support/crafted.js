// Terrains written by hand, to hold what no recipe would give.

import { crc32, deflateSync } from "node:zlib";

import { blake3 } from "@noble/hashes/blake3.js";

const PNG_SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
const [FLOAT, UNSIGNED_INT] = [5126, 5125];

export class CraftedTerrain {
  #folder;
  #name;
  #files = {};

  constructor(folder, name) {
    this.#folder = folder;
    this.#name = name;
  }

  /** Returns the file's name. */
  add(file, contents) {
    const hash = Buffer.from(blake3(contents)).toString("hex").slice(0, 16);
    this.#files[file] = { bytes: contents.length, hash };
    this.#folder.write(`assets/terrain/${this.#name}/${file}`, contents);
    return file;
  }

  /** @param {number[]} pixels RGBA. */
  addPng(file, width, pixels) {
    const height = pixels.length / 4 / width;
    const rows = Array.from({ length: height }, (_, row) => [
      0,
      ...pixels.slice(4 * width * row, 4 * width * (row + 1)),
    ]);
    const header = Buffer.concat([bigEndian(width), bigEndian(height), Buffer.of(8, 6, 0, 0, 0)]);
    const chunks = [
      ["IHDR", header],
      ["IDAT", deflateSync(Buffer.from(rows.flat()))],
      ["IEND", Buffer.of()],
    ];
    return this.add(file, Buffer.concat([PNG_SIGNATURE, ...chunks.map(pngChunk)]));
  }

  /** @param {{ origin: number[], attributes: Record<string, number[][]>, indices?: number[], extras?: object }} quad */
  addQuad(stem, { origin, attributes, indices = [0, 1, 2, 2, 1, 3], extras }) {
    const columns = [
      ...Object.values(attributes).map((rows) => Float32Array.from(rows.flat())),
      Uint32Array.from(indices),
    ];
    const sizes = Object.values(attributes).map(([first]) => first.length);
    const start = (index) =>
      columns.slice(0, index).reduce((sum, { byteLength }) => sum + byteLength, 0);
    const gltf = {
      nodes: [{ mesh: 0, translation: origin }],
      meshes: [
        { primitives: [{ attributes: indicesOf(attributes), indices: sizes.length, material: 0 }] },
      ],
      materials: [{ extras }],
      accessors: [
        ...sizes.map((size, bufferView) => ({
          bufferView,
          componentType: FLOAT,
          count: 4,
          type: `VEC${size}`,
        })),
        {
          bufferView: sizes.length,
          componentType: UNSIGNED_INT,
          count: indices.length,
          type: "SCALAR",
        },
      ],
      bufferViews: columns.map(({ byteLength }, at) => ({
        byteOffset: start(at),
        byteLength,
        byteStride: 4 * sizes[at],
      })),
      buffers: [
        {
          uri: this.add(
            `${stem}.bin`,
            Buffer.concat(columns.map(({ buffer }) => Buffer.from(buffer))),
          ),
        },
      ],
    };
    return this.add(`${stem}.gltf`, Buffer.from(JSON.stringify(gltf)));
  }

  /** Writes the stream manifest. A tile's `ground` is the file of its one level. */
  finish(tiles, fields = {}) {
    const corner = (side, pick) =>
      [0, 1, 2].map((axis) => pick(...tiles.map(({ bounds }) => bounds[side][axis])));
    const bounds = { min: corner("min", Math.min), max: corner("max", Math.max) };
    const children = tiles.map(({ ground, ...tile }) => ({
      level: 0,
      lods: [{ file: ground, triangles: 2, error: 0 }],
      ...tile,
    }));
    const manifest = {
      format: 1,
      bounds,
      ...fields,
      root: { level: 1, bounds, children },
      files: this.#files,
    };
    this.#folder.write(
      `assets/terrain/${this.#name}/${this.#name}_stream.json`,
      JSON.stringify(manifest),
    );
  }
}

/** A level tile at height 0, with its bounds. */
export function levelTile(terrain, stem, [x, z], [width, depth], indices) {
  const POSITION = [
    [0, 0, 0],
    [0, 0, depth],
    [width, 0, 0],
    [width, 0, depth],
  ];
  const ground = terrain.addQuad(stem, { origin: [x, 0, z], attributes: { POSITION }, indices });
  return { ground, bounds: { min: [x, 0, z], max: [x + width, 0, z + depth] } };
}

const indicesOf = (object) => Object.fromEntries(Object.keys(object).map((name, at) => [name, at]));
const bigEndian = (value) => Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);

function pngChunk([kind, data]) {
  const body = Buffer.concat([Buffer.from(kind), data]);
  return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

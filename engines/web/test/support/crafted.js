// Terrains written by hand, to hold what no recipe would give.

import { crc32, deflateSync } from "node:zlib";

import { blake3 } from "@noble/hashes/blake3.js";

/** @typedef {{ attributes: Record<string, number[][]>, indices?: number[], name?: string, extras?: object }} Quad */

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

  /** @param {Quad & { origin: number[] }} quad */
  addQuad(stem, quad) {
    return this.addQuads(stem, quad.origin, [quad]);
  }

  /** @param {Quad[]} quads Each is a primitive. */
  addQuads(stem, origin, quads) {
    const [accessors, bufferViews] = [[], []];
    let buffer = Buffer.of();
    function accessorOf(values, componentType, size) {
      const { byteLength } = values;
      const byteStride = size > 1 ? 4 * size : undefined;
      const bufferView =
        bufferViews.push({ byteOffset: buffer.length, byteLength, byteStride }) - 1;
      buffer = Buffer.concat([buffer, Buffer.from(values.buffer)]);
      const type = size > 1 ? `VEC${size}` : "SCALAR";
      return accessors.push({ bufferView, componentType, count: values.length / size, type }) - 1;
    }
    const primitives = quads.map(({ attributes, indices = [0, 1, 2, 2, 1, 3] }, material) => ({
      attributes: Object.fromEntries(
        Object.entries(attributes).map(([name, rows]) => [
          name,
          accessorOf(Float32Array.from(rows.flat()), FLOAT, rows[0].length),
        ]),
      ),
      indices: accessorOf(Uint32Array.from(indices), UNSIGNED_INT, 1),
      material,
    }));
    const pbrMetallicRoughness = { metallicFactor: 0 };
    const gltf = {
      nodes: [{ mesh: 0, translation: origin }],
      meshes: [{ primitives }],
      materials: quads.map(({ name, extras }) => ({ name, extras, pbrMetallicRoughness })),
      accessors,
      bufferViews,
      buffers: [{ uri: this.add(`${stem}.bin`, buffer) }],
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
  const quad = levelQuad([0, 0, 0], [width, depth]);
  const ground = terrain.addQuad(stem, { ...quad, origin: [x, 0, z], indices });
  return { ground, bounds: { min: [x, 0, z], max: [x + width, 0, z + depth] } };
}

/** @returns {Quad} It faces up. */
export function levelQuad([x, y, z], [width, depth]) {
  const POSITION = [x, x + width].flatMap((x) => [z, z + depth].map((z) => [x, y, z]));
  return { attributes: { POSITION } };
}

const bigEndian = (value) => Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);

function pngChunk([kind, data]) {
  const body = Buffer.concat([Buffer.from(kind), data]);
  return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

// Small files of a game's own art, whose colours the tests know.

import { crc32, deflateSync } from "node:zlib";

const SIDE = 16;
const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");

/** @type {(west: number[], east: number[]) => Buffer} A PNG of two halves, each one RGBA colour. */
export function halves(west, east) {
  const row = Array.from({ length: SIDE }, (_, column) => (column < SIDE / 2 ? west : east));
  const rows = Array.from({ length: SIDE }, () => [0, ...row.flat()]);
  const header = Buffer.concat([word(SIDE), word(SIDE), Buffer.of(8, 6, 0, 0, 0)]);
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.from(rows.flat()))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/**
 * A glTF of a level card, 8 m wide and 4 m above its origin, whose eastern half is cut out.
 * @param {number[]} color Three bytes.
 */
export function awning(color) {
  const corners = [0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1];
  const positions = corners.flatMap((share, at) => (at % 2 ? [4, 8 * share - 4] : 8 * share - 4));
  const data = Buffer.from(Float32Array.of(...positions, ...corners).buffer);
  const image = halves([...color, 255], [...color, 0]);
  const floats = { bufferView: 0, componentType: 5126, count: 6 };
  const pbrMetallicRoughness = { baseColorTexture: { index: 0 }, metallicFactor: 0 };
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness, alphaMode: "MASK", doubleSided: true }],
    textures: [{ source: 0 }],
    images: [{ uri: `data:image/png;base64,${image.toString("base64")}` }],
    accessors: [
      { ...floats, type: "VEC3", min: [-4, 4, -4], max: [4, 4, 4] },
      { ...floats, type: "VEC2", bufferView: 1 },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 4 * positions.length },
      { buffer: 0, byteOffset: 4 * positions.length, byteLength: 4 * corners.length },
    ],
    buffers: [
      {
        byteLength: data.length,
        uri: `data:application/octet-stream;base64,${data.toString("base64")}`,
      },
    ],
  });
}

/** @type {(kind: string, data: Buffer) => Buffer} */
function chunk(kind, data) {
  const body = Buffer.concat([Buffer.from(kind), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** @type {(value: number) => Buffer} Big-endian. */
const word = (value) => Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);

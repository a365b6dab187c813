// Reads the glTF that Orogen writes: at most one mesh, under one node, with its images in files.

import { decodeTriangles, decodeVertices } from "./meshopt.js";

/** @typedef {(name: string) => Promise<ArrayBuffer>} Read */
/**
 * @typedef {object} Attribute
 * @property {Uint8Array} bytes
 * @property {number} size
 * @property {keyof typeof COMPONENTS} type
 * @property {boolean} normalized
 * @property {number} stride
 */
/**
 * @typedef {"color" | "normal" | "metallicRoughness" | "emissive" | "occlusion"} Slot
 * @typedef {{ slot: Slot, file: string, set: number, repeats: boolean }} Image
 * @typedef {object} Material Its colours are linear.
 * @property {string} name
 * @property {number[]} color With alpha.
 * @property {number} roughness
 * @property {number} metallic
 * @property {number[]} emissive
 * @property {"OPAQUE" | "MASK" | "BLEND"} alpha
 * @property {number} cutoff
 * @property {boolean} isDoubleSided
 * @property {Image[]} images
 * @property {{ surface?: string, tint?: number[], rock?: number[] }} [extras] A road's, or rock's.
 */
/**
 * @typedef {object} Primitive
 * @property {Record<string, Attribute>} attributes
 * @property {number} vertices
 * @property {Uint32Array} [indices]
 * @property {number[]} placement The translation, then the scale.
 * @property {Material} material
 */
/** @typedef {{ root: any, buffer: Uint8Array<ArrayBuffer> }} Document */

const BYTE = 5120;
const UNSIGNED_BYTE = 5121;
const SHORT = 5122;
const UNSIGNED_SHORT = 5123;
const FLOAT = 5126;
const CLAMP_TO_EDGE = 33071;
/** For each type of component its array, and the value that stands for 1 if it is normalized. */
const COMPONENTS = {
  [BYTE]: { Stored: Int8Array, unit: 127 },
  [UNSIGNED_BYTE]: { Stored: Uint8Array, unit: 255 },
  [SHORT]: { Stored: Int16Array, unit: 32767 },
  [UNSIGNED_SHORT]: { Stored: Uint16Array, unit: 65535 },
  [FLOAT]: { Stored: Float32Array, unit: 1 },
};
/** Where a GLB's JSON starts, and the length of a chunk's header. */
const JSON_START = 20;
const CHUNK_HEADER = 8;

/** @type {Material} That of a collider, a heightmap or a draft: the colour of bare ground. */
export const NO_MATERIAL = {
  name: "",
  color: [0.32, 0.29, 0.22, 1],
  roughness: 1,
  metallic: 0,
  emissive: [0, 0, 0],
  alpha: "OPAQUE",
  cutoff: 0,
  isDoubleSided: false,
  images: [],
};

/** @type {(file: string, read: Read) => Promise<Primitive[]>} */
export async function readPrimitives(file, read) {
  const document = await (file.endsWith(".glb") ? readBinary : readText)(file, read);
  const { root } = document;
  const { translation = [0, 0, 0], scale = [1] } = root.nodes[0];
  /** @type {{ attributes: Record<string, number>, indices: number, material?: number }[]} */
  const primitives = root.meshes?.[0]?.primitives ?? [];
  return primitives.map(({ attributes, indices, material }) => ({
    attributes: Object.fromEntries(
      Object.entries(attributes).map(([name, index]) => [name, attributeAt(document, index)]),
    ),
    vertices: root.accessors[attributes.POSITION].count,
    indices: indicesAt(document, indices),
    placement: [...translation, scale[0]],
    material: material === undefined ? NO_MATERIAL : materialAt(document, material),
  }));
}

/** @type {(values: Float32Array, size: number) => Attribute} */
export function floats(values, size) {
  const bytes = new Uint8Array(values.buffer);
  return { bytes, size, type: FLOAT, normalized: false, stride: 4 * size };
}

/** @type {(attribute: Attribute) => (vertex: number, component: number) => number} */
export function valuesOf({ bytes, type, normalized, stride }) {
  const { Stored, unit } = COMPONENTS[type];
  const width = stride / Stored.BYTES_PER_ELEMENT;
  const buffer = /** @type {ArrayBuffer} */ (bytes.buffer);
  const stored = new Stored(buffer, bytes.byteOffset, bytes.length / Stored.BYTES_PER_ELEMENT);
  const factor = normalized ? 1 / unit : 1;
  return (vertex, component) => factor * stored[vertex * width + component];
}

/** @type {(primitive: Primitive) => Float32Array} */
export function worldPositions({ attributes, vertices, placement }) {
  const stored = valuesOf(attributes.POSITION);
  const positions = new Float32Array(3 * vertices);
  for (let vertex = 0; vertex < vertices; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = placement[axis] + placement[3] * stored(vertex, axis);
    }
  }
  return positions;
}

/** @type {(file: string, read: Read) => Promise<Document>} */
async function readBinary(file, read) {
  const contents = await read(file);
  const end = JSON_START + new DataView(contents).getUint32(12, true);
  const root = JSON.parse(new TextDecoder().decode(contents.slice(JSON_START, end)));
  return { root, buffer: new Uint8Array(contents).subarray(end + CHUNK_HEADER) };
}

/** @type {(file: string, read: Read) => Promise<Document>} */
async function readText(file, read) {
  const root = JSON.parse(new TextDecoder().decode(await read(file)));
  const uri = root.buffers?.[0].uri;
  return {
    root,
    buffer: uri ? new Uint8Array(await read(decodeURIComponent(uri))) : new Uint8Array(),
  };
}

/** @type {(document: Document, index: number) => { bytes: Uint8Array<ArrayBuffer>, stride: number, isPacked: boolean }} */
function viewAt({ root, buffer }, index) {
  const view = root.bufferViews[index];
  const packed = view.extensions?.EXT_meshopt_compression;
  const { byteOffset = 0, byteLength } = packed ?? view;
  const bytes = buffer.subarray(byteOffset, byteOffset + byteLength);
  return { bytes, stride: view.byteStride, isPacked: Boolean(packed) };
}

/** @type {(document: Document, index: number) => Attribute} */
function attributeAt(document, index) {
  const accessor = document.root.accessors[index];
  const { bytes, stride, isPacked } = viewAt(document, accessor.bufferView);
  return {
    bytes: isPacked ? decodeVertices(bytes, accessor.count, stride) : bytes,
    size: Number(accessor.type.at(-1)),
    type: accessor.componentType,
    normalized: accessor.normalized ?? false,
    stride,
  };
}

/** @type {(document: Document, index: number) => Uint32Array} */
function indicesAt(document, index) {
  const { bufferView, count, componentType } = document.root.accessors[index];
  const { bytes, isPacked } = viewAt(document, bufferView);
  if (isPacked) return decodeTriangles(bytes, count);
  const Stored = componentType === UNSIGNED_SHORT ? Uint16Array : Uint32Array;
  return new Uint32Array(new Stored(bytes.buffer, bytes.byteOffset, count));
}

/** @type {(document: Document, index: number) => Material} With glTF's defaults. */
function materialAt(document, index) {
  const material = document.root.materials[index];
  const { pbrMetallicRoughness: pbr = {} } = material;
  return {
    name: material.name ?? "",
    color: pbr.baseColorFactor ?? [1, 1, 1, 1],
    roughness: pbr.roughnessFactor ?? 1,
    metallic: pbr.metallicFactor ?? 1,
    emissive: material.emissiveFactor ?? [0, 0, 0],
    alpha: material.alphaMode ?? "OPAQUE",
    cutoff: material.alphaCutoff ?? 0.5,
    isDoubleSided: material.doubleSided ?? false,
    extras: material.extras,
    images: [
      imageOf(document, "color", pbr.baseColorTexture),
      imageOf(document, "normal", material.normalTexture),
      imageOf(document, "metallicRoughness", pbr.metallicRoughnessTexture),
      imageOf(document, "emissive", material.emissiveTexture),
      imageOf(document, "occlusion", material.occlusionTexture),
    ].filter((image) => image !== undefined),
  };
}

/** @type {(document: Document, slot: Slot, texture?: { index: number, texCoord?: number }) => Image | undefined} */
function imageOf({ root }, slot, texture) {
  if (!texture) return undefined;
  const { source, sampler } = root.textures[texture.index];
  const file = decodeURIComponent(root.images[source].uri ?? "");
  const repeats = root.samplers[sampler].wrapS !== CLAMP_TO_EDGE;
  return { slot, file, set: texture.texCoord ?? 0, repeats };
}

// Reads the glTF that Orogen writes: at most one mesh, under one node.

import { decodeTriangles, decodeVertices } from "./meshopt.js";

/** @import { Read } from "../files.js" */
/**
 * @typedef {object} Attribute
 * @property {Uint8Array} bytes
 * @property {number} size
 * @property {number} type
 * @property {boolean} normalized
 * @property {number} stride
 */
/**
 * @typedef {{ image: Uint8Array<ArrayBuffer>, set: number }} Embedded
 * @typedef {object} Model
 * @property {Record<string, Attribute>} attributes
 * @property {number} vertices
 * @property {Uint32Array} [indices]
 * @property {number[]} placement The translation, then the scale.
 * @property {Embedded} [color]
 * @property {Embedded} [normal]
 */
/** @typedef {{ root: any, buffer: Uint8Array<ArrayBuffer> }} Document */

const SHORT = 5122;
const UNSIGNED_SHORT = 5123;
const FLOAT = 5126;
/** Where a GLB's JSON starts, and the length of a chunk's header. */
const JSON_START = 20;
const CHUNK_HEADER = 8;

/** @type {(file: string, read: Read) => Promise<Model | undefined>} */
export async function readModel(file, read) {
  const document = await (file.endsWith(".glb") ? readBinary : readText)(file, read);
  const { root } = document;
  if (!root.meshes?.length) return undefined;
  const { attributes, indices } = root.meshes[0].primitives[0];
  const { translation = [0, 0, 0], scale = [1] } = root.nodes[0];
  const material = root.materials?.[0];
  return {
    attributes: Object.fromEntries(
      Object.entries(attributes).map(([name, index]) => [name, attributeAt(document, index)]),
    ),
    vertices: root.accessors[attributes.POSITION].count,
    indices: indicesAt(document, indices),
    placement: [...translation, scale[0]],
    color: embedded(document, material?.pbrMetallicRoughness.baseColorTexture),
    normal: embedded(document, material?.normalTexture),
  };
}

/** @type {(values: Float32Array, size: number) => Attribute} */
export function floats(values, size) {
  const bytes = new Uint8Array(values.buffer);
  return { bytes, size, type: FLOAT, normalized: false, stride: 4 * size };
}

/** @type {(model: Model) => Float32Array} */
export function worldPositions({ attributes, vertices, placement }) {
  const { bytes, type, stride } = attributes.POSITION;
  const Stored = { [FLOAT]: Float32Array, [SHORT]: Int16Array }[type] ?? Uint16Array;
  const width = stride / Stored.BYTES_PER_ELEMENT;
  const buffer = /** @type {ArrayBuffer} */ (bytes.buffer);
  const stored = new Stored(buffer, bytes.byteOffset, vertices * width);
  const positions = new Float32Array(3 * vertices);
  for (let vertex = 0; vertex < vertices; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = placement[axis] + placement[3] * stored[vertex * width + axis];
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

/** @type {(document: Document, texture?: { index: number, texCoord?: number }) => Embedded | undefined} */
function embedded(document, texture) {
  if (!texture) return undefined;
  const { images, textures } = document.root;
  const { bufferView } = images[textures[texture.index].source];
  if (bufferView === undefined) return undefined;
  return { image: viewAt(document, bufferView).bytes, set: texture.texCoord ?? 0 };
}

// Reads the glTF that Orogen writes: one mesh under one node.

import { decodeTriangles, decodeVertices } from "./meshopt.js";

/**
 * @typedef {{ bytes: Uint8Array, size: number, type: number, normalized: boolean, stride: number }} Attribute
 * @typedef {{ image: Uint8Array<ArrayBuffer>, set: number }} Embedded
 * @typedef {object} Model
 * @property {Record<string, Attribute>} attributes
 * @property {number} vertices
 * @property {Uint32Array} indices
 * @property {number[]} placement The translation, then the scale.
 * @property {Embedded | undefined} color
 * @property {Embedded | undefined} normal
 */

const UNSIGNED_SHORT = 5123;

/**
 * @param {string} file
 * @param {(name: string) => Promise<ArrayBuffer>} read
 * @returns {Promise<Model>}
 */
export async function readModel(file, read) {
  const contents = await read(file);
  const isBinary = file.endsWith(".glb");
  const text = isBinary
    ? contents.slice(20, 20 + new DataView(contents).getUint32(12, true))
    : contents;
  const root = JSON.parse(new TextDecoder().decode(text));
  const buffer = isBinary
    ? new Uint8Array(contents, 28 + text.byteLength)
    : new Uint8Array(await read(decodeURIComponent(root.buffers[0].uri)));

  /** @type {(range: { byteOffset: number, byteLength: number }) => Uint8Array<ArrayBuffer>} */
  const slice = ({ byteOffset, byteLength }) =>
    buffer.subarray(byteOffset, byteOffset + byteLength);
  /** @param {number} index */
  const accessor = (index) => {
    const view = root.bufferViews[root.accessors[index].bufferView];
    const packed = view.extensions?.EXT_meshopt_compression;
    return {
      ...root.accessors[index],
      stride: view.byteStride,
      isPacked: Boolean(packed),
      bytes: slice(packed ?? view),
    };
  };
  /** @type {(index: number) => Attribute} */
  const attribute = (index) => {
    const {
      bytes,
      isPacked,
      count,
      stride,
      type,
      componentType,
      normalized = false,
    } = accessor(index);
    const decoded = isPacked ? decodeVertices(bytes, count, stride) : bytes;
    return { bytes: decoded, size: Number(type.at(-1)), type: componentType, normalized, stride };
  };
  /** @type {(texture?: { index: number, texCoord?: number }) => Embedded | undefined} */
  const embedded = (texture) => {
    const view =
      texture && root.bufferViews[root.images[root.textures[texture.index].source].bufferView];
    return view && { image: slice(view), set: texture?.texCoord ?? 0 };
  };

  const { attributes, indices } = root.meshes[0].primitives[0];
  const { bytes, isPacked, count, componentType } = accessor(indices);
  const Stored = componentType === UNSIGNED_SHORT ? Uint16Array : Uint32Array;
  const { translation = [0, 0, 0], scale = [1] } = root.nodes[0];
  return {
    attributes: Object.fromEntries(
      Object.entries(attributes).map(([name, index]) => [name, attribute(index)]),
    ),
    vertices: root.accessors[attributes.POSITION].count,
    indices: isPacked
      ? decodeTriangles(bytes, count)
      : new Uint32Array(new Stored(bytes.buffer, bytes.byteOffset, count)),
    placement: [...translation, scale[0]],
    color: embedded(root.materials[0].pbrMetallicRoughness.baseColorTexture),
    normal: embedded(root.materials[0].normalTexture),
  };
}

// A request for each kind of file, which makes three.js's objects of what a worker has read.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DataArrayTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Sphere,
  Vector3,
} from "three";

import { INSTANCE_FLOATS } from "#view/clusters.js";
import { isRock } from "#view/shaders/rock.js";
import { footprint } from "#view/vector.js";
import { fileOf, nodesOf } from "../manifest.js";

/** @import { Texture } from "three" */
/** @import { Group } from "#view/clusters.js" */
/** @import { Image } from "#view/read/gltf.js" */
/** @import { RgbaImage } from "#view/read/png.js" */
/** @import { SurfaceEntry } from "#view/shaders/surface.js" */
/** @import { Bounds } from "#view/vector.js" */
/** @import { Listing, Node } from "../manifest.js" */
/** @import { Job } from "../worker/jobs.js" */
/** @import { DecodedMesh, DecodedPrimitive } from "../worker/mesh.js" */
/** @import { Triangles } from "../worker/navmesh.js" */
/** @import { Request, Resource } from "./store.js" */
/**
 * @typedef {DecodedPrimitive & { geometry: BufferGeometry }} Primitive
 * @typedef {Resource & { origin: number[], primitives: Primitive[] }} MeshFile
 * @typedef {Resource & RgbaImage & { texture: DataTexture }} MapFile
 * @typedef {Resource & RgbaImage & { texture: DataArrayTexture, layers: number }} SplatFiles
 * @typedef {Resource & { texture: Texture }} ImageFile
 * @typedef {Resource & { origin: number[], groups: Group[] }} PlacementFile
 * @typedef {Resource & { layers: Uint8Array[] }} SurfaceFiles
 */

/** Meshes and images stay in main memory too, for queries and in case the context is lost. */
const MESH_COPIES = 2;
export const IMAGE_COPIES = 1 + 4 / 3;
const BYTES_A_TEXEL = 4;
const BYTES_A_TRIANGLE = 80;
/** For the rest, whose sizes in memory are not known until they have loaded. */
const BYTES_A_FILE_BYTE = 4;
/** The shaders filter the layers of array textures themselves. */
const ANISOTROPY = 4;

/**
 * @param {Listing} listing
 * @param {string} name
 * @param {{ triangles?: number, isModel?: boolean }} [options] A model's vertices are relative to (0, 0, 0).
 * @returns {Request<MeshFile>}
 */
export function meshRequest(listing, name, { triangles, isModel = false } = {}) {
  const job = jobOf("mesh", listing, withBuffer(listing, name));
  const bytes = triangles === undefined ? bytesByFiles(job) : BYTES_A_TRIANGLE * triangles;
  return requestOf({ ...job, isModel }, bytes, meshFileOf);
}

/** @type {(listing: Listing, name: string, bounds: Bounds) => Request<Resource & Triangles>} */
export function navmeshRequest(listing, name, bounds) {
  const job = { ...jobOf("navmesh", listing, withBuffer(listing, name)), tile: footprint(bounds) };
  return requestOf(job, bytesByFiles(job), (/** @type {Triangles} */ triangles) => ({
    ...triangles,
    bytes: sum(Object.values(triangles).map(({ byteLength }) => byteLength)),
  }));
}

/** @type {(listing: Listing, name: string, map: { texels: number, isColor?: boolean }) => Request<MapFile>} */
export function mapRequest(listing, name, { texels, isColor = false }) {
  return requestOf(jobOf("maps", listing, [name]), imageBytes(texels), (image) => {
    const texture = filtered(new DataTexture(image.pixels, image.width, image.height));
    if (isColor) texture.colorSpace = SRGBColorSpace;
    return { ...image, ...ownerOf(texture, image.width * image.height), texture };
  });
}

/** @type {(listing: Listing, names: string[], texels: number) => Request<SplatFiles>} */
export function splatsRequest(listing, names, texels) {
  const layers = names.length;
  return requestOf(jobOf("maps", listing, names), imageBytes(layers * texels), (image) => {
    const { pixels, width, height } = image;
    const texture = filtered(new DataArrayTexture(pixels, width, height, layers));
    return { ...image, ...ownerOf(texture, layers * width * height), texture, layers };
  });
}

/** @type {(listing: Listing, name: string, texels: number) => Request<Resource & RgbaImage>} */
export function densityRequest(listing, name, texels) {
  const job = jobOf("maps", listing, [name]);
  return requestOf(job, BYTES_A_TEXEL * texels, (image) => ({
    ...image,
    bytes: image.pixels.length,
  }));
}

/** @type {(listing: Listing, image: Image) => Request<ImageFile>} One of a glTF material's. */
export function imageRequest(listing, { file, slot, repeats, set }) {
  const isColor = slot === "color" || slot === "emissive";
  /** @type {Job} */
  const job = { kind: "image", files: [{ ...fileOf(listing, file), isGames: !(file in listing) }] };
  const request = requestOf(job, bytesByFiles(job), ({ pixels, width, height }) => {
    const texture = filtered(new DataTexture(pixels, width, height));
    texture.channel = set;
    if (isColor) texture.colorSpace = SRGBColorSpace;
    if (repeats) texture.wrapS = texture.wrapT = RepeatWrapping;
    return { ...ownerOf(texture, width * height), texture };
  });
  return { ...request, key: `${request.key} ${isColor} ${repeats} ${set}` };
}

/** @type {(listing: Listing, surface: SurfaceEntry, side: number) => Request<SurfaceFiles>} */
export function surfaceRequest(listing, { color, normal, height_roughness }, side) {
  const job = { ...jobOf("surface", listing, [color, normal, height_roughness]), side };
  const bytes = 2 * BYTES_A_TEXEL * side * side;
  return requestOf(job, bytes, (layers) => ({ layers, bytes }));
}

/** @type {(listing: Listing, name: string, corner: number[]) => Request<PlacementFile>} */
export function placementsRequest(listing, name, [x, , z]) {
  const origin = [x, 0, z];
  const job = { ...jobOf("placements", listing, [name]), origin };
  return requestOf(job, bytesByFiles(job), (/** @type {Group[]} */ groups) => {
    const floatsOf = (/** @type {Group} */ { floats, heights }) =>
      floats.length * (1 + heights.length / INSTANCE_FLOATS);
    return { origin, groups, bytes: Float32Array.BYTES_PER_ELEMENT * sum(groups.map(floatsOf)) };
  });
}

/** @type {(listing: Listing, name: string) => Request<Resource & { children: Node[] }>} */
export function pageRequest(listing, name) {
  const job = jobOf("json", listing, [name]);
  const bytes = bytesByFiles(job);
  return requestOf(job, bytes, (page) => ({ children: nodesOf(page), bytes }));
}

/** @type {(bounds: Bounds) => Box3} */
export const boxOf = ({ min, max }) => new Box3(new Vector3(...min), new Vector3(...max));

/** @type {<T extends Texture>(texture: T) => T} */
export function filtered(texture) {
  return Object.assign(texture, {
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: texture instanceof DataArrayTexture ? 1 : ANISOTROPY,
    needsUpdate: true,
  });
}

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(listing: Listing, name: string) => string[]} The files of a mesh. */
function withBuffer(listing, name) {
  const buffer = name.replace(/\.gltf$/, ".bin");
  return buffer !== name && buffer in listing ? [name, buffer] : [name];
}

/** @type {(kind: Job["kind"], listing: Listing, names: string[]) => Job} */
const jobOf = (kind, listing, names) => ({ kind, files: names.map((it) => fileOf(listing, it)) });

/** @type {<T extends Resource>(job: Job, bytes: number, build: (result: any) => T) => Request<T>} */
const requestOf = (job, bytes, build) => ({ key: JSON.stringify(job), job, bytes, build });

/** @type {(job: Job) => number} */
const bytesByFiles = ({ files }) => BYTES_A_FILE_BYTE * sum(files.map(({ bytes = 0 }) => bytes));

/** @type {(texels: number) => number} */
const imageBytes = (texels) => Math.ceil(IMAGE_COPIES * BYTES_A_TEXEL * texels);

/** @type {(texture: Texture, texels: number) => Resource} */
const ownerOf = (texture, texels) => ({
  bytes: imageBytes(texels),
  dispose: () => texture.dispose(),
});

/** @type {(mesh: DecodedMesh) => MeshFile} */
function meshFileOf({ origin, primitives: decoded }) {
  const primitives = decoded.map((primitive) => ({
    ...primitive,
    geometry: geometryOf(primitive),
  }));
  const dispose = () => primitives.forEach(({ geometry }) => geometry.dispose());
  return { origin, primitives, bytes: sum(decoded.map(primitiveBytes)), dispose };
}

/** @type {(primitive: DecodedPrimitive) => BufferGeometry} */
function geometryOf(primitive) {
  const { attributes, indices, bounds } = primitive;
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  for (const [name, { values, size }] of Object.entries(attributes)) {
    geometry.setAttribute(name, new BufferAttribute(values, size));
  }
  // three.js declares `color` in its shaders, or not, as a material has `vertexColors`.
  if (isRock(primitive) && attributes.color)
    geometry.setAttribute("rockColor", geometry.getAttribute("color"));
  geometry.boundingBox = boxOf(bounds);
  geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
  return geometry;
}

/** @type {(primitive: DecodedPrimitive) => number} */
function primitiveBytes({ attributes, indices, grid }) {
  const drawn = [indices, ...Object.values(attributes).map(({ values }) => values)];
  const gridBytes = grid.starts.byteLength + grid.triangles.byteLength;
  return MESH_COPIES * sum(drawn.map(({ byteLength }) => byteLength)) + gridBytes;
}

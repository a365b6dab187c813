// What a worker can make of files.

import { groupsOf } from "#view/clusters.js";
import { readPlacements } from "#view/read/placements.js";
import { isPlainPng, readRgbaPng } from "#view/read/png.js";
import { subtract } from "#view/vector.js";
import { decodeMesh } from "./mesh.js";
import { decodeNavmesh } from "./navmesh.js";
import { packSurface } from "./surface.js";

/** @import { Read } from "#view/read/gltf.js" */
/** @import { RgbaImage } from "#view/read/png.js" */
/** @import { Rectangle } from "#view/vector.js" */
/** @import { FileEntry } from "../manifest.js" */
/**
 * @typedef {object} Job
 * @property {"mesh" | "navmesh" | "maps" | "image" | "surface" | "placements" | "json"} kind
 * @property {FileEntry[]} files
 * @property {boolean} [isModel] Of a mesh.
 * @property {Rectangle} [tile] That of a navmesh.
 * @property {number} [side] Of a surface's layers.
 * @property {number[]} [origin] What placements are to be relative to. Its y is 0.
 *
 * @typedef {{ id: number, result?: unknown, failure?: { file: string, reason: string } }} Reply
 */

/** @type {Record<Job["kind"], (job: Job, read: Read) => Promise<unknown>>} */
export const JOBS = {
  mesh: ({ files, isModel }, read) =>
    decodeMesh(files[0].name, read, isModel ? [0, 0, 0] : undefined),

  navmesh: ({ files, tile = { min: [], max: [] } }, read) =>
    decodeNavmesh(files[0].name, read, tile),

  /** They come as the layers of one image. */
  async maps({ files }, read) {
    const images = await readImages(files, read);
    const pixels = new Uint8Array(images.length * images[0].pixels.length);
    images.forEach((image, layer) => pixels.set(image.pixels, layer * image.pixels.length));
    return { ...images[0], pixels };
  },

  async image({ files }, read) {
    const file = await read(files[0].name);
    return isPlainPng(file) ? readRgbaPng(file) : readAnyImage(file);
  },

  surface: async ({ files, side = 1 }, read) => packSurface(await readImages(files, read), side),

  async placements({ files: [{ name }], origin = [0, 0, 0] }, read) {
    const lists = readPlacements(name, await read(name));
    for (const placement of lists.flatMap(([, list]) => list)) {
      placement.position = subtract(placement.position, origin);
    }
    return lists.flatMap(groupsOf);
  },

  json: async ({ files }, read) => JSON.parse(new TextDecoder().decode(await read(files[0].name))),
};

/**
 * @param {FileEntry[]} files
 * @param {Read} read
 */
const readImages = (files, read) =>
  Promise.all(files.map(({ name }) => read(name).then(readRgbaPng)));

/**
 * The browser's decoder loses the colours of clear texels. The result is not left as an
 * `ImageBitmap`, since WebKitGTK cannot make a texture of one from a worker.
 * @type {(file: ArrayBuffer) => Promise<RgbaImage>}
 */
async function readAnyImage(file) {
  const bitmap = await createImageBitmap(new Blob([file]), { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("the browser cannot decode it");
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
  return {
    width,
    height,
    pixels: new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer),
  };
}

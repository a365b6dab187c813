// A tile's splat maps, from which the materials are blended afresh for each pixel.

import { layeredTexture } from "./draw/texture.js";
import { areaOf, dataOf } from "./manifest.js";

/** @import { Read } from "./files.js" */
/** @import { Manifest } from "./manifest.js" */
/** @import { Context } from "./tiles.js" */
/** @typedef {{ texture: WebGLTexture, count: number, area: number[] }} Splats */

export const MOST_SPLAT_MAPS = 8;
/** Where a cell takes fewer pixels, a mesh's own colours do as well. */
const LEAST_PIXELS = 0.15;
/** Larger maps would take too much memory. */
const MOST_SAMPLES_A_SIDE = 4097;

/** @type {(context: Context, tile: number[] | undefined) => Splats | undefined} */
export function wantSplats({ gl, files, manifest, pixelsAt }, tile) {
  const names = dataOf(manifest, "splat", tile).map(({ file }) => file);
  if (names.length === 0 || !manifest.spacing) return undefined;
  const [spacingX, spacingZ] = manifest.spacing;
  const { min, max } = areaOf(manifest, tile);
  const cells = Math.max((max[0] - min[0]) / spacingX, (max[2] - min[2]) / spacingZ);
  const pixels = spacingX * pixelsAt({ min, max });
  if (pixels < LEAST_PIXELS / 8) files.drop(names[0]);
  if (pixels < LEAST_PIXELS || cells >= MOST_SAMPLES_A_SIDE) return undefined;

  /** @param {Read} read */
  const load = async (read) => {
    const texture = await layeredTexture(gl, await Promise.all(names.map(read)));
    return { texture, count: names.length, dispose: () => gl.deleteTexture(texture) };
  };
  const loaded = files.want(names[0], load, String(names.map((name) => files.hash(name))));
  return loaded && { ...loaded, area: [min[0], min[2], max[0], max[2]] };
}

/** @type {(manifest: Manifest) => number[][]} The materials' linear colours. */
export function colorsOf({ materials = [] }) {
  return materials.map(({ color }) => color.map((byte) => (byte / 255) ** 2.2));
}

/** @type {(manifest: Manifest) => Float32Array} For each splat map, four colours as columns. */
export function paletteOf(manifest) {
  const palette = new Float32Array(16 * MOST_SPLAT_MAPS);
  palette.set(colorsOf(manifest).flatMap((color) => [...color, 1]));
  return palette;
}

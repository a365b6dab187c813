// A tile's splat maps and its baked colour, from which the materials are blended for each pixel.

import { layeredTexture } from "./draw/texture.js";
import { areaOf, dataOf } from "./manifest.js";
import { readRgbaPng } from "./read/png.js";
import { wantTexture } from "./textures.js";

/** @import { Read } from "./files.js" */
/** @import { Context } from "./tiles.js" */
/**
 * @typedef {object} TileMaps Images that have a texel at each sample of an area.
 * @property {number[]} area The least x and z, then the greatest.
 * @property {WebGLTexture} [baked]
 * @property {WebGLTexture} [shade]
 * @property {{ texture: WebGLTexture, count: number }} [splats]
 */

/** Where a cell takes fewer pixels, the baked colour or a mesh's own colours do as well. */
const LEAST_PIXELS = 0.15;
/** Larger splat maps would take too much memory. */
const MOST_SAMPLES_A_SIDE = 4097;

/**
 * @param {Context} context
 * @param {number[] | undefined} tile
 * @param {{ hasColors: boolean }} [mesh] Its ground, once that has come.
 * @returns {TileMaps | undefined}
 */
export function wantTileMaps(context, tile, mesh) {
  const { manifest } = context;
  if (!manifest.spacing) return undefined;
  const [spacingX, spacingZ] = manifest.spacing;
  const { min, max } = areaOf(manifest, tile);
  const cells = Math.max((max[0] - min[0]) / spacingX, (max[2] - min[2]) / spacingZ);
  const [color] = dataOf(manifest, "color", tile);
  const [shade] = dataOf(manifest, "shade", tile);
  const hasOnlySplats = !color && mesh?.hasColors === false;
  const cellPixels = hasOnlySplats ? Infinity : spacingX * context.pixelsAt({ min, max });
  return {
    area: [min[0], min[2], max[0], max[2]],
    baked: color && wantTexture(context, color.file, { isColor: true, repeats: false }),
    shade: shade && wantTexture(context, shade.file, { isColor: false, repeats: false }),
    splats: cells < MOST_SAMPLES_A_SIDE ? wantSplats(context, tile, cellPixels) : undefined,
  };
}

/** @type {(context: Context, tile: number[] | undefined, cellPixels: number) => TileMaps["splats"]} */
function wantSplats({ gl, files, manifest }, tile, cellPixels) {
  const names = dataOf(manifest, "splat", tile).map(({ file }) => file);
  if (names.length === 0) return undefined;
  if (cellPixels < LEAST_PIXELS / 8) files.drop(names[0]);
  if (cellPixels < LEAST_PIXELS) return undefined;

  /** @param {Read} read */
  const load = async (read) => {
    const images = await Promise.all(names.map((name) => read(name).then(readRgbaPng)));
    const texture = layeredTexture(gl, images);
    return { texture, count: names.length, dispose: () => gl.deleteTexture(texture) };
  };
  return files.want(names[0], load, String(names.map((name) => files.hash(name))));
}

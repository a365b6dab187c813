// The terrain's image files on the GPU. Each is loaded once, however many meshes name it.

import { imageTexture } from "./draw/texture.js";

/** @import { Sampling } from "./draw/texture.js" */
/** @import { Read } from "./files.js" */
/** @import { Material, Slot } from "./read/gltf.js" */
/** @import { SurfaceEntry } from "./shaders/surface.js" */
/** @import { Context } from "./tiles.js" */
/** @typedef {Partial<Record<Slot, WebGLTexture>>} Maps Those of a material that have come. */
/** @typedef {{ entry: SurfaceEntry, images: WebGLTexture[] }} SurfaceImages */

/** @type {Slot[]} */
const COLORED_SLOTS = ["color", "emissive"];

/** @type {(context: Context, file: string, sampling: Sampling) => WebGLTexture | undefined} */
export function wantTexture({ gl, files }, file, sampling) {
  /** @param {Read} read */
  const load = async (read) => {
    const texture = await imageTexture(gl, await read(file), sampling);
    return { texture, dispose: () => gl.deleteTexture(texture) };
  };
  return files.want(file, load)?.texture;
}

/**
 * The game's own images, which `color: Textures` names, are not the terrain's and cannot be read.
 * @type {(context: Context, material: Material, slots?: Slot[]) => Maps}
 */
export function wantMaps(context, { images }, slots) {
  /** @type {Maps} */
  const maps = {};
  for (const { slot, file, repeats } of images) {
    if (!context.files.has(file) || slots?.includes(slot) === false) continue;
    maps[slot] = wantTexture(context, file, { isColor: COLORED_SLOTS.includes(slot), repeats });
  }
  return maps;
}

/** @type {(context: Context) => SurfaceImages[]} Those whose three images have all come. */
export function wantSurfaces(context) {
  return (context.manifest.surfaces ?? []).flatMap((entry) => {
    const files = [entry.color, entry.normal, entry.height_roughness];
    const images = files.flatMap(
      (file) => wantTexture(context, file, { isColor: file === entry.color, repeats: true }) ?? [],
    );
    return images.length === files.length ? [{ entry, images }] : [];
  });
}

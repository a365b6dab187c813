// What the primitives of the roads' files are made of.

import { toLinear } from "./shaders/surface.js";
import { length, scale, subtract } from "./vector.js";

/** @import { Manifest } from "./manifest.js" */
/** @import { Material } from "./read/gltf.js" */
/** @import { SurfaceEntry } from "./shaders/surface.js" */

/** Factors that are nearer than this are one, rounded in two ways. */
const SAME_TINT = 1e-3;

/** @type {(material: Material) => boolean} Unlike parapets, piers and tunnels, it is walked on. */
export const isPaving = ({ name }) => !name.startsWith("masonry");

/** @type {(material: Material, manifest: Manifest) => { surface?: SurfaceEntry, mean: number[] }} */
export function finishOf(material, { surfaces = [], ways = [] }) {
  const factor = material.color.slice(0, 3);
  const surface = surfaces.find(({ color }) => material.images.some(({ file }) => file === color));
  if (!surface) return { mean: factor };
  // glTF cannot brighten an image, and so it has only the hue of a tint that does.
  /** @param {number[]} tint */
  const isStoredAsFactor = (tint) =>
    length(subtract(scale(tint, 1 / Math.max(1, ...tint)), factor)) < SAME_TINT;
  const paved = isPaving(material) ? ways.filter((way) => way.surface === surface.name) : [];
  const tint = paved.map((way) => way.tint ?? factor).find(isStoredAsFactor) ?? factor;
  return { surface, mean: surface.mean.map((byte, channel) => toLinear(byte) * tint[channel]) };
}

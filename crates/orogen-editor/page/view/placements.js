// A tile's scatter, props and rows, on the level of detail that it shows.

import { INSTANCE_FLOATS, groupsOf } from "./clusters.js";
import { areaOf, dataOf } from "./manifest.js";
import { readPlacements } from "./read/placements.js";

/** @import { Group } from "./clusters.js" */
/** @import { Files, Read } from "./files.js" */
/** @import { Models, Variation } from "./models.js" */
/** @import { Context, Patch } from "./tiles.js" */
/** @typedef {{ group: Group, variation: Variation }} Instances */

/** A tile's file is loaded once a metre there takes so many pixels. Far beyond, it is let go. */
const LEAST_PIXELS = 0.02;

/**
 * Each stands on the level of detail that `ground` shows. A marker has no model.
 * @type {(context: Context, models: Models, ground: Patch[]) => { instances: Instances[], markers: Group[] }}
 */
export function wantPlacements({ files, manifest, pixelsAt }, models, ground) {
  const modelOf = new Map(manifest.placements?.map(({ name, model }) => [name, model]));
  const levels = new Map(ground.map(({ tile, level }) => [`${tile?.x},${tile?.z}`, level]));
  const instances = [];
  const markers = [];
  for (const { file, tile } of dataOf(manifest, "scatter")) {
    const pixels = pixelsAt(areaOf(manifest, tile));
    const level = levels.get(String(tile ?? [0, 0]));
    for (const group of wantGroups(files, file, pixels)) {
      moveToLevel(group, level);
      const variation = models.variation(modelOf.get(group.name), group.variation);
      if (variation) {
        models.want(variation, group.largest * pixels);
        instances.push({ group, variation });
      } else {
        markers.push(group);
      }
    }
  }
  return { instances, markers };
}

/** @type {(files: Files, file: string, pixels: number) => Group[]} */
function wantGroups(files, file, pixels) {
  /** @param {Read} read */
  const load = async (read) => {
    return { groups: readPlacements(file, await read(file)).flatMap(groupsOf), dispose() {} };
  };
  if (pixels < LEAST_PIXELS / 8) files.drop(file);
  return pixels < LEAST_PIXELS ? [] : (files.want(file, load)?.groups ?? []);
}

/** @type {(group: Group, level?: number) => void} */
function moveToLevel(group, level) {
  if (level === undefined || level === group.level || level >= group.heights.length) return;
  group.heights[level].forEach((height, at) => (group.floats[INSTANCE_FLOATS * at + 1] = height));
  group.level = level;
}

// Sorts the shown pieces' scatter, props and rows into batches, across tiles.

import { INSTANCE_FLOATS } from "#view/clusters.js";
import { add } from "#view/vector.js";
import { modelOf } from "../manifest.js";
import { mostPixels } from "../view.js";

/** @import { Cluster, Group } from "#view/clusters.js" */
/** @import { Piece } from "../ground/piece.js" */
/** @import { Context } from "../stream.js" */
/** @import { View } from "../view.js" */
/** @import { Batch } from "./batch.js" */
/** @import { Variation, Variations } from "./variations.js" */
/**
 * @typedef {object} Instances Those of one variation and one name in one piece.
 * @property {Group} group
 * @property {number[]} origin What its positions are relative to.
 * @property {Float32Array} [heights] Those on the level of detail that is shown.
 * @property {Variation} variation
 */

/** What stands within so many of its radii of the view may cast a shadow into it. */
const SHADOW_RADII = 4;

/** @type {(context: Context, pieces: Piece[], variations: Variations) => Instances[]} */
export function wantInstances(context, pieces, variations) {
  const all = [];
  for (const { placements, lod } of pieces) {
    if (!placements) continue;
    const { origin, groups } = placements;
    for (const group of groups) {
      const { name, variation: number, bounds } = group;
      const variation = variations.find(context, {
        name,
        number,
        model: modelOf(context.manifest, name),
      });
      if (!variation) continue;
      const pixels = mostPixels(context.views, {
        min: add(bounds.min, origin),
        max: add(bounds.max, origin),
      });
      variation.pixels = Math.max(variation.pixels, group.largest * pixels);
      all.push({ group, origin, heights: group.heights[lod], variation });
    }
  }
  return all;
}

/** Fills batches with what is in sight, and then with what may cast a shadow into sight. */
export class InstanceSorter {
  #views;
  #origin;
  #viewDistance;
  /** @type {{ batch: Batch, floats: Float32Array, at: number, x: number, y: number, z: number }[]} */
  #casters = [];

  /**
   * @param {Context} context
   * @param {number[]} origin That of the batches.
   */
  constructor({ views, settings }, origin) {
    this.#views = views;
    this.#origin = origin;
    this.#viewDistance = settings.viewDistance;
  }

  /** @param {Instances} instances */
  addSeen(instances) {
    if (!this.#isNearView(instances, instances.group)) return;
    for (const cluster of instances.group.clusters) {
      if (this.#isNearView(instances, cluster)) this.#addEach(instances, cluster);
    }
  }

  addCasters() {
    for (const { batch, floats, at, x, y, z } of this.#casters) batch.add(floats, at, x, y, z);
  }

  /** @type {(instances: Instances, cluster: Cluster) => boolean} */
  #isNearView({ origin, variation }, { bounds: { min, max }, largest }) {
    const x = origin[0] + (min[0] + max[0]) / 2;
    const y = (min[1] + max[1]) / 2;
    const z = origin[2] + (min[2] + max[2]) / 2;
    const spread =
      Math.sqrt((max[0] - min[0]) ** 2 + (max[1] - min[1]) ** 2 + (max[2] - min[2]) ** 2) / 2;
    const reach = spread + SHADOW_RADII * largest * variation.radius;
    return this.#views.some(
      (view) => view.metresOutside(x, y, z, view.distanceTo(x, y, z) + spread) < reach,
    );
  }

  /** @type {(instances: Instances, cluster: Cluster) => void} */
  #addEach({ group, origin, heights, variation }, cluster) {
    const { floats } = group;
    const views = this.#views;
    const [startX, startY, startZ] = this.#origin;
    const first = cluster.floats.byteOffset / Float32Array.BYTES_PER_ELEMENT;
    for (let at = first; at < first + cluster.floats.length; at += INSTANCE_FLOATS) {
      const x = origin[0] + floats[at];
      const y = heights ? heights[at / INSTANCE_FLOATS] : floats[at + 1];
      const z = origin[2] + floats[at + 2];
      let outside = Infinity;
      let pixels = 0;
      for (let index = 0; index < views.length; index++) {
        const view = views[index];
        const distance = view.distanceTo(x, y, z);
        if (distance > this.#viewDistance) continue;
        outside = Math.min(outside, view.metresOutside(x, y, z, distance));
        pixels = Math.max(pixels, view.pixelsAt(distance));
      }
      const scale = floats[at + 3];
      const radius = scale * variation.radius;
      const batch = outside < SHADOW_RADII * radius && variation.batchAt(scale * pixels);
      if (!batch) continue;
      if (outside < radius) batch.add(floats, at, x - startX, y - startY, z - startZ);
      else this.#casters.push({ batch, floats, at, x: x - startX, y: y - startY, z: z - startZ });
    }
  }
}

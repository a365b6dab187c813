// Sorts the instances in a view by their levels of detail, so that each level is drawn once.

import { INSTANCE_FLOATS } from "./clusters.js";
import { modelLod, nearestLoaded } from "./lod.js";
import { distanceTo, farthestFrom, sightTest } from "./vector.js";

/** @import { Cluster } from "./clusters.js" */
/** @import { Level, Variation } from "./models.js" */
/** @import { Instances } from "./placements.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{ level: Level, runs: Float32Array[] }} Batch The runs hold its instances. */
/**
 * @typedef {object} Lens
 * @property {Vector[]} rows The matrix from the world to clip space.
 * @property {Vector} eye
 * @property {(distance: number) => number} pixelsAt Those that a metre takes so far from the eye.
 */

export class Batches {
  /** @type {Map<Level, Float32Array[]>} */
  #runs = new Map();

  /** @type {(variation: Variation, lod: number | undefined, run: Float32Array) => void} */
  add({ levels }, lod, run) {
    const level = lod === undefined ? undefined : nearestLoaded(levels, lod);
    if (!level) return;
    if (!this.#runs.get(level)?.push(run)) this.#runs.set(level, [run]);
  }

  /** @returns {Batch[]} The finest come first, since they are near and hide the rest. */
  list() {
    const batches = [...this.#runs].map(([level, runs]) => ({ level, runs }));
    return batches.sort((a, b) => a.level.error - b.level.error);
  }
}

/**
 * A group or a cluster is taken whole if all of it has one level, and is split otherwise.
 * @type {(instances: Instances[], lens: Lens) => Batch[]}
 */
export function batchesOf(instances, { rows, eye, pixelsAt }) {
  const isInSight = sightTest(rows);
  const batches = new Batches();

  /** @type {(variation: Variation, cluster: Cluster) => boolean} Whether it has to be split. */
  function addWhole(variation, { floats, bounds, smallest, largest }) {
    if (!isInSight(bounds, largest * variation.radius)) return false;
    const finest = modelLod(variation, largest * pixelsAt(distanceTo(bounds, eye)));
    const isUniform =
      finest === variation.lods.length - 1 ||
      finest === modelLod(variation, smallest * pixelsAt(farthestFrom(bounds, eye)));
    if (isUniform) batches.add(variation, finest, floats);
    return !isUniform;
  }

  /** @type {(variation: Variation, cluster: Cluster) => void} */
  function addEach(variation, { floats }) {
    for (let at = 0; at < floats.length; at += INSTANCE_FLOATS) {
      const position = [floats[at], floats[at + 1], floats[at + 2]];
      const point = { min: position, max: position };
      const scale = floats[at + 3];
      if (!isInSight(point, scale * variation.radius)) continue;
      const lod = modelLod(variation, scale * pixelsAt(distanceTo(point, eye)));
      batches.add(variation, lod, floats.subarray(at, at + INSTANCE_FLOATS));
    }
  }

  for (const { group, variation } of instances) {
    if (!addWhole(variation, group)) continue;
    for (const cluster of group.clusters) {
      if (addWhole(variation, cluster)) addEach(variation, cluster);
    }
  }
  return batches.list();
}

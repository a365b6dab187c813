// Fills batches with the instances that are in sight, and then with those that may cast a shadow into it.

import { INSTANCE_FLOATS } from "#view/clusters.js";

/** @import { Cluster } from "#view/clusters.js" */
/** @import { Context } from "../stream.js" */
/** @import { Batch } from "./batch.js" */
/** @import { Ball, Instances, PieceInstances } from "./instances.js" */

/** What stands within so many of its radii of the view may cast a shadow into it. */
const SHADOW_RADII = 4;
/** A cluster that is so many times its own spread away is drawn whole if any of it may be in sight. */
const FAR_SPREADS = 8;

export class InstanceSorter {
  #views;
  #origin;
  #viewDistance;
  /** @type {{ batch: Batch, instances: Instances, at: number }[]} */
  #casters = [];
  /** @type {{ batch: Batch, instances: Instances, cluster: Cluster, ball: Ball }[]} Whole, and not yet in
   * their batches. A ball stands for its cluster there, since each level of a tile has its own. */
  #arrivals = [];
  /** @type {{ instances: Instances, cluster: Cluster }[]} Their instances are sorted one by one. */
  #mixed = [];

  /**
   * @param {Context} context
   * @param {number[]} origin That of the batches.
   */
  constructor({ views, settings }, origin) {
    this.#views = views;
    this.#origin = origin;
    this.#viewDistance = settings.viewDistance;
  }

  /** @param {PieceInstances} piece The clusters that stay whole in their batches are kept there. */
  survey({ lists, ball: whole, radius }) {
    if (this.#metresOutside(whole) > whole.spread + SHADOW_RADII * radius) return;
    for (const instances of lists) {
      for (const { cluster, ball } of instances.clusters) {
        const outside = this.#metresOutside(ball);
        const reach = ball.spread + SHADOW_RADII * cluster.largest * instances.variation.radius;
        if (outside > reach) continue;
        const isFar = this.#views[0].distanceTo(ball.x, ball.y, ball.z) > FAR_SPREADS * reach;
        const isWhole = isFar || outside < -ball.spread;
        const batch = isWhole ? this.#commonBatch(instances, cluster, ball) : undefined;
        if (!batch) this.#mixed.push({ instances, cluster });
        else if (!batch.residents.keep(ball))
          this.#arrivals.push({ batch, instances, cluster, ball });
      }
    }
  }

  /** After the survey, once the batches have been cleared. */
  addSeen() {
    for (const { batch, instances, cluster, ball } of this.#arrivals) {
      const [first, end] = rangeOf(cluster);
      batch.residents.add(ball, (end - first) / INSTANCE_FLOATS);
      for (let at = first; at < end; at += INSTANCE_FLOATS) this.#add(batch, instances, at);
    }
    for (const { instances, cluster } of this.#mixed) {
      const [first, end] = rangeOf(cluster);
      for (let at = first; at < end; at += INSTANCE_FLOATS) this.#sort(instances, at);
    }
  }

  addCasters() {
    for (const { batch, instances, at } of this.#casters) this.#add(batch, instances, at);
  }

  /** @param {Ball} ball */
  #metresOutside(ball) {
    let least = Infinity;
    for (const view of this.#views) least = Math.min(least, view.ballOutside(ball));
    return least;
  }

  /** @type {(instances: Instances, cluster: Cluster, ball: Ball) => Batch | undefined} If all of it has one. */
  #commonBatch({ variation }, { smallest, largest }, { x, y, z, spread }) {
    let [most, least] = [0, 0];
    for (const view of this.#views) {
      const distance = view.distanceTo(x, y, z);
      if (distance + spread > this.#viewDistance) return undefined;
      most = Math.max(most, view.pixelsAt(distance - spread));
      least = Math.max(least, view.pixelsAt(distance + spread));
    }
    const batch = variation.batchAt(largest * most);
    return batch === variation.batchAt(smallest * least) ? batch : undefined;
  }

  /** @type {(instances: Instances, at: number) => void} */
  #sort(instances, at) {
    const { origin, variation, group } = instances;
    const x = origin[0] + group.floats[at];
    const y = heightOf(instances, at);
    const z = origin[2] + group.floats[at + 2];
    let outside = Infinity;
    let pixels = 0;
    for (const view of this.#views) {
      const distance = view.distanceTo(x, y, z);
      if (distance > this.#viewDistance) continue;
      outside = Math.min(outside, view.metresOutside(x, y, z, distance));
      pixels = Math.max(pixels, view.pixelsAt(distance));
    }
    const scale = group.floats[at + 3];
    const radius = scale * variation.radius;
    const batch = outside < SHADOW_RADII * radius && variation.batchAt(scale * pixels);
    if (!batch) return;
    if (outside < radius) this.#add(batch, instances, at);
    else this.#casters.push({ batch, instances, at });
  }

  /** @type {(batch: Batch, instances: Instances, at: number) => void} */
  #add(batch, instances, at) {
    const { origin, group } = instances;
    const x = origin[0] - this.#origin[0] + group.floats[at];
    const z = origin[2] - this.#origin[2] + group.floats[at + 2];
    batch.add(group.floats, at, x, heightOf(instances, at) - this.#origin[1], z);
  }
}

/** @type {(instances: Instances, at: number) => number} */
const heightOf = ({ heights, group }, at) =>
  heights ? heights[at / INSTANCE_FLOATS] : group.floats[at + 1];

/** @type {(cluster: Cluster) => number[]} Where it starts and ends in its group's floats. */
function rangeOf({ floats }) {
  const first = floats.byteOffset / Float32Array.BYTES_PER_ELEMENT;
  return [first, first + floats.length];
}

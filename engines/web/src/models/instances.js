// The shown pieces' scatter, props and rows, with what each is drawn as.

import { add, centerOf, length, subtract } from "#view/vector.js";
import { modelOf } from "../manifest.js";
import { mostPixels } from "../view.js";

/** @import { Cluster, Group } from "#view/clusters.js" */
/** @import { Bounds } from "#view/vector.js" */
/** @import { Piece } from "../ground/piece.js" */
/** @import { Context } from "../stream.js" */
/** @import { Variation, Variations } from "./variations.js" */
/** @typedef {{ x: number, y: number, z: number, spread: number }} Ball Around some positions. */
/**
 * @typedef {object} Instances Those of one variation and one name in one piece.
 * @property {Group} group
 * @property {Bounds} bounds
 * @property {{ cluster: Cluster, ball: Ball }[]} clusters
 * @property {number[]} origin What the group's positions are relative to.
 * @property {Float32Array | undefined} heights Those on the level of detail that is shown.
 * @property {Variation} variation
 */
/**
 * @typedef {object} PieceInstances
 * @property {Instances[]} lists
 * @property {Bounds} bounds
 * @property {Ball} ball
 * @property {number} radius That of the largest instance.
 */

export class ShownInstances {
  /** @type {Map<Piece, PieceInstances>} */
  #byPiece = new Map();

  get all() {
    return this.#byPiece.values();
  }

  /** After the manifest or the game's scenes have changed. */
  forget() {
    this.#byPiece.clear();
  }

  /** @type {(context: Context, pieces: Piece[], variations: Variations) => void} */
  want(context, pieces, variations) {
    const earlier = this.#byPiece;
    this.#byPiece = new Map();
    for (const piece of pieces) {
      const own = earlier.get(piece) ?? instancesOf(context, piece, variations);
      this.#byPiece.set(piece, own);
      const most = mostPixels(context.views, own.bounds);
      for (const { group, bounds, variation } of own.lists) {
        if (group.largest * most <= variation.pixels) continue;
        variation.pixels = Math.max(
          variation.pixels,
          group.largest * mostPixels(context.views, bounds),
        );
      }
    }
  }
}

/** @type {(context: Context, piece: Piece, variations: Variations) => PieceInstances} */
function instancesOf(context, { placements, lod, node }, variations) {
  const { origin, groups } = placements ?? { origin: [], groups: [] };
  /** @type {(cluster: Cluster) => Bounds} */
  const boundsOf = ({ bounds: { min, max } }) => ({ min: add(min, origin), max: add(max, origin) });
  const lists = groups.flatMap((group) => {
    const { name, variation: number } = group;
    const variation = variations.find(context, {
      name,
      number,
      model: modelOf(context.manifest, name),
    });
    if (!variation) return [];
    const clusters = group.clusters.map((cluster) => ({
      cluster,
      ball: ballOf(boundsOf(cluster)),
    }));
    return {
      group,
      bounds: boundsOf(group),
      clusters,
      origin,
      heights: group.heights[lod],
      variation,
    };
  });
  const bounds = lists.reduce(
    (all, list) => union(all, list.bounds),
    lists[0]?.bounds ?? node.bounds,
  );
  const radius = Math.max(
    0,
    ...lists.map(({ group, variation }) => group.largest * variation.radius),
  );
  return { lists, bounds, ball: ballOf(bounds), radius };
}

/** @type {(bounds: Bounds) => Ball} */
export function ballOf(bounds) {
  const [x, y, z] = centerOf(bounds);
  return { x, y, z, spread: length(subtract(bounds.max, bounds.min)) / 2 };
}

/** @type {(a: Bounds, b: Bounds) => Bounds} */
const union = (a, b) => ({
  min: a.min.map((value, axis) => Math.min(value, b.min[axis])),
  max: a.max.map((value, axis) => Math.max(value, b.max[axis])),
});

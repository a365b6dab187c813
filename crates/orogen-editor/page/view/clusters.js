// Placements, sorted into clusters that are culled and given a level together. It needs no DOM.

import { clamp, turnAboutY } from "./vector.js";

/** @import { Placement } from "./read/placements.js" */
/** @import { Bounds } from "./vector.js" */
/**
 * @typedef {object} Cluster
 * @property {Float32Array} floats For each instance a position, a scale and a quaternion.
 * @property {Bounds} bounds Around the positions.
 * @property {number} smallest The least scale.
 * @property {number} largest
 */
/**
 * @typedef {object} Grouping
 * @property {string} name
 * @property {number} variation
 * @property {Cluster[]} clusters Their floats are parts of the whole's.
 * @property {Float32Array[]} heights Those of the instances, for each of the tile's levels.
 * @property {number} [level] The one that they stand on.
 *
 * @typedef {Cluster & Grouping} Group The instances of one name and one variation in one tile.
 */

export const INSTANCE_FLOATS = 8;
const INSTANCES_A_CLUSTER = 64;
const MOST_CLUSTERS_A_SIDE = 48;

/** @type {(entry: [string, Placement[]]) => Group[]} From a name and its list. */
export function groupsOf([name, placements]) {
  /** @type {Placement[][]} */
  const byVariation = [];
  for (const placement of placements)
    (byVariation[placement.variation ?? 0] ??= []).push(placement);
  return byVariation.flatMap((members, variation) => groupOf(name, variation, members));
}

/** @type {(name: string, variation: number, placements: Placement[]) => Group} */
function groupOf(name, variation, placements) {
  const whole = extentOf(placements);
  const floats = new Float32Array(INSTANCE_FLOATS * placements.length);
  const levels = (placements[0].heights ?? []).map(() => new Float32Array(placements.length));
  const clusters = [];
  let next = 0;
  for (const members of sortIntoCells(placements, whole.bounds)) {
    const start = INSTANCE_FLOATS * next;
    for (const { position, scale, rotation, orientation, heights } of members) {
      heights?.forEach((height, level) => (levels[level][next] = height));
      const at = INSTANCE_FLOATS * next++;
      floats.set(position, at);
      floats[at + 3] = scale;
      floats.set(orientation ?? turnAboutY(rotation), at + 4);
    }
    clusters.push({ ...extentOf(members), floats: floats.subarray(start, INSTANCE_FLOATS * next) });
  }
  return { ...whole, name, variation, floats, clusters, heights: levels };
}

/** @type {(placements: Placement[], bounds: Bounds) => Placement[][]} */
function sortIntoCells(placements, { min, max }) {
  const wanted = Math.round(Math.sqrt(placements.length / INSTANCES_A_CLUSTER));
  const side = clamp(wanted, 1, MOST_CLUSTERS_A_SIDE);
  /** @type {(position: number[], axis: number) => number} */
  const cell = (position, axis) =>
    clamp(
      Math.floor((side * (position[axis] - min[axis])) / (max[axis] - min[axis] || 1)),
      0,
      side - 1,
    );
  /** @type {Placement[][]} */
  const cells = Array.from({ length: side * side }, () => []);
  for (const placement of placements) {
    cells[cell(placement.position, 2) * side + cell(placement.position, 0)].push(placement);
  }
  return cells.filter((members) => members.length > 0);
}

/** @type {(placements: Placement[]) => Omit<Cluster, "floats">} */
function extentOf(placements) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  let smallest = Infinity;
  let largest = 0;
  for (const { position, scale, heights = [] } of placements) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], position[axis]);
      max[axis] = Math.max(max[axis], position[axis]);
    }
    min[1] = Math.min(min[1], ...heights);
    max[1] = Math.max(max[1], ...heights);
    smallest = Math.min(smallest, scale);
    largest = Math.max(largest, scale);
  }
  return { bounds: { min, max }, smallest, largest };
}

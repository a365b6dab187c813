// A tile's scatter, props and rows, sorted into clusters that are culled and given a level together.

import { areaOf, dataOf } from "./manifest.js";
import { clamp, turnAboutY } from "./vector.js";

/** @import { Files, Read } from "./files.js" */
/** @import { Models, Variation } from "./models.js" */
/** @import { Context, Patch } from "./tiles.js" */
/** @import { Bounds } from "./vector.js" */
/**
 * @typedef {object} Placement An item of a `…_scatter.json`.
 * @property {number[]} position
 * @property {number} rotation
 * @property {number} scale
 * @property {number} [variation]
 * @property {number[]} [orientation]
 * @property {number[]} [heights] One for each of the tile's levels of detail.
 */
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
 * @typedef {{ group: Group, variation: Variation }} Instances
 */

export const INSTANCE_FLOATS = 8;
const INSTANCES_A_CLUSTER = 64;
const MOST_CLUSTERS_A_SIDE = 48;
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
    /** @type {Record<string, Placement[]>} */
    const byName = JSON.parse(new TextDecoder().decode(await read(file)));
    return { groups: Object.entries(byName).flatMap(groupsOf), dispose() {} };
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

/** @type {(entry: [string, Placement[]]) => Group[]} */
function groupsOf([name, placements]) {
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

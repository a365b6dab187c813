// Hands the navmesh's tiles to the game as they come within reach, and takes them back.

import { centerOf } from "#view/vector.js";
import { filesOf } from "../ground/node_files.js";
import { boxOf } from "../loading/requests.js";
import { isPending } from "../loading/store.js";
import { flatDistance } from "../physics/colliders.js";

/** @import { Box3 } from "three" */
/** @import { Bounds } from "#view/vector.js" */
/** @import { Entry } from "../loading/store.js" */
/** @import { Agent, Manifest, Node } from "../manifest.js" */
/** @import { Context } from "../stream.js" */
/**
 * @typedef {object} NavmeshTile In the terrain's own coordinates. Its arrays must not be changed.
 * @property {number} x Its column.
 * @property {number} z Its row.
 * @property {Box3} bounds Those of its ground. An edge along a side meets one of the next tile.
 * @property {{ origin: number[], size: number[] }} tiling As x and z: where column 0 and row 0 start, and a whole tile's size.
 * @property {Float64Array} vertices Three numbers each. Triangles that meet share theirs.
 * @property {Uint32Array} indices Three for each triangle, counter-clockwise from above.
 * @property {Uint8Array} areas One of `NAVMESH_AREAS` for each triangle.
 * @property {Agent} agent What it was built for.
 */
/**
 * @typedef {object} NavmeshListener After a rebuild, all old tiles are removed and then all new ones added, within one `update`.
 * @property {(tile: NavmeshTile) => void} add
 * @property {(tile: NavmeshTile) => void} remove
 */
/** @typedef {Entry<{ tile: NavmeshTile, bounds: Bounds }> & { value: { tile: NavmeshTile, bounds: Bounds } }} Loaded */

/** A tile is taken back only beyond so many times the distance, so that none flickers. */
const HYSTERESIS = 1.25;

export class Navmesh {
  /** @type {Set<NavmeshListener>} */
  #listeners = new Set();
  /** @type {Set<Loaded>} */
  #handed = new Set();
  /** @type {Loaded[]} Still to be handed out. The nearest is last. */
  #due = [];
  /** @type {Loaded[]} Handed out, and not of the last build. */
  #stale = [];
  /** @type {Bounds[]} Where a tile or a page is still to come. */
  #loading = [];
  /** @type {Bounds[]} Where one has failed. */
  #failed = [];
  /** @type {number[][]} */
  #centres = [];
  #distance = 0;

  get isWanted() {
    return this.#listeners.size > 0;
  }

  get isBusy() {
    return this.#due.length + this.#stale.length > 0;
  }

  /** @type {(listener: NavmeshListener) => () => void} */
  listen(listener) {
    this.#listeners.add(listener);
    for (const { value } of this.#handed) listener.add(value.tile);
    return () => {
      if (!this.#listeners.delete(listener)) return;
      for (const { value } of this.#handed) listener.remove(value.tile);
    };
  }

  /** @type {(context: Context, centres: number[][]) => void} */
  want(context, centres) {
    this.#centres = centres;
    this.#distance = context.settings.navmeshDistance;
    this.#loading = [];
    this.#failed = [];
    for (const entry of this.#handed) {
      if (!this.#isWithin(entry.value.bounds, HYSTERESIS)) this.#takeBack(entry);
    }
    const wanted = new Set(
      context.manifest.navmesh && this.#within(context, context.manifest.root),
    );
    this.#stale = [...this.#handed].filter((entry) => !wanted.has(entry));
    this.#due = [...wanted]
      .filter((entry) => !this.#handed.has(entry))
      .sort((a, b) => this.#distanceTo(b.value.bounds) - this.#distanceTo(a.value.bounds));
    for (const entry of this.#stale) context.store.keep(entry);
  }

  /** @param {number} deadline Until then it hands out tiles, and at least one. A rebuild's all go at once. */
  work(deadline) {
    const isRebuilt = this.#stale.length > 0;
    if (isRebuilt && this.#loading.length > 0) return;
    for (const entry of this.#stale.splice(0)) this.#takeBack(entry);
    for (let entry; (entry = this.#due.pop());) {
      this.#handed.add(entry);
      for (const listener of this.#listeners) listener.add(entry.value.tile);
      if (!isRebuilt && performance.now() > deadline) break;
    }
  }

  /** @type {(point: number[]) => boolean} Whether the game has all that there is there, if only as it was. */
  covers(point) {
    /** @param {Bounds} bounds */
    const isThere = (bounds) => flatDistance(bounds, point) === 0;
    /** @type {(entries: Iterable<Loaded>) => boolean} */
    const isAnyThere = (entries) => [...entries].some(({ value }) => isThere(value.bounds));
    if (isAnyThere(this.#handed)) return true;
    const isMissing = [...this.#loading, ...this.#failed].some(isThere) || isAnyThere(this.#due);
    return !isMissing && this.#isWithin({ min: point, max: point });
  }

  dispose() {
    for (const entry of this.#handed) this.#takeBack(entry);
  }

  /** @type {(context: Context, node: Node) => Loaded[]} It asks for those that are in reach. */
  #within(context, node) {
    const { store, manifest } = context;
    const { bounds, entry } = node;
    if (!this.#isWithin(bounds, HYSTERESIS)) return [];
    const { page, navmesh } = filesOf(node, manifest);
    if (!this.#isWithin(bounds) && !this.#holdsAnyIn(bounds)) return [];
    if (entry.level > 0) {
      const children = page ? this.#noted(store.want(page), bounds).value?.children : node.children;
      return children?.flatMap((child) => this.#within(context, child)) ?? [];
    }
    const file = navmesh && this.#noted(store.want(navmesh), bounds);
    const [triangles, agent] = [file?.value, manifest.navmesh];
    if (!triangles || !agent) return [];
    const { vertices, indices, areas } = triangles;
    const place = { x: entry.x, z: entry.z, tiling: tilingOf(node, manifest), agent };
    return [
      store.derive(`navmesh ${entry.x} ${entry.z} ${JSON.stringify(agent)}`, [file], () => ({
        tile: { ...place, bounds: boxOf(bounds), vertices, indices, areas },
        bounds,
      })),
    ];
  }

  /** @type {<T extends Entry<any>>(file: T, bounds: Bounds) => T} */
  #noted(file, bounds) {
    if (!file.value) (isPending(file) ? this.#loading : this.#failed).push(bounds);
    return file;
  }

  /** @param {Bounds} bounds */
  #holdsAnyIn(bounds) {
    return [...this.#handed].some(
      ({ value }) => flatDistance(bounds, centerOf(value.bounds)) === 0,
    );
  }

  /** @type {(bounds: Bounds, factor?: number) => boolean} */
  #isWithin(bounds, factor = 1) {
    return this.#centres.length > 0 && this.#distanceTo(bounds) <= factor * this.#distance;
  }

  /** @param {Bounds} bounds */
  #distanceTo(bounds) {
    return Math.min(...this.#centres.map((centre) => flatDistance(bounds, centre)));
  }

  /** @param {Loaded} entry */
  #takeBack(entry) {
    this.#handed.delete(entry);
    for (const listener of this.#listeners) listener.remove(entry.value.tile);
  }
}

/** @type {(node: Node, manifest: Manifest) => NavmeshTile["tiling"]} Only the last column and row may be narrower. */
function tilingOf({ entry, bounds }, { bounds: { min } }) {
  /** @type {(index: number, axis: number) => number} */
  const size = (index, axis) =>
    index > 0 ? (bounds.min[axis] - min[axis]) / index : bounds.max[axis] - min[axis];
  return { origin: [min[0], min[2]], size: [size(entry.x, 0), size(entry.z, 2)] };
}

// Which pieces are to be shown, as "Choosing what to show" in docs/spec/runtime.md specifies.

import { coarsestWithin } from "#view/lod.js";
import { sum } from "../loading/requests.js";
import { leastDistance, mostPixels } from "../view.js";
import { filesOf } from "./node_files.js";

/** @import { Request, Resource } from "../loading/store.js" */
/** @import { Node } from "../manifest.js" */
/** @import { Context } from "../stream.js" */
/**
 * @typedef {object} Choice
 * @property {Map<string, number>} lods By a node's address, an index of its `lods`, or `SPLIT`. A
 *   node without one is not shown.
 * @property {Map<string, Node[]>} children Those of each node that is split, unless their page has yet to come.
 * @property {Request<Resource>[]} needs The pages that it has read or lacks, and the files that have failed.
 * @property {boolean} isCutShort Whether the budget has no room for some ground at its coarsest.
 */
/**
 * @typedef {object} Candidate A chosen piece, which a finer one may yet replace.
 * @property {Node} node
 * @property {number[]} usable The indices of its `lods` whose files are sound, finest first.
 * @property {number} lod
 * @property {number} bytes
 * @property {number} pixels Those that a metre takes.
 */

/** The node gives way to its children. */
export const SPLIT = -1;
/** A coarser piece comes back only under this share of the limit, so that none flickers. */
const HYSTERESIS = 0.8;

/** @type {(context: Context, budget: number, last: Choice["lods"]) => Choice} It changes nothing in the store. */
export function choose(context, budget, last) {
  return new Chooser(context, budget, last).choose();
}

class Chooser {
  #context;
  #room;
  #last;
  /** @type {Choice["lods"]} */
  #lods = new Map();
  /** @type {Choice["children"]} */
  #children = new Map();
  /** @type {Choice["needs"]} */
  #needs = [];
  /** @type {Candidate[]} The worst is last. */
  #queue = [];

  /**
   * @param {Context} context
   * @param {number} budget
   * @param {Choice["lods"]} last
   */
  constructor(context, budget, last) {
    this.#context = context;
    this.#room = budget;
    this.#last = last;
  }

  choose() {
    const nearestFirst = this.#open(this.#context.manifest.root).sort(
      (a, b) => b.pixels - a.pixels,
    );
    let isCutShort = false;
    for (const candidate of nearestFirst) {
      isCutShort ||= candidate.bytes > this.#room;
      if (!isCutShort) this.#take(candidate);
    }
    for (let worst; (worst = this.#queue.pop());) {
      if (worst.node.entry.level > 0) this.#split(worst);
      else this.#refine(worst);
    }
    return { lods: this.#lods, children: this.#children, needs: this.#needs, isCutShort };
  }

  /** @type {(node: Node) => Candidate[]} The coarsest pieces that show what is in range of it. */
  #open(node) {
    const { store, manifest, views, settings } = this.#context;
    if (leastDistance(views, node.bounds) > settings.viewDistance) return [];
    const { lods } = filesOf(node, manifest);
    const usable = [];
    for (let lod = 0; lod < lods.length; lod++) {
      if (store.peek(lods[lod].ground)?.error) this.#needs.push(lods[lod].ground);
      else usable.push(lod);
    }
    if (usable.length === 0 && (node.entry.level > 0 || lods.length === 0)) {
      this.#lods.set(node.address, SPLIT);
      return this.#childrenOf(node)?.flatMap((child) => this.#open(child)) ?? [];
    }
    // A tile that has no sound ground still has its water, roads and placements.
    if (usable.length === 0) usable.push(0);
    const lod = within(node, usable, 0, 0);
    const pixels = mostPixels(views, node.bounds);
    return [{ node, usable, lod, bytes: this.#bytesOf(node, lod), pixels }];
  }

  /** @param {Node} node */
  #childrenOf(node) {
    const { store, manifest } = this.#context;
    const { page } = filesOf(node, manifest);
    if (page) this.#needs.push(page);
    const children = page ? store.peek(page)?.value?.children : (node.children ?? []);
    if (children) this.#children.set(node.address, children);
    return children;
  }

  /** @param {Candidate} candidate */
  #take(candidate) {
    const { node, lod, bytes } = candidate;
    this.#room -= bytes;
    this.#lods.set(node.address, lod);
    const wasFiner = (this.#last.get(node.address) ?? lod) < lod;
    const limit = this.#context.settings.pixelError * (wasFiner ? HYSTERESIS : 1);
    const error = errorOf(candidate);
    if (error <= limit) return;
    this.#queue.splice(this.#queue.findLastIndex((it) => errorOf(it) < error) + 1, 0, candidate);
  }

  /** @param {Candidate} candidate A far tile. */
  #split({ node, bytes }) {
    const children = this.#childrenOf(node);
    const candidates = children?.flatMap((child) => this.#open(child)) ?? [];
    if (sum(candidates.map((child) => child.bytes)) - bytes > this.#room) return;
    this.#lods.set(node.address, SPLIT);
    if (children) this.#room += bytes;
    for (const candidate of candidates) this.#take(candidate);
  }

  /** @param {Candidate} candidate A tile. */
  #refine({ node, usable, lod: coarsest, bytes, pixels }) {
    const limit = this.#context.settings.pixelError;
    const last = this.#last.get(node.address) ?? coarsest;
    const steady = Math.max(last, within(node, usable, pixels, HYSTERESIS * limit));
    const wanted = Math.min(within(node, usable, pixels, limit), steady);
    const lod = usable.find((it) => it >= wanted && this.#bytesOf(node, it) - bytes <= this.#room);
    if (lod === undefined) return;
    this.#room -= this.#bytesOf(node, lod) - bytes;
    this.#lods.set(node.address, lod);
  }

  /** @type {(node: Node, lod: number) => number} */
  #bytesOf(node, lod) {
    const { store, manifest } = this.#context;
    const { lods, color, shade, splats, water, roads, placements } = filesOf(node, manifest);
    const requests = [
      lods[lod].ground,
      lods[lod].normal,
      color,
      shade,
      splats,
      water,
      roads,
      placements,
    ];
    return sum(requests.map((request) => (request ? store.bytesOf(request) : 0)));
  }
}

/** @type {(candidate: Candidate) => number} In pixels. */
const errorOf = ({ node, lod, pixels }) => node.lods[lod].error * pixels;

/** @type {(node: Node, usable: number[], pixels: number, limit: number) => number} */
function within(node, usable, pixels, limit) {
  const lods = usable.map((lod) => node.lods[lod]);
  return usable[coarsestWithin(lods, pixels, limit)];
}

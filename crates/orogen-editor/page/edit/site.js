// The terrain under the editor: its measures, and the numbers that they warrant.

import { clamp, plus, times } from "./plane.js";
import { find, itemsOf, labelOf, membersOf, pointOf } from "./recipe/node.js";

/** @import { Viewer } from "../view/viewer.js" */
/** @import { Point } from "./plane.js" */
/** @import { Node } from "./recipe/node.js" */
/** @import { Schema } from "./schema/schema.js" */

/** A terrain has at least so many round places along its longer side. */
const FEWEST_STEPS = 200;
/** The metres of a mesh or a profile, whose recipes do not tell. */
const USUAL_SPAN = 250;
const SMALLEST_STEP = 0.001;
/** @type {Point[]} */
const AROUND = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @type {(value: number, step: number) => number} */
const roundTo = (value, step) => Number((Math.round(value / step) * step).toFixed(3));

/** @type {(value: number) => number} */
const powerOfTenBelow = (value) => Math.max(10 ** Math.floor(Math.log10(value)), SMALLEST_STEP);

export class Site {
  #viewer;

  /**
   * @param {Node} root
   * @param {Schema} schema
   * @param {Viewer} viewer
   */
  constructor(root, schema, viewer) {
    this.#viewer = viewer;
    this.root = root;
    this.schema = schema;
    /** Only a grid has ground to draw on. */
    this.isGrid = root.name === "Grid";
    this.size = pointOf(find(root, ["size"]));
    /** The metres along the longer side of what is built. */
    this.span =
      Math.max(...pointOf(find(root, ["region", "size"]))) || Math.max(...this.size) || USUAL_SPAN;
    /** The metres between samples. */
    this.spacing = Math.max(...(viewer.manifest?.spacing ?? [this.span / 512]));
    /** The metres to which places and lengths are rounded. */
    this.step = powerOfTenBelow(Math.min(this.span / FEWEST_STEPS, 2 * this.spacing));
  }

  /** What is built, which may be an edit or two behind. */
  get manifest() {
    return this.#viewer.manifest;
  }

  /** @type {(noun: string) => string} Such as "road2". */
  freeName(noun) {
    const taken = new Set(namesWithin(this.root, 3));
    let count = 1;
    while (taken.has(`${noun.toLowerCase()}${count}`)) count += 1;
    return `${noun.toLowerCase()}${count}`;
  }

  /** @type {(place: Point) => Point} */
  round([x, z]) {
    return [roundTo(x, this.step), roundTo(z, this.step)];
  }

  /** @type {(metres: number) => number} Never 0. */
  roundLength(metres) {
    return Math.max(roundTo(metres, this.step), this.step);
  }

  /** @type {(metres: number) => number} */
  roundHeight(metres) {
    return roundTo(metres, this.step / 10);
  }

  /** @type {(share: number, samples?: number) => number} A plain length that the grid can show. */
  lengthFor(share, samples = 0) {
    const metres = Math.max(this.span * share, this.spacing * samples);
    const unit = powerOfTenBelow(metres);
    return roundTo(Math.ceil(metres / unit) * unit, unit);
  }

  /** @type {(place: Point) => Point} The nearest place on what is built. */
  confine([x, z]) {
    const whole = { min: [0, 0, 0], max: [this.size[0], 0, this.size[1]] };
    const { min, max } = this.manifest?.bounds ?? whole;
    return [clamp(x, min[0], max[0]), clamp(z, min[2], max[2])];
  }

  /** @type {(place: Point) => number} Of the ground as it is built, without a draft. */
  heightAt(place) {
    const ground = this.#viewer.builtGround();
    return this.#nearestHeight(place, (x, z) => ground.heightAt(x, z));
  }

  /** @type {(place: Point) => number} */
  shownHeightAt(place) {
    return this.#nearestHeight(place, (x, z) => this.#viewer.heightAt(x, z));
  }

  /**
   * In a hole, or beyond the edge, the ground nearby stands in.
   * @type {(place: Point, read: (x: number, z: number) => number | undefined) => number}
   */
  #nearestHeight(place, read) {
    const inside = this.confine(place);
    let height = read(...inside);
    for (let reach = this.spacing; height === undefined && reach < this.span; reach *= 2) {
      const around = AROUND.map((direction) => read(...plus(inside, times(direction, reach))));
      height = around.find((found) => found !== undefined);
    }
    return height ?? 0;
  }
}

/** @type {(node: Node, depth: number) => (string | undefined)[]} */
function namesWithin(node, depth) {
  const children = depth > 0 ? [...itemsOf(node), ...Object.values(membersOf(node))] : [];
  const own = [labelOf(node), ...Object.keys(node.map ?? {})];
  return [...own, ...children.flatMap((child) => namesWithin(child, depth - 1))];
}

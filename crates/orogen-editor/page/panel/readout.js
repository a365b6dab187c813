// The point that was last clicked: its figures, which follow the ground, and a dot on it.

import { byId, showText } from "./dom.js";

/** @import { Viewer } from "../view/viewer.js" */
/** @typedef {{ point: number[], slope: number, depth?: number }} Reading */

/** Degrees. No vertical line meets what is steeper, so it cannot be read again. */
const SHEER = 85;

export class Readout {
  /** @type {number[] | undefined} */
  point;
  /** @type {string | undefined} What the clipboard was given. */
  #copied;
  /** @type {Reading | undefined} */
  #wall;
  #viewer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.addEventListener("pick", (event) => {
      this.#take(/** @type {CustomEvent} */ (event).detail);
    });
    viewer.addEventListener("frame", () => this.#reread());
    viewer.addEventListener("loaded", () => viewer.manifest || this.clear());
    const view = byId("view");
    view.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.defaultPrevented) return;
      this.#take(viewer.pick(view.clientWidth / 2, view.clientHeight / 2));
    });
  }

  clear() {
    this.point = undefined;
    this.#show(undefined);
  }

  /** @param {Reading | undefined} reading */
  async #take(reading) {
    if (!reading) return this.clear();
    this.point = reading.point;
    this.#wall = reading.slope > SHEER ? reading : undefined;
    this.#copied = undefined;
    this.#show(reading);
    const spelt = this.#spell(reading.point);
    try {
      await navigator.clipboard.writeText(spelt);
    } catch {
      return;
    }
    this.#copied = spelt;
    this.#reread();
  }

  #reread() {
    if (this.point) this.#show(this.#wall ?? this.#viewer.read(this.point));
  }

  /** @param {Reading | undefined} reading */
  #show(reading) {
    showText(byId("probe"), reading && this.#describe(reading));
    const seen = reading && this.#viewer.project(reading.point);
    byId("spot").hidden = !seen?.isInFront;
    if (seen) byId("spot").style.translate = `${seen.x}px ${seen.y}px`;
  }

  /** @param {Reading} reading */
  #describe({ point, slope, depth }) {
    const [x, y, z] = point.map(tenths);
    const place = this.#isProfile() ? [`x ${x}`, `y ${y}`] : [`x ${x}`, `z ${z}`, `height ${y} m`];
    const spelt = this.#spell(point);
    const copy = spelt === this.#copied ? `copied ${spelt}` : spelt;
    const nature =
      depth === undefined ? `slope ${slope.toFixed(1)}°` : `water ${tenths(depth)} m deep`;
    return [...place, nature, copy].join("   ");
  }

  /**
   * A position as a recipe spells it.
   * @param {number[]} point
   */
  #spell(point) {
    const [x, y, z] = point.map(tenths);
    return `(${x}, ${this.#isProfile() ? y : z})`;
  }

  #isProfile() {
    return this.#viewer.manifest?.kind === "profile";
  }
}

/** @param {number} metres */
function tenths(metres) {
  return Number(metres.toFixed(1));
}

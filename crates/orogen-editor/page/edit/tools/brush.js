// The brushes. A stroke keeps its whole path, to a tolerance.

import { ring, withoutRepeats } from "../plane.js";
import { list, number, point } from "../recipe/node.js";
import { Trail } from "./trail.js";

/** @import { Point } from "../plane.js" */
/** @import { Node } from "../recipe/node.js" */
/** @import { Pixel } from "../sight.js" */
/** @import { Site } from "../site.js" */
/** @import { Effect } from "./effects.js" */
/** @import { Bench, Gesture, Guides, Setting, Tool } from "./tool.js" */
/** @typedef {{ radius?: number, blend?: number }} Tip Metres. What is unset suits the terrain. */

/** A stored stroke strays from the drawn one by this share of the brush's reach. */
const TOLERANCE = 1 / 8;
/** @type {Record<string, number | undefined>} */
const GROWTH = { "[": 0.8, "]": 1.25 };

/** @implements {Tool} */
export class Brush {
  hint = "Drag over the ground, or click for a dab. [ and ] change the size. Alt-drag orbits.";
  /** @type {Point | undefined} */
  #pointer;
  /** @type {Trail | undefined} Where the stroke under way has been. */
  #trail;
  #bench;
  #effect;
  #tip;

  /**
   * @param {Bench} bench
   * @param {Effect} effect
   * @param {Tip} tip The brushes of one kind share it.
   */
  constructor(bench, effect, tip) {
    this.#bench = bench;
    this.#effect = effect;
    this.#tip = tip;
    this.name = effect.name;
  }

  /** @type {(start: Pixel) => Gesture | undefined} */
  press(start) {
    const { session } = this.#bench;
    const { site } = session;
    this.hover(start);
    if (!site || !this.#pointer) return undefined;
    const obstacle = this.#effect.obstacle?.(site);
    if (obstacle) return void session.notify(obstacle);
    const edit = session.begin(`${this.name} stroke`);
    const { radius, blend } = this.#size(site);
    const reach = Math.max((radius + blend) / 2, site.spacing);
    this.#trail = new Trail((pixel) => this.#placeAt(pixel), reach);
    /** @param {Pixel} pixel */
    const move = (pixel) => {
      this.hover(pixel);
      if (!this.#trail) return;
      this.#trail.extendTo(pixel);
      session.propose(edit, this.#effect.changes(site, this.#strokesOf(site, this.#trail)));
    };
    const release = () => {
      if (!this.#trail) return;
      this.#trail = undefined;
      this.#effect.conclude?.(site);
      session.commit(edit);
    };
    move(start);
    return { move, release };
  }

  click() {
    return false;
  }

  /** @param {Pixel | undefined} pixel */
  hover(pixel) {
    this.#pointer = pixel && this.#placeAt(pixel);
  }

  /** @type {(pixel: Pixel) => Point | undefined} */
  #placeAt(pixel) {
    const ground = this.#bench.sight.groundAt(pixel);
    return ground && [ground[0], ground[2]];
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Pixel} middle
   */
  key({ key, repeat }, middle) {
    const { site } = this.#bench.session;
    const growth = GROWTH[key];
    if (growth && site) this.#grow(site, growth);
    else if (key !== " ") return false;
    else if (!repeat && !this.#trail) this.press(middle)?.release();
    return true;
  }

  cancel() {
    if (!this.#trail) return false;
    this.#trail = undefined;
    this.#bench.session.cancel();
    return true;
  }

  /** @returns {Guides} */
  guides() {
    const { site } = this.#bench.session;
    if (!site || !this.#pointer) return {};
    const { radius, blend } = this.#size(site);
    return {
      lines: [ring(this.#pointer, radius)],
      faintLines: [ring(this.#pointer, radius + blend)],
    };
  }

  /** @returns {Setting[]} */
  settings() {
    const { site } = this.#bench.session;
    if (!site) return [];
    const size = this.#size(site);
    /** @type {(label: "radius" | "blend") => Setting} */
    const length = (label) => ({
      label,
      value: size[label],
      set: (metres) => (this.#tip[label] = Math.abs(Number(metres))),
    });
    return [...this.#effect.settings(site), length("radius"), length("blend")];
  }

  /** @param {Site} site */
  #size(site) {
    const softness = this.#effect.isPaint ? site.lengthFor(1 / 200, 2) : site.lengthFor(1 / 30, 3);
    const { radius = site.lengthFor(1 / 80, 1), blend = softness } = this.#tip;
    return { radius, blend };
  }

  /** @type {(site: Site, factor: number) => void} */
  #grow(site, factor) {
    const { radius, blend } = this.#size(site);
    /** @type {(metres: number) => number} Rounding must not undo the step. */
    const grown = (metres) => {
      const change = Math.sign(factor - 1) * Math.max(Math.abs(factor - 1) * metres, site.step);
      return metres === 0 ? 0 : site.roundLength(metres + change);
    };
    Object.assign(this.#tip, { radius: grown(radius), blend: grown(blend) });
  }

  /** @type {(site: Site, trail: Trail) => Record<string, Node>[]} The fields of each. */
  #strokesOf(site, trail) {
    const { radius, blend } = this.#size(site);
    const tolerance = Math.max((radius + blend) * TOLERANCE, site.step);
    return trail.runs(tolerance).map((run) => ({
      points: list(withoutRepeats(run.map((place) => site.round(place))).map(point)),
      radius: number(radius),
      blend: number(blend),
    }));
  }
}

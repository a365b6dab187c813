// A handle that is being moved, by the pointer or by keys.

import { clamp, plus, times, turned } from "../plane.js";

/** @import { Point } from "../plane.js" */
/** @import { Pixel } from "../sight.js" */
/** @import { Handle } from "../things/thing.js" */
/** @import { Bench } from "./tool.js" */

/** Seen from straight above, a height would move without limit for a pixel. */
const LEAST_FORESHORTENING = 0.5;
/** Perspective changes what a pixel stands for on the way, so a lift is measured in parts. */
const LIFT_PARTS = 32;

export class Grip {
  /** @type {Point} Where the handle is now. */
  at;
  #bench;
  #handle;
  #edit;
  #start;
  #pixel;
  /** It follows the ground, unless it is over it or behind a hill. */
  #isOnGround;
  /** The height at which it last was. */
  #level;

  /**
   * @param {Bench} bench
   * @param {Handle} handle
   */
  constructor(bench, handle) {
    const { session, sight, viewer } = bench;
    const deed =
      handle.role === "add" ? "Add a point to" : handle.role === "move" ? "Move" : "Change";
    this.#bench = bench;
    this.#handle = handle;
    this.#edit = session.begin(`${deed} ${session.selection.thing?.title}`);
    this.#start = sight.pointAt(handle.at, handle.height);
    this.#pixel = sight.pixelOf(this.#start) ?? [0, 0];
    this.#isOnGround = handle.height === undefined && !viewer.isHidden(this.#start);
    this.#level = this.#start[1];
    this.at = handle.at;
  }

  /** @param {Pixel} travel The pointer's, since the press. */
  drag(travel) {
    if (this.#handle.liftTo) return this.#liftTo(this.#heightAfter(-travel[1]));
    const pixel = plus(this.#pixel, travel);
    const ground = this.#isOnGround ? this.#bench.sight.groundAt(pixel) : undefined;
    if (ground) {
      this.#level = ground[1];
      return this.moveTo([ground[0], ground[2]]);
    }
    const place = this.#bench.sight.levelAt(pixel, this.#level);
    if (place) this.moveTo(this.#withinBounds(place));
  }

  /** @param {Point} steps To the right and down the screen, along the nearest axes of the world. */
  nudge(steps) {
    const { session, viewer } = this.#bench;
    const step = session.site?.step ?? 1;
    if (this.#handle.liftTo) return this.#liftTo(this.#level - steps[1] * step);
    const quarter = Math.round(viewer.bearing / 90) * 90;
    this.moveTo(plus(this.at, times(turned(steps, quarter), step)));
  }

  /** @param {Point} place */
  moveTo(place) {
    const { session } = this.#bench;
    const { moveTo, becomes } = this.#handle;
    this.at = place;
    session.propose(this.#edit, moveTo?.(place) ?? []);
    if (becomes) session.selection.chooseHandle(becomes);
  }

  release() {
    if (this.#edit.changes.length > 0) this.#bench.session.commit(this.#edit);
  }

  /** @param {number} height */
  #liftTo(height) {
    this.#level = height;
    this.#bench.session.propose(this.#edit, this.#handle.liftTo?.(height) ?? []);
  }

  /** @type {(pixels: number) => number} Once the handle has risen so far on the screen. */
  #heightAfter(pixels) {
    let height = this.#start[1];
    for (let part = 0; part < LIFT_PARTS; part += 1) {
      height += (pixels / LIFT_PARTS) * this.#metresUp(height);
    }
    return height;
  }

  /** @type {(height: number) => number} The metres that a pixel stands for at that height. */
  #metresUp(height) {
    const { sight, viewer } = this.#bench;
    const [x, , z] = this.#start;
    const metres = viewer.metresPerPixel([x, height, z]);
    const here = sight.pixelOf([x, height, z]);
    const above = sight.pixelOf([x, height + metres, z]);
    const pixels = here && above ? here[1] - above[1] : 0;
    return metres / Math.max(pixels, LEAST_FORESHORTENING);
  }

  /** @type {(place: Point) => Point} Near the horizon, a level leads arbitrarily far. */
  #withinBounds(place) {
    const size = this.#bench.session.site?.size ?? place;
    /** @type {(axis: number) => number} What was outside the terrain may stay so. */
    const along = (axis) => {
      const start = this.#handle.at[axis];
      return clamp(
        place[axis],
        Math.min(2 * start, 0),
        Math.max(2 * start - size[axis], size[axis]),
      );
    };
    return [along(0), along(1)];
  }
}

// Where a brush has been. It lifts where the pointer leaves the ground or crosses a skyline.

import { between, distance, simplified } from "../plane.js";

/** @import { Point } from "../plane.js" */
/** @import { Pixel } from "../sight.js" */
/** @typedef {{ pixel: Pixel, place: Point | undefined }} Sample */

/** The pixels between two looks at the ground, and the fewest across which it can still be whole. */
const STRIDE = 8;
const HAIRLINE = 1 / 16;
/** The most points of one stroke. A longer run goes on in another. */
const MOST_POINTS = 2000;

export class Trail {
  /** @type {Point[][]} */
  #runs = [[]];
  /** @type {Sample | undefined} */
  #last;
  #placeAt;
  #reach;

  /**
   * @param {(pixel: Pixel) => Point | undefined} placeAt The ground that is seen there.
   * @param {number} reach The metres that the brush can jump and still leave one mark.
   */
  constructor(placeAt, reach) {
    this.#placeAt = placeAt;
    this.#reach = reach;
  }

  /** @param {Pixel} pixel */
  extendTo(pixel) {
    const next = { pixel, place: this.#placeAt(pixel) };
    this.#bridge(this.#last ?? next, next);
    this.#last = next;
  }

  /** @type {(tolerance: number) => Point[][]} No place that it passed is further from these. */
  runs(tolerance) {
    /** @type {(run: Point[]) => Point[]} */
    const thinned = (run) =>
      run.every((place) => distance(place, run[0]) <= tolerance)
        ? [run[0]]
        : simplified(run, tolerance);
    return this.#runs.filter((run) => run.length > 0).map(thinned);
  }

  /**
   * Halves the way until the ground under it is known, or proves to be torn.
   * @type {(from: Sample, to: Sample) => void}
   */
  #bridge(from, to) {
    const pixels = distance(from.pixel, to.pixel);
    const isJoined = from.place && to.place && distance(from.place, to.place) <= this.#reach;
    const isAloft = !from.place && !to.place;
    if (pixels > (isJoined || isAloft ? STRIDE : HAIRLINE)) {
      const pixel = between(from.pixel, to.pixel, 0.5);
      const middle = { pixel, place: this.#placeAt(pixel) };
      this.#bridge(from, middle);
      return this.#bridge(middle, to);
    }
    const run = this.#runs[this.#runs.length - 1];
    if (!isJoined && run.length > 0) this.#runs.push([]);
    else if (run.length >= MOST_POINTS) this.#runs.push(run.slice(-1));
    if (to.place) this.#runs[this.#runs.length - 1].push(to.place);
  }
}

// Between the screen and the ground: where things appear, and what the pointer is over.

import { byId } from "../panel/dom.js";
import { distance, distanceToLine, isInside, subdivided, times } from "./plane.js";
import { strokeAt } from "./things/sections.js";

/** @import { Vector } from "../view/vector.js" */
/** @import { Viewer } from "../view/viewer.js" */
/** @import { Point } from "./plane.js" */
/** @import { Session } from "./session.js" */
/** @import { Handle, Thing } from "./things/thing.js" */
/** @typedef {Point} Pixel From the canvas's top left corner. */

/** In pixels: how near the pointer must come, and how far a handle stands over another. */
export const REACH = 11;
const LIFT = 30;
/** A line that crosses the terrain touches the ground so many times. */
const DRAPE_STEPS = 150;
/** A line far longer than the terrain is draped no more finely than this. */
const MOST_STEPS = 600;

/** @type {(thing: Thing) => boolean} Paint shows by itself. */
export const isOutlined = ({ path }) => path[0] !== "paint";

export class Sight {
  /** @type {Map<string, Vector[]>} Lines as they lie on the ground, by their points. */
  #draped = new Map();
  #viewer;
  #session;

  /**
   * @param {Viewer} viewer
   * @param {Session} session
   */
  constructor(viewer, session) {
    this.#viewer = viewer;
    this.#session = session;
    let wasBusy = false;
    viewer.addEventListener("loaded", () => this.#draped.clear());
    viewer.addEventListener("frame", () => {
      if (wasBusy && !viewer.isBusy) this.#draped.clear();
      wasBusy = viewer.isBusy;
    });
  }

  /** @type {(place: Point, height?: number) => Vector} On the ground, unless a height is given. */
  pointAt(place, height = this.#session.site?.shownHeightAt(place) ?? 0) {
    return [place[0], height, place[1]];
  }

  /** @type {(point: Vector) => Pixel | undefined} Nothing behind the eye. */
  pixelOf(point) {
    const { x, y, isInFront } = this.#viewer.project(point);
    return isInFront ? [x, y] : undefined;
  }

  /** @type {(handle: Handle) => Pixel | undefined} */
  pixelOfHandle({ at, height, isAbove }) {
    const pixel = this.pixelOf(this.pointAt(at, height));
    return pixel && [pixel[0], pixel[1] - (isAbove ? LIFT : 0)];
  }

  /** @type {(line: Point[]) => Pixel[][]} The stretches that are in front of the eye. */
  trace(line) {
    return this.#stretches(this.#placesOn(line).map((place) => this.pointAt(place)));
  }

  /** @type {(thing: Thing) => Pixel[][]} Quicker than `trace`, but blind to a draft. */
  traceThing({ lines }) {
    return lines.flatMap((line) => {
      const key = line.join();
      const points = this.#draped.get(key) ?? this.#drape(line);
      this.#draped.set(key, points);
      return this.#stretches(points);
    });
  }

  /** @type {(pixel: Pixel) => Vector | undefined} The built ground that is seen there. */
  groundAt(pixel) {
    return this.#viewer.builtGround().cast(this.#viewer.ray(...pixel))?.point;
  }

  /** @type {(pixel: Pixel, height: number) => Point | undefined} The place seen on that level. */
  levelAt(pixel, height) {
    const { origin, direction } = this.#viewer.ray(...pixel);
    const length = (height - origin[1]) / direction[1];
    if (!(length > 0 && Number.isFinite(length))) return undefined;
    return [origin[0] + length * direction[0], origin[2] + length * direction[2]];
  }

  /** @type {(pixel: Pixel) => Handle | undefined} */
  handleAt(pixel) {
    return nearest(this.#session.selection.handles, (handle) => {
      const shown = this.pixelOfHandle(handle);
      // Where handles crowd, a point is moved sooner than one is added.
      return shown ? distance(shown, pixel) + (handle.role === "add" ? 2 : 0) : Infinity;
    });
  }

  /** @type {(pixel: Pixel) => Thing | undefined} By its line, or else the last that is around it. */
  thingAt(pixel) {
    const things = this.#session.things.filter(isOutlined);
    /** @type {(thing: Thing) => number} */
    const gapTo = (thing) =>
      Math.min(...this.traceThing(thing).map((stretch) => distanceToLine(pixel, stretch)));
    /** @type {(stretch: Pixel[]) => boolean} */
    const isAround = (stretch) =>
      distance(stretch[0], stretch[stretch.length - 1]) < 1 && isInside(pixel, stretch);
    return nearest(things, gapTo) ?? things.findLast((it) => this.traceThing(it).some(isAround));
  }

  /** @type {(pixel: Pixel) => Thing | undefined} The paint that is seen there. */
  strokeAt(pixel) {
    const { site } = this.#session;
    const ground = this.groundAt(pixel);
    return site && ground && strokeAt(site, [ground[0], ground[2]]);
  }

  /** @returns {Point} The place in the middle of the view, or else of the terrain. */
  middle() {
    const { clientWidth, clientHeight } = byId("view");
    const ground = this.groundAt([clientWidth / 2, clientHeight / 2]);
    return ground ? [ground[0], ground[2]] : times(this.#session.site?.size ?? [0, 0], 0.5);
  }

  /** @type {(line: Point[]) => Vector[]} On the built ground, which outlasts any draft. */
  #drape(line) {
    const { site } = this.#session;
    return this.#placesOn(line).map((place) => this.pointAt(place, site?.heightAt(place)));
  }

  /** @type {(line: Point[]) => Point[]} */
  #placesOn(line) {
    const length = line.reduce((sum, to, index) => sum + distance(line[index - 1] ?? to, to), 0);
    const step = Math.max((this.#session.site?.span || 1) / DRAPE_STEPS, length / MOST_STEPS);
    return subdivided(line, step);
  }

  /** @type {(points: Vector[]) => Pixel[][]} */
  #stretches(points) {
    /** @type {Pixel[][]} */
    const stretches = [[]];
    for (const point of points) {
      const pixel = this.pixelOf(point);
      if (pixel) stretches[stretches.length - 1].push(pixel);
      else stretches.push([]);
    }
    return stretches.filter((stretch) => stretch.length > 0);
  }
}

/** @type {<Item>(items: Item[], gapTo: (item: Item) => number) => Item | undefined} Within reach. */
function nearest(items, gapTo) {
  const gaps = items.map(gapTo);
  const least = Math.min(...gaps);
  return least <= REACH ? items[gaps.indexOf(least)] : undefined;
}

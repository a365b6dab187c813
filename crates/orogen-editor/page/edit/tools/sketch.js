// The tools that draw a new thing, point by point.

import { distance, withoutRepeats } from "../plane.js";
import { list, point, record } from "../recipe/node.js";
import { REACH } from "../sight.js";
import { adding, freeName } from "../things/addition.js";
import { newCircle } from "../things/circle.js";
import { newRectangle } from "../things/rectangle.js";
import { CLICK } from "./tool.js";

/** @import { Point } from "../plane.js" */
/** @import { Node } from "../recipe/node.js" */
/** @import { Edit } from "../recipe/recipe.js" */
/** @import { Pixel } from "../sight.js" */
/** @import { Site } from "../site.js" */
/** @import { AreaKind, LineKind } from "../things/thing.js" */
/** @import { Bench, Guides, Setting, Tool } from "./tool.js" */

const FINISH = "Click the last one again, or press Enter, to finish.";
/** @type {Record<string, string>} */
const HINTS = {
  Line: `Click its points. ${FINISH}`,
  Circle: "Drag from its middle to its rim.",
  Rectangle: "Drag from corner to corner.",
  Polygon: `Click its corners. ${FINISH}`,
};

/** @implements {Tool} */
export class Sketch {
  /** @type {{ edit: Edit, site: Site, points: Point[] } | undefined} */
  #work;
  /** @type {Point | undefined} */
  #pointer;
  #form;
  #bench;
  #kind;

  /**
   * @param {Bench} bench
   * @param {LineKind | AreaKind} kind
   */
  constructor(bench, kind) {
    this.#bench = bench;
    this.#kind = kind;
    this.#form = "fromLine" in kind ? "Line" : "Circle";
    this.name = kind.noun;
  }

  get hint() {
    return HINTS[this.#form];
  }

  /** Two points make it. */
  get #isSpanned() {
    return this.#form === "Circle" || this.#form === "Rectangle";
  }

  /** @param {Pixel} start */
  press(start) {
    if (!this.#isSpanned || !this.#placeAt(start)) return undefined;
    this.click(start);
    let last = start;
    return {
      /** @param {Pixel} pixel */
      move: (pixel) => {
        last = pixel;
        this.hover(pixel);
      },
      release: () => {
        if (this.#work && distance(start, last) >= CLICK) this.#add(this.#pointer);
      },
    };
  }

  /** @param {Pixel} pixel */
  click(pixel) {
    if (!this.#isSpanned && this.#isAtEnd(pixel)) this.#finish();
    else this.#add(this.#placeAt(pixel));
    return true;
  }

  /** @param {Pixel | undefined} pixel */
  hover(pixel) {
    this.#pointer = pixel && (this.#placeAt(pixel) ?? this.#pointer);
    this.#propose();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Pixel} middle
   */
  key({ key }, middle) {
    if (key === " ") {
      this.#add(this.#placeAt(middle));
    } else if (key === "Enter") {
      this.#finish();
    } else if (key === "Backspace" || key === "Delete") {
      this.#work?.points.pop();
      if (this.#work?.points.length === 0) this.cancel();
      this.#propose();
    } else {
      return false;
    }
    return true;
  }

  cancel() {
    if (!this.#work) return false;
    this.#work = undefined;
    this.#bench.session.cancel();
    return true;
  }

  /** @returns {Guides} */
  guides() {
    const points = this.#withPointer();
    return { dots: points, faintLines: [points] };
  }

  /** @returns {Setting[]} */
  settings() {
    if (this.#form === "Line") return [];
    /** @param {number | string} form */
    const set = (form) => {
      this.cancel();
      this.#form = String(form);
    };
    return [
      { label: "outline", value: this.#form, choices: ["Circle", "Rectangle", "Polygon"], set },
    ];
  }

  targets() {
    return this.#kind.targets ?? [];
  }

  /** @type {(pixel: Pixel) => boolean} At the last point, or where a polygon closes. */
  #isAtEnd(pixel) {
    if (!this.#work) return false;
    const { sight } = this.#bench;
    const { site, points } = this.#work;
    const ends = [...points.slice(-1), ...(this.#form === "Polygon" ? points.slice(0, 1) : [])];
    // The draft may have lifted the point away from where it was clicked.
    const spots = ends.flatMap((end) => [
      sight.pointAt(end),
      sight.pointAt(end, site.heightAt(end)),
    ]);
    return spots.some((spot) => distance(sight.pixelOf(spot) ?? [Infinity, 0], pixel) <= REACH);
  }

  /** @type {(pixel: Pixel) => Point | undefined} */
  #placeAt(pixel) {
    const { session, sight } = this.#bench;
    const site = this.#work?.site ?? session.site;
    const ground = sight.groundAt(pixel);
    if (ground) return site?.round([ground[0], ground[2]]);
    // Once it is begun, a point past the edge lands on the edge.
    const last = this.#work?.points.at(-1);
    const beyond = last && site && sight.levelAt(pixel, site.heightAt(last));
    return beyond && site?.round(site.confine(beyond));
  }

  /** @param {Point | undefined} place */
  #add(place) {
    const { session } = this.#bench;
    if (!place || !session.site) return;
    this.#work ??= {
      edit: session.begin(`Draw a ${this.name.toLowerCase()}`),
      site: session.site,
      points: [],
    };
    this.#work.points = withoutRepeats([...this.#work.points, place]);
    if (this.#isSpanned && this.#work.points.length === 2) this.#finish();
    else this.#propose();
  }

  #withPointer() {
    return withoutRepeats([
      ...(this.#work?.points ?? []),
      ...(this.#pointer ? [this.#pointer] : []),
    ]);
  }

  #propose() {
    const changes = this.#result(this.#withPointer())?.changes;
    if (this.#work) this.#bench.session.propose(this.#work.edit, changes ?? []);
  }

  #finish() {
    const { session, putDown } = this.#bench;
    const work = this.#work;
    const result = work && this.#result(work.points);
    if (!work || !result) return session.notify(`A ${this.name.toLowerCase()} needs more points.`);
    this.#work = undefined;
    session.commit(work.edit, result.changes);
    putDown();
    session.selection.choose(result.key);
  }

  /** @param {Point[]} points */
  #result(points) {
    const kind = this.#kind;
    const site = this.#work?.site;
    if (!site || points.length < (this.#form === "Polygon" ? 3 : 2)) return undefined;
    const name = freeName(site.root, kind.noun);
    const addition =
      "fromLine" in kind
        ? kind.fromLine(site, points, name)
        : kind.fromArea(site, areaOf(site, this.#form, points), name);
    return adding(site.root, addition);
  }
}

/** @type {(site: Site, form: string, points: Point[]) => Node} */
function areaOf(site, form, points) {
  if (form === "Polygon") return record(form, { points: list(points.map(point)) });
  return (form === "Circle" ? newCircle : newRectangle)(site, points[0], points[1]);
}

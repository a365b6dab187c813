// The tools that draw a new thing, point by point.

import { distance, withoutRepeats } from "../plane.js";
import { list, point, record, text } from "../recipe/node.js";
import { REACH } from "../sight.js";
import { adding } from "../things/addition.js";
import { newCircle } from "../things/circle.js";
import { newRectangle } from "../things/rectangle.js";
import { CLICK } from "./tool.js";

/** @import { Point } from "../plane.js" */
/** @import { Node } from "../recipe/node.js" */
/** @import { Edit } from "../recipe/recipe.js" */
/** @import { Pixel } from "../sight.js" */
/** @import { Site } from "../site.js" */
/** @import { Drawing, Form } from "./drawings/drawing.js" */
/** @import { Bench, Guides, Setting, Tool } from "./tool.js" */

const FINISH = "Click the last one again, or press Enter, to finish.";
/** @type {Record<Form, string>} */
const HINTS = {
  Point: "Click where it is to be.",
  Span: "Drag from one end to the other.",
  Line: `Click its points. ${FINISH}`,
  Circle: "Drag from its middle to its rim.",
  Rectangle: "Drag from corner to corner.",
  Polygon: `Click its corners. ${FINISH}`,
};

/** @type {Record<Form, number>} */
const FEWEST_POINTS = { Point: 1, Span: 2, Line: 2, Circle: 2, Rectangle: 2, Polygon: 3 };

/** @implements {Tool} */
export class Sketch {
  /** @type {{ edit: Edit, site: Site, points: Point[], undone: Point[] } | undefined} */
  #work;
  /** @type {Point | undefined} */
  #pointer;
  /** @type {Record<string, string>} The value of each option. */
  #chosen = {};
  #formLabel;
  #bench;

  /**
   * @param {Bench} bench
   * @param {Drawing} drawing
   */
  constructor(bench, drawing) {
    this.#bench = bench;
    this.drawing = drawing;
    this.name = drawing.noun;
    this.#formLabel = Object.keys(drawing.forms)[0];
    for (const [label, { value }] of Object.entries(drawing.options ?? {}))
      this.#chosen[label] = value;
  }

  get hint() {
    return this.drawing.hint ?? HINTS[this.#form];
  }

  get #form() {
    return this.drawing.forms[this.#formLabel];
  }

  /** Two points make it. */
  get #isSpanned() {
    return ["Span", "Circle", "Rectangle"].includes(this.#form);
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
      this.step("undo");
    } else {
      return false;
    }
    return true;
  }

  /** @param {"undo" | "redo"} direction */
  step(direction) {
    if (!this.#work) return false;
    const { points, undone } = this.#work;
    const [from, to] = direction === "undo" ? [points, undone] : [undone, points];
    to.push(...from.splice(-1));
    if (points.length === 0) this.cancel();
    this.#propose();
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
    const { forms, options = {} } = this.drawing;
    const choices = Object.keys(forms);
    /** @param {number | string} label */
    const set = (label) => {
      this.cancel();
      this.#formLabel = String(label);
    };
    const label = "Polygon" in forms ? "outline" : "kind";
    return [
      ...(choices.length > 1 ? [{ label, value: this.#formLabel, choices, set }] : []),
      ...Object.entries(options).map(([label, { choice }]) => ({
        label,
        choice,
        value: this.#chosen[label],
        set: (/** @type {number | string} */ name) => (this.#chosen[label] = String(name)),
      })),
    ];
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
      undone: [],
    };
    this.#work.points = withoutRepeats([...this.#work.points, place]);
    this.#work.undone = [];
    const isWhole = this.#form === "Point" || (this.#isSpanned && this.#work.points.length === 2);
    if (isWhole) this.#finish();
    else this.#propose();
  }

  #withPointer() {
    return withoutRepeats([
      ...(this.#work?.points ?? []),
      ...(this.#pointer ? [this.#pointer] : []),
    ]);
  }

  #propose() {
    const result = this.#result(this.#withPointer());
    const changes = typeof result === "string" ? [] : result.changes;
    if (this.#work) this.#bench.session.propose(this.#work.edit, changes);
  }

  #finish() {
    const { session, putDown } = this.#bench;
    const work = this.#work;
    const result = this.#result(work?.points ?? []);
    if (!work || typeof result === "string") {
      if (this.#form === "Point") this.cancel();
      return session.notify(String(result));
    }
    this.#work = undefined;
    session.commit(work.edit, result.changes);
    putDown();
    session.selection.choose(result.path);
  }

  /** @param {Point[]} points It gives why they make nothing, if they do not. */
  #result(points) {
    const form = this.#form;
    const site = this.#work?.site;
    if (!site || points.length < FEWEST_POINTS[form]) return "That needs more points.";
    const name = text(site.freeName(this.name));
    const area = areaOf(site, form, points);
    const made = this.drawing.make({ site, form, points, area, name, chosen: this.#chosen });
    return typeof made === "string" ? made : adding(site.root, made);
  }
}

/** @type {(site: Site, form: string, points: Point[]) => Node} */
function areaOf(site, form, points) {
  if (form === "Polygon") return record(form, { points: list(points.map(point)) });
  return (form === "Circle" ? newCircle : newRectangle)(site, points[0], points[1] ?? points[0]);
}

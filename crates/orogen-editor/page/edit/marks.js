// The lines and handles that are drawn over the view.

import { element, showText } from "../panel/dom.js";
import { isOutlined } from "./sight.js";

/** @import { Point } from "./plane.js" */
/** @import { Session } from "./session.js" */
/** @import { Pixel, Sight } from "./sight.js" */
/** @import { Handle, Thing } from "./things/thing.js" */
/** @import { Guides } from "./tools/tool.js" */

/** @type {(radius: number) => string} */
const disc = (radius) => `m${-radius} 0a${radius} ${radius} 0 1 0 0-.01z`;

/** @type {Record<Handle["role"], string>} */
const SYMBOLS = {
  point: `M0 0${disc(6)}`,
  add: `M0 0${disc(5.5)}M-3 0h6M0-3v6`,
  move: "M0-10 10 0 0 10-10 0zM-4 0h8M0-4v8",
  size: "M-5-5h10v10h-10z",
  height: "M0-9 6-1H-6zM0 9 6 1H-6z",
};

/** They take no events: the canvas under them does, so the wheel and the camera work everywhere. */
export class Marks {
  #svg = shape("svg");
  #tip = element("p", "card tip");
  #session;
  #sight;
  #canvas;

  /**
   * @param {HTMLElement} canvas
   * @param {Session} session
   * @param {Sight} sight
   */
  constructor(canvas, session, sight) {
    this.#canvas = canvas;
    this.#session = session;
    this.#sight = sight;
    this.#svg.id = "marks";
    this.#svg.ariaHidden = "true";
    canvas.after(this.#svg, this.#tip);
  }

  /** @param {Guides | undefined} guides Without them, nothing is drawn. */
  draw(guides) {
    const { tip, cursor = "" } = guides ?? {};
    this.#svg.replaceChildren(...(guides ? this.#shapes(guides) : []));
    this.#canvas.style.cursor = cursor;
    showText(this.#tip, tip?.text);
    if (tip) this.#tip.style.translate = `${tip.pixel[0]}px ${tip.pixel[1]}px`;
  }

  /** @param {Guides} guides */
  #shapes({ lines = [], faintLines = [], dots = [] }) {
    const { things, selection } = this.#session;
    /** @type {(lines: Point[][]) => Pixel[][]} */
    const trace = (lines) => lines.flatMap((line) => this.#sight.trace(line));
    /** @type {(things: Thing[]) => Pixel[][]} */
    const traceThings = (things) => things.flatMap((thing) => this.#sight.traceThing(thing));
    const others = things.filter((thing) => thing !== selection.thing && isOutlined(thing));
    const middle = [this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2];
    return [
      path("stroke", joined(traceThings(others.filter((thing) => thing.isStroke)))),
      ...outlined("thing", traceThings(others.filter((thing) => !thing.isStroke))),
      ...outlined("selected", trace(selection.thing?.lines ?? [])),
      ...outlined("guide faint", trace(faintLines)),
      ...outlined("guide", trace(lines)),
      path("stem", joined(selection.handles.map((handle) => this.#stem(handle)))),
      ...selection.handles.toReversed().flatMap((handle) => this.#handle(handle)),
      ...dots.flatMap((at) => this.#handle({ label: "", role: "point", at })),
      path("aim", `M${middle}m-9 0h18m-9-9v18`),
    ];
  }

  /** @type {(handle: Handle) => Pixel[]} From the ground to a handle that is not on it. */
  #stem(handle) {
    if (handle.role !== "height") return [];
    const foot = this.#sight.pixelOf(this.#sight.pointAt(handle.at));
    const head = this.#sight.pixelOfHandle(handle);
    return foot && head ? [foot, head] : [];
  }

  /** @param {Handle} handle */
  #handle(handle) {
    const pixel = this.#sight.pixelOfHandle(handle);
    if (!pixel) return [];
    const mark = path(`handle ${handle.role}`, SYMBOLS[handle.role]);
    mark.classList.toggle("chosen", handle.label === this.#session.selection.label);
    mark.dataset.label = handle.label;
    mark.setAttribute("transform", `translate(${pixel})`);
    return [mark];
  }
}

/** @type {<Tag extends keyof SVGElementTagNameMap>(tag: Tag) => SVGElementTagNameMap[Tag]} */
function shape(tag) {
  return document.createElementNS("http://www.w3.org/2000/svg", tag);
}

/** @type {(className: string, course: string) => SVGPathElement} */
function path(className, course) {
  const made = shape("path");
  made.setAttribute("class", className);
  made.setAttribute("d", course);
  return made;
}

/** @type {(className: string, stretches: Pixel[][]) => SVGPathElement[]} To show on any ground. */
function outlined(className, stretches) {
  const course = joined(stretches);
  return [path(`${className} casing`, course), path(className, course)];
}

/** @type {(stretches: Pixel[][]) => string} A stretch of one pixel is drawn as a dot. */
function joined(stretches) {
  /** @type {(pixel: Pixel) => string} */
  const spell = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const drawn = stretches.filter((stretch) => stretch.length > 0);
  return drawn.map((stretch) => `M${stretch.map(spell).join("L")}h0`).join("");
}

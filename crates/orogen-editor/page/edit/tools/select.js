// The tool that selects things and moves their handles.

import { deleteThing, removeHandle } from "../commands.js";
import { distance, minus, times } from "../plane.js";
import { Grip } from "./grip.js";
import { CLICK } from "./tool.js";

/** @import { Point } from "../plane.js" */
/** @import { Pixel } from "../sight.js" */
/** @import { Handle } from "../things/thing.js" */
/** @import { Bench, Guides, Tool } from "./tool.js" */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 10;

/** @implements {Tool} */
export class Select {
  name = "Select";
  hint = "Click an object, in the view or below, and drag its handles.";
  /** @type {Grip | undefined} */
  #grip;
  /** @type {Pixel | undefined} */
  #pointer;
  #bench;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  /** @param {Pixel} start */
  press(start) {
    const handle = this.#bench.sight.handleAt(start);
    if (!handle) return undefined;
    this.keyUp();
    this.#bench.session.selection.chooseHandle(handle.label);
    const grip = this.#take(handle);
    if (handle.role === "add") grip.moveTo(handle.at);
    let hasMoved = false;
    return {
      /** @param {Pixel} pixel */
      move: (pixel) => {
        this.#pointer = pixel;
        hasMoved ||= distance(start, pixel) >= CLICK;
        if (hasMoved) this.#grip?.drag(minus(pixel, start));
      },
      release: () => this.#release(),
    };
  }

  /** @param {Pixel} pixel */
  click(pixel) {
    const { sight, session } = this.#bench;
    const thing = sight.thingAt(pixel) ?? sight.strokeAt(pixel);
    session.selection.choose(thing?.path);
    return thing !== undefined;
  }

  /** @param {Pixel | undefined} pixel */
  hover(pixel) {
    this.#pointer = pixel;
  }

  /** @param {KeyboardEvent} event */
  key({ key, shiftKey }) {
    const { session } = this.#bench;
    const { handle } = session.selection;
    const arrow = ARROWS[key];
    if (arrow && handle) {
      (this.#grip ?? this.#take(handle)).nudge(times(arrow, shiftKey ? STRIDE : 1));
    } else if (key === "Enter" && handle?.role === "add") {
      this.#take(handle).moveTo(handle.at);
    } else if ((key === "Delete" || key === "Backspace") && !this.#grip) {
      (handle && handle.role !== "move" ? removeHandle : deleteThing)(session);
    } else {
      return false;
    }
    return true;
  }

  keyUp() {
    this.#release();
  }

  cancel() {
    if (!this.#grip) return false;
    this.#grip = undefined;
    this.#bench.session.cancel();
    return true;
  }

  /** @returns {Guides} */
  guides() {
    const { session, sight } = this.#bench;
    const pointer = this.#pointer;
    const handle = this.#grip ? session.selection.handle : pointer && sight.handleAt(pointer);
    const pixel = handle && sight.pixelOfHandle(handle);
    if (handle && pixel) {
      const cursor = handle.liftTo ? "ns-resize" : handle.role === "add" ? "copy" : "move";
      return { cursor, tip: { pixel, text: captionOf(handle) } };
    }
    const thing = pointer && sight.thingAt(pointer);
    if (!pointer || !thing || thing === session.selection.thing) return {};
    return { cursor: "pointer", lines: thing.lines, tip: { pixel: pointer, text: thing.title } };
  }

  /** @param {Handle} handle */
  #take(handle) {
    this.#grip = new Grip(this.#bench, handle);
    return this.#grip;
  }

  #release() {
    const grip = this.#grip;
    this.#grip = undefined;
    grip?.release();
  }
}

/** @param {Handle} handle */
function captionOf({ label, role, at, height = 0 }) {
  const tenths = (/** @type {number} */ metres) => Number(metres.toFixed(1));
  if (role === "height") return `${label}: ${tenths(height)} m`;
  return role === "point" || role === "move" ? `${label}: (${at.map(tenths).join(", ")})` : label;
}

// A labelled pin for each failed check. It shows through hills, and waits at the edge of the view
// while its place is out of sight.

import { KeyedList, byId, element } from "./dom.js";

/** @import { Viewer } from "../view/viewer.js" */
/** @typedef {{ index: number, message: string, at: number[] }} Check */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** The pixels that keep a pin's label inside the view. */
const MARGIN = { side: 50, top: 44, bottom: 16 };

export class Pins {
  #viewer;
  #list = new KeyedList(byId("pins"), (key) => this.#create(Number(key)));
  /** @type {HTMLElement[]} */
  #pins = [];
  /** @type {Check[]} */
  checks = [];

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.addEventListener("loaded", () => this.#takeChecks());
    viewer.addEventListener("frame", () => this.#placeAll());
    const covers = new ResizeObserver(() => this.#placeAll());
    for (const id of ["notes", "keys", "messages"]) covers.observe(byId(id));
  }

  /**
   * Brings a check's place into sight.
   * @param {number} index Among the recipe's checks.
   */
  goTo(index) {
    const found = this.checks.findIndex((check) => check.index === index);
    this.#viewer.lookAt(this.checks[found].at);
    this.#pins[found].focus({ preventScroll: true });
  }

  #takeChecks() {
    this.checks = this.#viewer.manifest?.failed_checks ?? [];
    this.#pins = this.#list.update(this.checks.map(({ index }) => String(index)));
    for (const [index, pin] of this.#pins.entries()) pin.title = this.checks[index].message;
    this.#placeAll();
  }

  /** @param {number} index */
  #create(index) {
    const pin = element("button", "pin", `Check ${index + 1}`);
    pin.onclick = () => this.goTo(index);
    return pin;
  }

  #placeAll() {
    if (this.checks.length === 0) return;
    const box = freeBox();
    /** @type {{ x: number, y: number }[]} */
    const placed = [];
    for (const [index, pin] of this.#pins.entries()) {
      const spot = this.#place(pin, this.checks[index].at, box);
      stack(pin, placed.filter((other) => isCrowded(spot, other)).length, spot.y > box.bottom / 2);
      placed.push(spot);
    }
  }

  /**
   * @param {HTMLElement} pin
   * @param {number[]} point
   * @param {Box} box
   */
  #place(pin, point, box) {
    const seen = this.#viewer.project(point);
    const aim = seen.isInFront ? seen : this.#behind(point, box);
    const x = Math.min(Math.max(aim.x, box.left), box.right);
    const y = Math.min(Math.max(aim.y, box.top), box.bottom);
    const isOutside = x !== aim.x || y !== aim.y;
    pin.classList.toggle("outside", isOutside);
    pin.classList.toggle("behind", !isOutside && this.#viewer.isHidden(point));
    pin.style.translate = `${x}px ${y}px`;
    pin.style.setProperty("--towards", `${Math.atan2(aim.y - y, aim.x - x)}rad`);
    return { x, y };
  }

  /**
   * A place beside the view, on the side to turn to for a point behind the camera.
   * @param {number[]} point
   * @param {Box} box
   */
  #behind(point, box) {
    const y = (box.top + box.bottom) / 2;
    const left = this.#viewer.ray(box.left, y);
    const right = this.#viewer.ray(box.right, y);
    let rightwards = 0;
    for (const axis of [0, 1, 2]) {
      const across = right.direction[axis] - left.direction[axis];
      rightwards += across * (point[axis] - left.origin[axis]);
    }
    return { x: rightwards > 0 ? box.right + 1 : box.left - 1, y };
  }
}

/**
 * The part of the view that no message covers. The notes end where the compass begins.
 * @returns {Box}
 */
function freeBox() {
  const view = byId("pins").getBoundingClientRect();
  const notes = byId("notes").getBoundingClientRect();
  const bottom = byId("keys").getBoundingClientRect().top;
  return {
    left: MARGIN.side,
    top: notes.bottom - view.top + MARGIN.top,
    right: notes.right - view.left - MARGIN.side,
    bottom: bottom - view.top - MARGIN.bottom,
  };
}

/**
 * @param {{ x: number, y: number }} spot
 * @param {{ x: number, y: number }} other
 */
function isCrowded(spot, other) {
  return Math.abs(spot.x - other.x) < 80 && Math.abs(spot.y - other.y) < 24;
}

/**
 * Moves a label clear of others at the same spot: up its stem, or along the view's edge.
 * @param {HTMLElement} pin
 * @param {number} others
 * @param {boolean} isLow
 */
function stack(pin, others, isLow) {
  const pixels = 26 * others;
  const shift = pin.classList.contains("outside") ? pixels : 0;
  pin.style.setProperty("--stem", `${18 + pixels}px`);
  pin.style.marginTop = `${isLow ? -shift : shift}px`;
}

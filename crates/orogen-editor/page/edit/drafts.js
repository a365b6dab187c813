// The ground as an edit would leave it, from the first move of a drag until its build is shown.

import { Refusal } from "./recipe/server.js";

/** @import { Viewer } from "../view/viewer.js" */
/** @import { Edit, Recipe } from "./recipe/recipe.js" */
/** @import { Draft, Server } from "./recipe/server.js" */
/**
 * @typedef {object} Wish
 * @property {string} terrain
 * @property {ReturnType<Recipe["forDraft"]>} edit
 * @property {boolean} coarse
 */

/** Milliseconds. Once an exact draft has taken longer, a coarse one goes before each. */
const SLOW = 250;
/** A change to these fields is weathered afresh, or moves all the ground. */
const SLOW_FIELDS = ["control", "shape", "landscape", "displace", "seed"];

/** One request is under way at a time, and only the newest wish waits for it. */
export class Drafts {
  /** @type {"exact" | "coarse" | undefined} */
  shown;
  /** @type {string | undefined} Why the last changes would not do. */
  problem;
  /** @type {"idle" | "editing" | "saved" | "built"} */
  #phase = "idle";
  /** @type {Wish | undefined} */
  #waiting;
  /** @type {{ wish: Wish, started: number, stopper: AbortController } | undefined} */
  #flight;
  #isSlow = false;
  #server;
  #viewer;
  #onChange;

  /**
   * @param {Server} server
   * @param {Viewer} viewer
   * @param {() => void} onChange
   */
  constructor(server, viewer, onChange) {
    this.#server = server;
    this.#viewer = viewer;
    this.#onChange = onChange;
    viewer.addEventListener("frame", () => {
      if (this.#phase === "built" && !viewer.isBusy) this.clear();
    });
  }

  /** @type {(recipe: Recipe, edit: Edit) => void} */
  request(recipe, edit) {
    if (this.#phase !== "editing") {
      this.#isSlow = edit.changes.some(({ path }) => SLOW_FIELDS.includes(String(path[0])));
      this.#phase = "editing";
    }
    const flight = this.#flight;
    if (flight && !flight.wish.coarse) {
      this.#isSlow ||= performance.now() - flight.started > SLOW;
      if (this.#isSlow) this.#stop();
    }
    this.#waiting = { terrain: recipe.terrain, edit: recipe.forDraft(edit), coarse: this.#isSlow };
    this.#send();
  }

  /** The changes are being written, after which they could no longer be drafted. */
  keepUntilBuilt() {
    this.#phase = "saved";
    if (this.#waiting) this.#stop();
    this.#send();
  }

  /** A build has ended, well or not. The draft stays until the viewer has its files. */
  concludeBuild() {
    if (this.#phase !== "saved") return;
    this.#phase = "built";
    if (!this.#viewer.isBusy) this.clear();
  }

  clear() {
    this.#stop();
    this.#waiting = undefined;
    this.#phase = "idle";
    this.shown = undefined;
    this.problem = undefined;
    this.#viewer.setDraft(undefined);
    this.#onChange();
  }

  #stop() {
    this.#flight?.stopper.abort();
    this.#flight = undefined;
  }

  async #send() {
    const wish = this.#waiting;
    if (!wish || this.#flight) return;
    const flight = { wish, started: performance.now(), stopper: new AbortController() };
    this.#waiting = undefined;
    this.#flight = flight;
    const { draft, problem } = await this.#fetch(wish, flight.stopper.signal);
    if (flight !== this.#flight) return;
    this.#flight = undefined;
    this.#isSlow ||= !wish.coarse && performance.now() - flight.started > SLOW;
    this.problem = problem;
    if (draft !== null) this.#show(draft, wish);
    this.#onChange();
    this.#send();
  }

  /** @type {(draft: Draft | undefined, wish: Wish) => void} */
  #show(draft, wish) {
    this.#viewer.setDraft(draft);
    this.shown = draft && (draft.isRough ? "coarse" : "exact");
    const canImprove = draft?.isRough && wish.coarse && this.#phase === "editing";
    if (canImprove) this.#waiting ??= { ...wish, coarse: false };
  }

  /**
   * The draft is null if none could be had.
   * @type {(wish: Wish, signal: AbortSignal) => Promise<{ draft?: Draft | null, problem?: string }>}
   */
  async #fetch({ terrain, edit, coarse }, signal) {
    const changes = await edit;
    if (!changes) return { draft: null };
    try {
      return { draft: await this.#server.draft({ terrain, ...changes, coarse }, signal) };
    } catch (error) {
      // Whatever else is wrong is told when the edit is saved.
      const isInvalid = error instanceof Refusal && error.isInvalid;
      return { draft: null, problem: isInvalid ? error.message : undefined };
    }
  }
}

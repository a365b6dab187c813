// The chooser of a mask or a material to lay over the ground.

import { fetchNames, fetchWeights } from "../net/weights.js";
import { KeyedList, byId, setHidden } from "./dom.js";
import { recall, remember } from "./memory.js";
import { notify } from "./toasts.js";

/** @import { Viewer } from "../view/viewer.js" */
/** @import { Legend } from "./legend.js" */

export class Overlay {
  #select = /** @type {HTMLSelectElement} */ (byId("weights"));
  /** The keys are `mask:NAME`, `material:NAME`, and an empty one for no overlay. */
  #options = new KeyedList(this.#select, createOption);
  /** @type {string | undefined} */
  #terrain;
  #requests = new AbortController();
  #viewer;
  #legend;

  /**
   * @param {Viewer} viewer
   * @param {Legend} legend
   */
  constructor(viewer, legend) {
    this.#viewer = viewer;
    this.#legend = legend;
    this.#select.onchange = () => {
      remember(`overlay ${this.#terrain}`, this.#select.value);
      this.#loadWeights();
    };
  }

  /**
   * Lists the masks and materials of a terrain that has loaded, and weighs the chosen one anew.
   * @param {string | undefined} terrain
   */
  async follow(terrain) {
    const signal = this.#supersede();
    if (terrain !== this.#terrain) {
      this.#list([]);
      this.#clear();
    }
    this.#terrain = terrain;
    if (terrain === undefined) return;
    // A recipe that is broken for now has its own message, and keeps its last overlay.
    const names = await fetchNames(terrain, signal).catch(() => undefined);
    if (!names || signal.aborted) return;
    const masks = names.masks.map((name) => `mask:${name}`);
    const materials = names.materials.map((name) => `material:${name}`);
    this.#list([...masks, ...materials]);
    await this.#loadWeights();
  }

  /** @param {string[]} keys */
  #list(keys) {
    this.#options.update(["", ...keys]);
    setHidden(this.#select, keys.length === 0);
    const chosen = recall(`overlay ${this.#terrain}`);
    this.#select.value = keys.includes(chosen) ? chosen : "";
  }

  async #loadWeights() {
    const signal = this.#supersede();
    if (this.#terrain === undefined || !this.#select.value) return this.#clear();
    const { kind, name } = parse(this.#select.value);
    this.#legend.setOverlay(`Weighing the ${kind} “${name}”…`);
    try {
      this.#viewer.setWeights(await fetchWeights(this.#terrain, { kind, name }, signal));
      this.#legend.setOverlay(`The weight of the ${kind} “${name}”.`);
    } catch (error) {
      if (signal.aborted) return;
      this.#clear();
      notify(`Cannot show “${name}”: ${/** @type {Error} */ (error).message}`, "error");
    }
  }

  #clear() {
    this.#viewer.setWeights(undefined);
    this.#legend.setOverlay("");
  }

  /** Drops the request that is under way, and gives the signal for the next. */
  #supersede() {
    this.#requests.abort();
    this.#requests = new AbortController();
    return this.#requests.signal;
  }
}

/** @param {string} key */
function createOption(key) {
  if (key === "") return new Option("No overlay", key);
  const { kind, name } = parse(key);
  return new Option(`${name} (${kind})`, key);
}

/** @param {string} key */
function parse(key) {
  const colon = key.indexOf(":");
  return { kind: key.slice(0, colon), name: key.slice(colon + 1) };
}

// Which terrain is chosen. It keeps the viewer on that terrain's files, and each camera in place.

import { addressOf, nameInAddress } from "./address.js";
import { recall, remember } from "./memory.js";

/** @import { Board, State } from "../net/news.js" */
/** @import { Viewer } from "../view/viewer.js" */

export class Choice {
  /** @type {string | undefined} */
  name;
  /** @type {State | undefined} Undefined while no recipe has the name. */
  state;
  #viewer;
  /** @type {string | undefined} The terrain that the viewer has. */
  #shown;
  /** @type {string | undefined} */
  #shownVersion;
  #isCameraPlaced = false;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.addEventListener("loaded", () => this.#placeCamera());
    addEventListener("pagehide", () => this.#rememberCamera());
  }

  /**
   * Chooses the terrain that the address names, or else the first.
   * @param {Board} board
   */
  follow(board) {
    const terrains = new Map(Object.entries(board.terrains));
    let name = nameInAddress() ?? this.name ?? [...terrains.keys()][0];
    if (name !== undefined && !terrains.has(name)) name = this.#followRename(name, terrains);
    if (name !== nameInAddress()) history.replaceState(null, "", addressOf(name));
    this.name = name;
    this.state = terrains.get(name);
    if (this.state?.recipe) rememberRecipe(name, terrains);
    this.#show();
  }

  /** What could not be loaded while the watcher was away is asked for with the next news. */
  forgetVersion() {
    this.#shownVersion = undefined;
  }

  /**
   * The name under which a recipe has come back, with its camera, or else the old one.
   * @param {string} name
   * @param {Map<string, State>} terrains
   */
  #followRename(name, terrains) {
    const last = recall(`recipe ${name}`);
    if (!last) return name;
    const renamed = namesWithRecipe(last.recipe, terrains).find((it) => !last.twins.includes(it));
    if (renamed === undefined) return name;
    this.#rememberCamera();
    remember(`camera ${renamed}`, recall(`camera ${name}`) ?? null);
    return renamed;
  }

  #show() {
    const { name, state } = this;
    const built = state && state.manifest !== null ? name : undefined;
    if (built !== this.#shown) this.#switchTo(built);
    const version = `${state?.revision} ${state?.manifest}`;
    if (built === undefined || version === this.#shownVersion) return;
    this.#shownVersion = version;
    this.#viewer.refresh();
  }

  /** @param {string | undefined} name */
  #switchTo(name) {
    this.#rememberCamera();
    this.#shown = name;
    this.#shownVersion = undefined;
    this.#isCameraPlaced = false;
    this.#viewer.show(name);
  }

  #rememberCamera() {
    if (this.#isCameraPlaced) remember(`camera ${this.#shown}`, this.#viewer.cameraState());
  }

  #placeCamera() {
    if (this.#isCameraPlaced || !this.#viewer.manifest) return;
    this.#isCameraPlaced = true;
    const camera = recall(`camera ${this.#shown}`);
    if (camera) this.#viewer.restoreCamera(camera);
  }
}

/**
 * Notes what a recipe will be known by if it is renamed, and which others have the same text.
 * @param {string} name
 * @param {Map<string, State>} terrains
 */
function rememberRecipe(name, terrains) {
  const recipe = terrains.get(name)?.recipe;
  remember(`recipe ${name}`, { recipe, twins: namesWithRecipe(recipe, terrains) });
}

/**
 * @param {string | null | undefined} recipe
 * @param {Map<string, State>} terrains
 */
function namesWithRecipe(recipe, terrains) {
  return [...terrains.keys()].filter((name) => terrains.get(name)?.recipe === recipe);
}

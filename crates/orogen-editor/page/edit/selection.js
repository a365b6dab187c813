// The selected thing and handle, which stay selected while the recipe changes around them.

import { followPath } from "./recipe/rebase.js";
import { thingAt } from "./things/sections.js";

/** @import { Path } from "./recipe/node.js" */
/** @import { Site } from "./site.js" */
/** @import { Handle, Thing } from "./things/thing.js" */

export class Selection {
  /** @type {Thing | undefined} */
  thing;
  /** @type {Handle[]} All of the thing's. */
  handles = [];
  /** @type {string | undefined} That of the selected handle. */
  label;
  /** Goes up when another thing is chosen. A thing's path changes when a save moves it. */
  serial = 0;
  /** @type {Site | undefined} */
  #site;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get handle() {
    return this.handles.find((handle) => handle.label === this.label);
  }

  /** @param {Path | undefined} path */
  choose(path) {
    const before = this.thing?.key;
    this.#take(path);
    if (this.thing?.key !== before) this.serial += 1;
    this.chooseHandle(undefined);
  }

  /** @param {string | undefined} label */
  chooseHandle(label) {
    this.label = label;
    this.#onChange();
  }

  /** @param {Site | undefined} site The recipe's next version. */
  follow(site) {
    const path = this.thing && followPath(this.thing.path, this.#site?.root, site?.root);
    this.#site = site;
    this.#take(path);
  }

  /** @param {Path | undefined} path */
  #take(path) {
    this.thing = path && this.#site && thingAt(this.#site, path);
    this.handles = this.thing?.handles() ?? [];
  }
}

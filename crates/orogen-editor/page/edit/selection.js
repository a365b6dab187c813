// The selected thing and handle, which stay selected while the recipe changes around them.

/** @import { Handle, Thing } from "./things/thing.js" */

export class Selection {
  /** @type {Thing | undefined} */
  thing;
  /** @type {Handle[]} All of the thing's. */
  handles = [];
  /** @type {string | undefined} That of the selected handle. */
  label;
  /** Goes up when another thing is chosen. A thing's key changes when a save moves it. */
  serial = 0;
  /** @type {Thing[]} */
  #things = [];
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get handle() {
    return this.handles.find((handle) => handle.label === this.label);
  }

  /** @param {string | undefined} key */
  choose(key) {
    if (key !== this.thing?.key) this.serial += 1;
    this.#take(this.#things.find((thing) => thing.key === key));
    this.chooseHandle(undefined);
  }

  /** @param {string | undefined} label */
  chooseHandle(label) {
    this.label = label;
    this.#onChange();
  }

  /**
   * Finds the thing again by its title, or by its place if it may have been renamed.
   * @param {Thing[]} things
   */
  follow(things) {
    const { key, title } = this.thing ?? {};
    const namesakes = things.filter((thing) => thing.title === title);
    const candidates = things.length === this.#things.length ? things : namesakes;
    const inPlace = candidates.find((thing) => thing.key === key);
    this.#things = things;
    this.#take(inPlace?.title === title ? inPlace : (namesakes[0] ?? inPlace));
  }

  /** @param {Thing | undefined} thing */
  #take(thing) {
    this.thing = thing;
    this.handles = thing?.handles() ?? [];
  }
}

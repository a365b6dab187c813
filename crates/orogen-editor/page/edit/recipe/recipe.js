// The open recipe: its outline, and the edits on their way to its files.

import { changed } from "./change.js";
import { messageOf } from "./server.js";

/** @import { Change } from "./change.js" */
/** @import { Node } from "./node.js" */
/** @import { Outline, Server } from "./server.js" */
/**
 * @typedef {object} Edit One step of undo.
 * @property {string} label
 * @property {Change[]} changes
 * @property {Node} base The recipe that it was made for.
 * @property {number} era
 */

const OVERTAKEN = "The recipe was saved elsewhere while this edit was being made.";

/** Requests go one after another, so that each carries the version that the last one left. */
export class Recipe {
  /** @type {Outline | undefined} */
  outline;
  /** @type {Node | undefined} The outline's root after the edits that are on their way. */
  root;
  /** @type {string | undefined} Why there is no outline. */
  problem;
  /** Goes up whenever `root` changes by anything but an edit, since paths may then have moved. */
  #era = 0;
  /** @type {Edit[]} */
  #unsaved = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #server;
  #onChange;

  /**
   * @param {Server} server
   * @param {string} terrain
   * @param {() => void} onChange
   */
  constructor(server, terrain, onChange) {
    this.#server = server;
    this.terrain = terrain;
    this.#onChange = onChange;
  }

  get isSaving() {
    return this.#unsaved.length > 0;
  }

  /** Resolves once the requests so far are answered. */
  settled() {
    return this.#queue;
  }

  /** @type {(label: string) => Edit} An edit of the recipe as it is now, without changes yet. */
  begin(label) {
    return { label, changes: [], base: this.root ?? {}, era: this.#era };
  }

  reload() {
    return this.#enqueue(() => this.#read());
  }

  /** @type {(edit: Edit) => boolean} */
  isOvertaken(edit) {
    return edit.era !== this.#era;
  }

  /** @type {(edit: Edit) => Promise<void>} Rejects if nothing was written. */
  apply(edit) {
    this.#unsaved.push(edit);
    this.#update();
    return this.#enqueue(async () => {
      try {
        this.outline = await this.#write(edit);
      } catch (error) {
        this.#era += 1;
        await this.#read();
        throw error;
      } finally {
        this.#unsaved.shift();
        this.#update();
      }
    });
  }

  /** @type {(direction: "undo" | "redo") => Promise<string | undefined>} The step's label. */
  step(direction) {
    return this.#enqueue(async () => {
      const label = this.outline?.[direction] ?? undefined;
      if (label) this.#take(await this.#server.step(direction, this.terrain));
      return label;
    });
  }

  /** @type {(edit: Edit) => Promise<Outline>} */
  #write(edit) {
    if (this.isOvertaken(edit) || !this.outline) {
      throw new Error(OVERTAKEN);
    }
    const { label, changes } = edit;
    const { version } = this.outline;
    return this.#server.apply({ terrain: this.terrain, version, label, changes });
  }

  async #read() {
    try {
      this.#take(await this.#server.outline(this.terrain));
    } catch (error) {
      this.#take(undefined, messageOf(error));
    }
  }

  /** @type {(outline: Outline | undefined, problem?: string) => void} */
  #take(outline, problem) {
    if (outline?.version !== this.outline?.version) {
      this.#era += 1;
    }
    this.outline = outline;
    this.problem = problem;
    this.#update();
  }

  #update() {
    const edits = this.#unsaved.filter((edit) => !this.isOvertaken(edit));
    const changes = edits.flatMap((edit) => edit.changes);
    this.root = this.outline && changed(this.outline.root, changes);
    this.#onChange();
  }

  /** @type {<Answer>(request: () => Promise<Answer>) => Promise<Answer>} */
  #enqueue(request) {
    const answer = this.#queue.then(request);
    this.#queue = Promise.allSettled([answer]);
    return answer;
  }
}

// The open recipe: its outline, and the edits on their way to its files.

import { changed } from "./change.js";
import { isSame, sharedWith } from "./node.js";
import { overwritten } from "./overwritten.js";
import { followPath, rebased, wereMade } from "./rebase.js";
import { Refusal, messageOf } from "./server.js";

/** @import { Change } from "./change.js" */
/** @import { Node, Path } from "./node.js" */
/** @import { Action, Caption, Outline, Server } from "./server.js" */
/**
 * @typedef {object} Edit One step of undo.
 * @property {string} label
 * @property {Change[]} changes
 * @property {Node} base The recipe that it was made for.
 * @property {number} era
 * @property {Refactoring} [refactoring] What the server does. `changes` then only foreshadow that.
 * @property {boolean} [isWithdrawn] It was undone before it could be saved.
 */
/** @typedef {{ path: Path, name: string } | { path: Path, instead?: string }} Refactoring */
/** @typedef {{ onChange: () => void, onOverwritten: (restoration: Edit) => void }} Listeners */

const RETRY_MILLISECONDS = 700;
/** The versions by which a stale buffer is known. */
const MOST_VERSIONS = 100;

/** A save elsewhere has changed the very thing that an edit changes. */
export class Clash extends Error {}

/** Requests go one after another, so that each carries the version that the last one left. */
export class Recipe {
  /** @type {Outline | undefined} */
  outline;
  /** @type {Node | undefined} The outline's root after the edits that are on their way. */
  root;
  /** @type {string | undefined} Why it could not be read the last time. */
  problem;
  /** Goes up with each save that this page did not make. */
  #era = 0;
  /** @type {Edit[]} */
  #pending = [];
  /** The other requests that lead to a save. */
  #steps = 0;
  /** @type {Node[]} What was saved since the last save in a text editor, oldest first. */
  #versions = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #server;
  #listeners;

  /**
   * @param {Server} server
   * @param {string} terrain
   * @param {Listeners} listeners
   */
  constructor(server, terrain, listeners) {
    this.#server = server;
    this.terrain = terrain;
    this.#listeners = listeners;
  }

  get isSaving() {
    return this.#pending.length + this.#steps > 0;
  }

  /** The edits that wait until it can be read again. */
  get waiting() {
    return this.problem === undefined ? [] : this.#pending;
  }

  /** @type {(label: string) => Edit} An edit of the recipe as it is now, without changes yet. */
  begin(label) {
    return { label, changes: [], base: this.root ?? {}, era: this.#era };
  }

  reload() {
    return this.#enqueue(() => this.#read());
  }

  /** @type {(edit: Edit) => Promise<{ version: string, changes: Change[] } | undefined>} */
  async forDraft(edit) {
    const { changes } = edit;
    await this.#queue;
    const moved = this.outline && this.#rebase({ ...edit, changes }, this.outline.root);
    return this.outline && moved && { version: this.outline.version, changes: moved };
  }

  /** @param {Path} path That of an item. */
  consequences(path) {
    const base = this.root;
    return this.#onTheWayToSaving(async () => {
      await this.#read();
      const moved = followPath(path, base, this.outline?.root);
      if (this.problem || !this.outline || !moved) throw new Error(this.problem ?? "It is gone.");
      const { version } = this.outline;
      return this.#server.consequences({ terrain: this.terrain, version, path: moved });
    });
  }

  /** @type {(edit: Edit) => Promise<void>} Waits for the watcher. Rejects if it cannot be saved. */
  apply(edit) {
    this.#pending.push(edit);
    this.#update();
    return this.#enqueue(async () => {
      try {
        await this.#write(edit);
      } finally {
        this.#forget(edit);
        this.#update();
      }
    });
  }

  /** Takes back the last edit that waits, and gives it. */
  withdraw() {
    const edit = this.waiting.at(-1);
    if (!edit) return undefined;
    edit.isWithdrawn = true;
    this.#forget(edit);
    this.#update();
    return edit;
  }

  /** @type {(direction: "undo" | "redo") => Promise<Caption | undefined>} That of the step. */
  step(direction) {
    return this.#onTheWayToSaving(async () => {
      // Another tab may have made a step since.
      await this.#read();
      const caption = this.outline?.[direction] ?? undefined;
      if (caption) this.#take(await this.#server.step(direction, this.terrain), false);
      return caption;
    });
  }

  /** @type {<Answer>(request: () => Promise<Answer>) => Promise<Answer>} */
  #onTheWayToSaving(request) {
    this.#steps += 1;
    this.#update();
    return this.#enqueue(request).finally(() => {
      this.#steps -= 1;
      this.#update();
    });
  }

  /** @param {Edit} edit */
  #forget(edit) {
    this.#pending = this.#pending.filter((other) => other !== edit);
  }

  /** @param {Edit} edit */
  async #write(edit) {
    /** @type {Node | undefined} The recipe before a request whose answer was lost. */
    let unconfirmed;
    while (!edit.isWithdrawn) {
      const outline = this.problem === undefined ? this.outline : undefined;
      if (!outline) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        await this.#read();
        continue;
      }
      const sent = unconfirmed && this.#rebase(edit, unconfirmed);
      if (unconfirmed && sent && wereMade(sent, unconfirmed, outline.root)) return;
      const action = this.#actionFor(edit, outline.root);
      const { version } = outline;
      try {
        const request = { terrain: this.terrain, version, label: edit.label, action };
        const saved = await this.#server.apply(request);
        this.#forget(edit);
        return this.#take(saved, true);
      } catch (error) {
        if (!(error instanceof Refusal && error.isPassing)) throw error;
        unconfirmed = error.isUnanswered ? outline.root : undefined;
        await this.#read();
      }
    }
  }

  /** @type {(edit: Edit, root: Node) => Action} */
  #actionFor(edit, root) {
    const { refactoring } = edit;
    const change = this.#rebase(edit, root);
    const path =
      refactoring && followPath(refactoring.path, edit.base, root, edit.era !== this.#era);
    if (change && !refactoring) return { change };
    if (!change || !refactoring || !path) throw new Clash();
    const moved = { ...refactoring, path };
    return "name" in moved ? { rename: moved } : { delete: moved };
  }

  /** @type {(edit: Edit, root: Node) => Change[] | undefined} */
  #rebase({ changes, base, era }, root) {
    return rebased(changes, base, root, era !== this.#era);
  }

  async #read() {
    try {
      this.#take(await this.#server.outline(this.terrain), false);
    } catch (error) {
      this.problem = messageOf(error);
      // A recipe that is half typed is not edited, but one without a watcher is.
      if (!(error instanceof Refusal && error.isPassing)) this.outline = undefined;
      this.#update();
    }
  }

  /** @type {(outline: Outline, isOwnEdit: boolean) => void} */
  #take(outline, isOwnEdit) {
    const latest = this.#versions.at(-1);
    const root = sharedWith(outline.root, latest);
    const isNew = !isSame(root, latest);
    const isTyped = isNew && !outline.is_saved_here;
    const lost = isTyped ? overwritten(this.#versions, root) : [];
    if (isNew && !isOwnEdit) this.#era += 1;
    if (isTyped) this.#versions = [];
    if (!isNew) this.#versions.pop();
    this.#versions = [...this.#versions.slice(-MOST_VERSIONS), root];
    this.outline = { ...outline, root };
    this.problem = undefined;
    this.#update();
    if (lost.length === 0) return;
    const label = "Restore what a save overwrote";
    this.#listeners.onOverwritten({ label, changes: lost, base: root, era: this.#era });
  }

  #update() {
    /** @type {(root: Node, edit: Edit) => Node} */
    const after = (root, edit) => changed(root, this.#rebase(edit, root) ?? []);
    this.root = this.outline && this.#pending.reduce(after, this.outline.root);
    this.#listeners.onChange();
  }

  /** @type {<Answer>(request: () => Promise<Answer>) => Promise<Answer>} */
  #enqueue(request) {
    const answer = this.#queue.then(request);
    this.#queue = Promise.allSettled([answer]);
    return answer;
  }
}

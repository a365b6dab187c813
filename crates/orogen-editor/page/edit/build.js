// Whether what is saved has been built yet, and how that went.

import { readMessage } from "../net/message.js";

/** @import { State } from "../net/news.js" */

export class Build {
  /** @type {string | undefined} Why the last one failed. */
  failure;
  #isRunning = false;
  /** Something is saved that the watcher has not told of yet. */
  #isAwaited = false;
  #outcome = "";
  /** @type {string | undefined} The recipe's version before that. */
  #version;

  get isUnderWay() {
    return this.#isRunning || this.#isAwaited;
  }

  /** @type {(state: State) => boolean} Takes the watcher's news, and tells if a build has ended. */
  note({ progress, recipe, revision, manifest, messages }) {
    const outcome = JSON.stringify([recipe, revision, manifest, messages]);
    const hasEnded = progress === null && (this.#isRunning || outcome !== this.#outcome);
    this.#isRunning = progress !== null;
    if (!hasEnded) return false;
    this.#outcome = outcome;
    this.#isAwaited = false;
    this.failure = messages.map(readMessage).find(({ severity }) => severity === "error")?.summary;
    return true;
  }

  /**
   * Called before a save, whose build may end before it is answered. What it gives is called after.
   * @type {(version: string | undefined) => (saved: string | undefined) => void}
   */
  expect(version) {
    const outcome = this.#outcome;
    if (!this.#isAwaited) this.#version = version;
    return (saved) => {
      if (outcome === this.#outcome) this.#isAwaited = saved !== this.#version;
    };
  }
}

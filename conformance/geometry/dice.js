// Seeded random choices.

import { createHash } from "node:crypto";

/** Random choices, which depend on the seed alone. */
export class Dice {
  #seed;
  #throws = 0;

  /** @param {number} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  /** From 0 up to 1. */
  next() {
    const hash = createHash("sha256").update(`${this.#seed} ${this.#throws++}`);
    return hash.digest().readUInt32LE() / 2 ** 32;
  }

  /** @type {(low: number, high: number) => number} */
  between = (low, high) => Number((low + (high - low) * this.next()).toFixed(1));

  /** @type {<T>(...items: T[]) => T} */
  pick = (...items) => items[Math.floor(items.length * this.next())];

  /** @type {(chance: number, text: string) => string[]} */
  maybe = (chance, text) => (this.next() < chance ? [text] : []);

  /** @type {(most: number, make: () => string) => string[]} */
  upTo = (most, make) => Array.from({ length: Math.floor((most + 1) * this.next()) }, make);

  /** @type {(items: string[]) => string[]} */
  shuffled = (items) =>
    items
      .map((item) => ({ item, order: this.next() }))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item);
}

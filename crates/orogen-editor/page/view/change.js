// Tells whether something has to be drawn again.

export class Change {
  /** @type {unknown[] | undefined} */
  #inputs;

  /** @type {(inputs: unknown[]) => boolean} Whether any is not identical to what it last was. */
  to(inputs) {
    const last = this.#inputs;
    this.#inputs = inputs;
    return last?.length !== inputs.length || last.some((input, at) => input !== inputs[at]);
  }

  forget() {
    this.#inputs = undefined;
  }
}

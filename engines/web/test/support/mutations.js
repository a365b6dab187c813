// Seeded damage to a file's bytes, and to the values in its JSON.

const WRONG_VALUES = [undefined, null, "text", true, [], {}, -1, 0, 1e-9, 4e9, 1e300];
const OTHER_FILES = ["", "<!doctype html><h1>502 Bad Gateway</h1>", "null", "[]", "{}"];
/** Where a binary file's counts are. */
const HEADER_BYTES = 64;

export class Mutator {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  /** @type {(sound: Buffer) => { what: string, contents: Buffer }} */
  ofBytes(sound) {
    const contents = Buffer.from(sound);
    const at = this.#below(this.#pick([HEADER_BYTES, sound.length - 4]));
    switch (this.#below(4)) {
      case 0:
        return { what: `cut at ${at}`, contents: contents.subarray(0, at) };
      case 1:
        contents[at] ^= 1 << this.#below(8);
        return { what: `${contents[at]} at ${at}`, contents };
      case 2:
        return { what: `a huge count at ${at}`, contents: contents.fill(0x7f, at, at + 4) };
      default: {
        const other = this.#pick(OTHER_FILES);
        return { what: `\`${other}\``, contents: Buffer.from(other) };
      }
    }
  }

  /** @type {(sound: Buffer) => { what: string, contents: Buffer }} It replaces or removes one value. */
  ofJson(sound) {
    const json = JSON.parse(sound.toString());
    const path = [];
    let [parent, value] = [json, json];
    do {
      path.push(this.#pick(Object.keys(value)));
      [parent, value] = [value, value[path.at(-1)]];
    } while (value instanceof Object && Object.keys(value).length > 0 && this.#below(6) > 0);
    const wrong = this.#pick(WRONG_VALUES);
    parent[path.at(-1)] = wrong;
    const what = `${path.join(".")} = ${JSON.stringify(wrong)}`;
    return { what, contents: Buffer.from(JSON.stringify(json)) };
  }

  /** @type {<T>(items: T[]) => T} */
  #pick(items) {
    return items[this.#below(items.length)];
  }

  /** @type {(end: number) => number} */
  #below(end) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * end);
  }
}

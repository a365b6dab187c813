// Fetches a job's files, and refuses any that is not what its manifest says.

import { blake3 } from "@noble/hashes/blake3.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** @import { FileEntry } from "../manifest.js" */

const LFS_POINTER = "version https://git-lfs";
const REMEDY = "Run `orogen build`, and serve its files as they are";

export class Reader {
  /** @type {{ file: string, reason: string } | undefined} The first file that could not be read. */
  failure;
  #folder;
  #files;
  #cache;

  /**
   * @param {string} folder The terrain's address.
   * @param {FileEntry[]} files
   * @param {RequestCache} cache
   */
  constructor(folder, files, cache) {
    this.#folder = folder;
    this.#files = files;
    this.#cache = cache;
  }

  /** @param {string} name */
  async read(name) {
    try {
      const file = this.#files.find((it) => it.name === name) ?? { name };
      const response = await fetch(this.#urlOf(file), { cache: this.#cache });
      if (!response.ok) throw new Error(`the server answers ${response.status}. ${REMEDY}`);
      const contents = await response.arrayBuffer();
      check(file, new Uint8Array(contents));
      return contents;
    } catch (error) {
      this.failure ??= { file: name, reason: /** @type {Error} */ (error).message };
      throw error;
    }
  }

  /** @type {(file: FileEntry) => URL} With its hash, so that no cache serves another version. */
  #urlOf({ name, hash, isGames }) {
    if (isGames) return new URL(name.split("/").map(encodeURIComponent).join("/"), this.#folder);
    if (/[/\\]|^\.\.$/.test(name)) throw new Error("a manifest may name only files beside it");
    if (!hash) throw new Error(`its manifest does not list it. ${REMEDY}`);
    return new URL(`${encodeURIComponent(name)}?v=${encodeURIComponent(hash)}`, this.#folder);
  }
}

/** @type {(file: FileEntry, contents: Uint8Array) => void} */
function check({ hash = "" }, contents) {
  const start = new TextDecoder().decode(contents.subarray(0, LFS_POINTER.length));
  if (start === LFS_POINTER) throw new Error("it is a Git LFS pointer. Run `git lfs pull`");
  if (bytesToHex(blake3(contents)).startsWith(hash)) return;
  throw new Error(`it is missing or damaged, or not of its manifest's build. ${REMEDY}`);
}

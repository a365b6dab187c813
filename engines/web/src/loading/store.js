// All that is in memory. Each pass says what it wants: the missing is loaded, and the rest let go.

import { FileError } from "./loader.js";

/** @import { Job } from "../worker/jobs.js" */
/** @import { Loader } from "./loader.js" */
/** @typedef {object & { bytes?: number, dispose?(): void }} Resource */
/**
 * @template {Resource} T
 * @typedef {object} Request
 * @property {string} key It holds the hashes of the files, so a changed one is another request.
 * @property {Job} job
 * @property {number} bytes An estimate of the resource's.
 * @property {(result: any) => T} build Makes the resource of what the job gives.
 */
/**
 * @template {Resource} T
 * @typedef {object} Entry
 * @property {number} id
 * @property {T} [value]
 * @property {string} [error] It is tried again for as long as it is wanted.
 * @property {Entry<Resource>[]} inputs What it was derived from.
 * @property {boolean} isFlawed Whether any of those had failed.
 * @property {number} pass The last that wanted it.
 * @property {Request<T>} [request] Until it has loaded.
 * @property {number} failures
 * @property {number} dueTime When it may be loaded next, or `Infinity` while it is.
 */

const LOADS_AT_ONCE = 8;
const FIRST_RETRY_MILLISECONDS = 1000;
const LAST_RETRY_MILLISECONDS = 8000;

/** @type {(entry: Entry<Resource> | undefined) => boolean} It has neither loaded nor failed. */
export const isPending = (entry) => entry !== undefined && !entry.value && !entry.error;

export class Store {
  /** It changes whenever an entry has loaded or failed. */
  revision = 0;
  /** The bytes of what this pass has wanted so far. */
  bytes = 0;
  /** During a build a file may be newer than its manifest, so a first failure is then no error. */
  expectsRebuilds = false;
  #loader;
  /** @type {Map<string, Entry<any>>} */
  #entries = new Map();
  /** @type {Map<string, number>} By key, the true bytes of all that has ever been loaded. */
  #sizes = new Map();
  /** @type {Set<Entry<Resource>>} */
  #urgent = new Set();
  /** @type {Set<Entry<Resource>>} */
  #later = new Set();
  #loads = 0;
  #pass = 0;
  #nextId = 0;

  /** @param {Loader} loader */
  constructor(loader) {
    this.#loader = loader;
  }

  get isBusy() {
    return this.#unloaded().some(isPending);
  }

  get errors() {
    return [...new Set(this.#unloaded().flatMap(({ error }) => error ?? []))];
  }

  beginPass() {
    this.#pass++;
    this.bytes = 0;
    this.#urgent.clear();
    this.#later.clear();
  }

  endPass() {
    for (const [key, entry] of this.#entries) {
      if (entry.pass === this.#pass) continue;
      entry.value?.dispose?.();
      this.#entries.delete(key);
    }
  }

  /**
   * The urgent are loaded first, and otherwise in the order of asking.
   * @template {Resource} T
   * @param {Request<T>} request
   * @param {{ isUrgent?: boolean }} [options]
   * @returns {Entry<T>}
   */
  want(request, { isUrgent = false } = {}) {
    const entry = this.#entries.get(request.key) ?? this.#add(request.key, { request });
    if (isUrgent && entry.request) this.#urgent.add(entry);
    this.keep(entry);
    return entry;
  }

  /**
   * What is made from other entries, none of which is pending. It is made anew when one is mended.
   * @template {Resource} T
   * @param {string} name With whatever else it depends on.
   * @param {(Entry<Resource> | undefined)[]} sources
   * @param {() => T} make
   * @returns {Entry<T> & { value: T }}
   */
  derive(name, sources, make) {
    const inputs = sources.filter((source) => source !== undefined);
    const isFlawed = inputs.some(({ value }) => !value);
    const key = `${name} ${inputs.map(({ id, value }) => (value ? id : "failed"))}`;
    const entry = this.#entries.get(key) ?? this.#add(key, { inputs, isFlawed, value: make() });
    this.keep(entry);
    return /** @type {Entry<T> & { value: T }} */ (entry);
  }

  /** @param {Entry<Resource>} entry One of the last pass, which this one wants too. */
  keep(entry) {
    if (entry.pass === this.#pass) return;
    entry.pass = this.#pass;
    this.bytes += entry.value?.bytes ?? 0;
    if (entry.request) this.#later.add(entry);
    for (const input of entry.inputs) this.keep(input);
  }

  /** @type {<T extends Resource>(request: Request<T>) => Entry<T> | undefined} Without wanting it. */
  peek({ key }) {
    return this.#entries.get(key);
  }

  /** @type {(request: Request<Resource>) => boolean} If so, it stays wanted, and so is tried again. */
  hasFailed({ key }) {
    const entry = this.#entries.get(key);
    if (entry?.error) this.keep(entry);
    return entry?.error !== undefined;
  }

  /** @type {(request: Request<Resource>) => number} What it would take. */
  bytesOf({ key, bytes }) {
    return this.#sizes.get(key) ?? bytes;
  }

  startLoads() {
    const now = performance.now();
    for (const entry of this.#unloaded()) {
      if (this.#loads >= LOADS_AT_ONCE) return;
      if (entry.request && entry.dueTime <= now) this.#load(entry, entry.request);
    }
  }

  dispose() {
    this.beginPass();
    this.endPass();
  }

  #unloaded() {
    return [...this.#urgent, ...this.#later];
  }

  /** @type {(key: string, fields: Partial<Entry<any>>) => Entry<any>} */
  #add(key, fields) {
    const unset = {
      value: undefined,
      error: undefined,
      request: undefined,
      inputs: [],
      isFlawed: false,
    };
    const entry = { id: this.#nextId++, pass: 0, failures: 0, dueTime: 0, ...unset, ...fields };
    this.#entries.set(key, entry);
    return entry;
  }

  /** @type {(entry: Entry<Resource>, request: Request<Resource>) => Promise<void>} */
  async #load(entry, { key, job, build }) {
    this.#loads++;
    entry.dueTime = Infinity;
    try {
      const value = build(await this.#loader.run(job, { isRetry: entry.failures > 0 }));
      this.#sizes.set(key, value.bytes ?? 0);
      Object.assign(entry, { value, request: undefined, error: undefined });
    } catch (error) {
      const named =
        error instanceof FileError ? error : new FileError(job.files[0].name, `${error}`);
      if (this.#entries.get(key) === entry) this.#fail(entry, named);
    }
    this.#loads--;
    this.revision++;
    this.startLoads();
  }

  /** @type {(entry: Entry<Resource>, error: FileError) => void} */
  #fail(entry, error) {
    const wait = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** entry.failures, LAST_RETRY_MILLISECONDS);
    entry.dueTime = performance.now() + wait;
    entry.failures++;
    if (this.expectsRebuilds && entry.failures === 1) return;
    entry.error = error.message;
    this.#loader.log(error);
  }
}

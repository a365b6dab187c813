// One terrain's files, loaded a few at a time and kept for as long as their hashes hold.

/** @import { Manifest } from "./manifest.js" */
/** @typedef {{ dispose(): void }} Resource */
/** @typedef {import("./read/gltf.js").Read} Read */

const LOADS_AT_ONCE = 4;
/** While files stream in, they are announced no more often, since drawing slows the loading. */
const NEWS_MILLISECONDS = 400;

export class Files {
  /** @type {Map<string, { hash: string, bytes: number }>} */
  #listed = new Map();
  /** @type {Map<string, { version: string, resource: Resource }>} */
  #loaded = new Map();
  /** @type {Map<string, { version: string, load: (read: Read) => Promise<Resource> }>} */
  #waiting = new Map();
  /** @type {Map<string, string>} The version of each file that is on its way. */
  #loading = new Map();
  /** @type {(() => void)[]} */
  #whenIdle = [];
  /** When the loading began, or was last announced. */
  #newsTime = 0;
  /** @type {Map<string, string>} The version of each file that is left until the next manifest. */
  failed = new Map();
  /** It changes whenever what is loaded does. */
  revision = 0;

  /**
   * @param {string} terrain
   * @param {() => void} onChange
   */
  constructor(terrain, onChange) {
    this.folders = terrain.split("/");
    this.onChange = onChange;
  }

  get isBusy() {
    return this.#loading.size > 0;
  }

  /** @returns {Promise<void>} */
  async idle() {
    if (this.isBusy) await new Promise((resolve) => this.#whenIdle.push(() => resolve(undefined)));
  }

  /** @returns {Promise<Manifest>} */
  async readManifest() {
    const bytes = await this.#fetch(`${this.folders.at(-1)}.json`);
    return JSON.parse(new TextDecoder().decode(bytes));
  }

  /** @param {Manifest["files"]} files Those that there are from now on. */
  list(files) {
    this.#listed = new Map(files.map((file) => [file.name, file]));
    this.failed.clear();
    this.#waiting.clear();
    for (const file of this.#loaded.keys()) {
      if (!this.#listed.has(file)) this.drop(file);
    }
  }

  /** Forgets what was asked for and has not started. */
  clearQueue() {
    this.#waiting.clear();
  }

  /**
   * What was made of a file. If that is missing or old, it is loaded, in the order of asking.
   * @template {Resource} T
   * @param {string} file
   * @param {(read: Read) => Promise<T>} load
   * @param {string} [context] Whatever else the result depends on.
   * @returns {T | undefined}
   */
  want(file, load, context = "") {
    const version = this.hash(file) + context;
    const loaded = this.#loaded.get(file);
    const known = [loaded?.version, this.#loading.get(file), this.failed.get(file)];
    if (!known.includes(version)) {
      if (!this.isBusy) this.#newsTime = performance.now();
      this.#waiting.set(file, { version, load });
      this.#startLoads();
    }
    return /** @type {T | undefined} */ (loaded?.resource);
  }

  /** @type {(file: string) => Resource | undefined} What was made of a file, however old. */
  peek(file) {
    return this.#loaded.get(file)?.resource;
  }

  /** @type {(file: string) => boolean} */
  has(file) {
    return this.#listed.has(file);
  }

  /** @type {(file: string) => string} */
  hash(file) {
    return this.#listed.get(file)?.hash ?? "";
  }

  /** @param {string} file */
  drop(file) {
    this.#loaded.get(file)?.resource.dispose();
    if (this.#loaded.delete(file)) this.revision++;
  }

  #startLoads() {
    for (const [file, { version, load }] of this.#waiting) {
      if (this.#loading.size >= LOADS_AT_ONCE) return;
      if (this.#loading.has(file)) continue;
      this.#waiting.delete(file);
      this.#load(file, version, load);
    }
  }

  /**
   * @param {string} file
   * @param {string} version
   * @param {(read: Read) => Promise<Resource>} load
   */
  async #load(file, version, load) {
    const listed = this.#listed;
    this.#loading.set(file, version);
    try {
      const resource = await load((name) => this.#readWhole(name));
      this.drop(file);
      this.#loaded.set(file, { version, resource });
      this.revision++;
      if (!this.#listed.has(file)) this.drop(file);
    } catch (error) {
      // A build may have replaced the file meanwhile, and then a new manifest follows.
      console.warn(error);
      if (listed === this.#listed) this.failed.set(file, version);
    }
    this.#loading.delete(file);
    this.#startLoads();
    if (this.isBusy && performance.now() < this.#newsTime + NEWS_MILLISECONDS) return;
    this.#newsTime = performance.now();
    this.onChange();
    if (!this.isBusy) this.#whenIdle.splice(0).forEach((resolve) => resolve());
  }

  /** @type {Read} */
  async #readWhole(file) {
    const contents = await this.#fetch(file);
    if (contents.byteLength !== this.#listed.get(file)?.bytes) {
      throw new Error(`${file} is not as long as its manifest says`);
    }
    return contents;
  }

  /** @type {Read} */
  async #fetch(file) {
    const path = [...this.folders, file].map(encodeURIComponent).join("/");
    const response = await fetch(`/terrains/${path}`);
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    return response.arrayBuffer();
  }
}

// Runs jobs in workers, and logs each bad file once.

/** @import { Job, Reply } from "../worker/jobs.js" */
/** @typedef {{ worker: Worker, jobs: number }} Slot */

const MOST_WORKERS = 4;

/** A file could not be read. */
export class FileError extends Error {
  /**
   * @param {string} file
   * @param {string} reason
   */
  constructor(file, reason) {
    super(`Orogen cannot read ${file}: ${reason}.`);
    this.file = file;
  }
}

export class Loader {
  #folder;
  #script;
  /** @type {Slot[]} */
  #slots;
  /** @type {Map<number, (reply: Omit<Reply, "id">) => void>} */
  #waiting = new Map();
  #nextId = 0;
  /** @type {string | undefined} Why the workers do not run. */
  #fault;
  /** @type {Set<string>} The files whose errors have been logged, and that have not been read since. */
  #logged = new Set();

  /** @param {URL} manifest */
  constructor(manifest) {
    this.#folder = new URL(".", manifest).href;
    // A script that is part of this module is found with any bundler, and from any origin.
    this.#script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const count = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MOST_WORKERS);
    this.#slots = Array.from({ length: count }, () => ({ worker: this.#start(), jobs: 0 }));
  }

  /**
   * It rejects with a `FileError`.
   * @param {Job} job
   * @param {{ isRetry?: boolean }} [options] A retry passes the browser's cache by.
   * @returns {Promise<any>}
   */
  async run(job, { isRetry = false } = {}) {
    if (this.#fault) throw new FileError("the terrain", this.#fault);
    const id = this.#nextId++;
    const slot = this.#slots.reduce((least, other) => (other.jobs < least.jobs ? other : least));
    slot.jobs++;
    slot.worker.postMessage({ id, job, folder: this.#folder, isRetry });
    /** @type {Omit<Reply, "id">} */
    const { result, failure } = await new Promise((resolve) => this.#waiting.set(id, resolve));
    slot.jobs--;
    this.#waiting.delete(id);
    if (failure) throw new FileError(failure.file, failure.reason);
    for (const { name } of job.files) this.#logged.delete(name);
    return result;
  }

  /** @param {FileError} error */
  log({ file, message }) {
    if (!this.#logged.has(file)) console.error(message);
    this.#logged.add(file);
  }

  dispose() {
    for (const { worker } of this.#slots) worker.terminate();
    URL.revokeObjectURL(this.#script);
    this.#logged.add("the terrain");
    this.#stop("it has been disposed of");
  }

  #start() {
    const worker = new Worker(this.#script, { name: "orogen" });
    worker.onmessage = ({ data }) => this.#waiting.get(data.id)?.(data);
    worker.onerror = () =>
      this.#stop("its workers do not run. A Content-Security-Policy must allow `worker-src blob:`");
    return worker;
  }

  /** @param {string} reason */
  #stop(reason) {
    this.#fault = reason;
    for (const resolve of this.#waiting.values()) {
      resolve({ failure: { file: "the terrain", reason } });
    }
  }
}

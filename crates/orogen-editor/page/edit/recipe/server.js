// The requests of the editor.

import { readMessage } from "../../net/message.js";
import { recall, remember } from "../../panel/memory.js";

/** @import { Description } from "../schema/schema.js" */
/** @import { Field } from "../../view/field.js" */
/** @import { Change } from "./change.js" */
/** @import { Node, Path } from "./node.js" */
/**
 * @typedef {object} Outline
 * @property {string} version
 * @property {Node} root
 * @property {boolean} is_saved_here By a page, and not by a text editor.
 * @property {Caption | null} undo
 * @property {Caption | null} redo
 * @property {string[]} files Those that the request wrote.
 */
/** @typedef {{ label: string, author: string }} Caption */
/**
 * @typedef {{ change: Change[] }
 *   | { rename: { path: Path, name: string } }
 *   | { delete: { path: Path, instead?: string } }} Action
 */
/**
 * @typedef {object} Consequences What deleting an item would do besides.
 * @property {{ terrain: string, description: string, count: number }[]} dependents
 * @property {string[]} terrains The others that would lose it.
 */
/** @typedef {Field & { isRough: boolean }} Draft */

const HEADER_BYTES = 28;
const NO_CONTENT = 204;
const STALE = 409;
const INVALID = 422;

/** The server's "no", with its message for the designer. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status]
   */
  constructor(message, status) {
    // The error of an invalid edit quotes text that no file holds.
    super(status === INVALID ? readMessage(message).summary : message);
    /** The edit itself is at fault, so it is no use to try it again. */
    this.isInvalid = status === INVALID;
    this.isUnanswered = status === undefined;
    /** There was no answer, or a save came between, so it may well work the next time. */
    this.isPassing = this.isUnanswered || status === STALE;
  }
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export class Server {
  /** Tells the edits of this tab from those of others, also after a reload. */
  author = recall("author") ?? crypto.randomUUID();
  #token;

  /** @param {string} token */
  constructor(token) {
    this.#token = token;
    remember("author", this.author);
  }

  /** @returns {Promise<Description>} */
  async schema() {
    return (await this.#send("/edit/schema")).json();
  }

  /** @type {(kind: string, name: string) => Promise<ImageBitmap>} */
  async swatch(kind, name) {
    const response = await this.#send(`/edit/swatches/${kind}/${encodeURIComponent(name)}`);
    return createImageBitmap(await response.blob());
  }

  /** @type {(item: { terrain: string, version: string, path: Path }) => Promise<Consequences>} */
  async consequences(item) {
    return (await this.#post("/edit/consequences", item)).json();
  }

  /** @type {(terrain: string) => Promise<Outline>} */
  async outline(terrain) {
    const response = await this.#send(`/edit/outline?${new URLSearchParams({ terrain })}`);
    return response.json();
  }

  /**
   * @param {{ terrain: string, version: string, label: string, action: Action }} edit
   * @returns {Promise<Outline>}
   */
  async apply({ label, ...edit }) {
    const caption = { label, author: this.author };
    const response = await this.#post("/edit/apply", { ...edit, caption });
    return response.json();
  }

  /** @type {(direction: "undo" | "redo", terrain: string) => Promise<Outline>} */
  async step(direction, terrain) {
    const response = await this.#post(`/edit/${direction}`, { terrain });
    return response.json();
  }

  /**
   * @param {{ terrain: string, version: string, changes: Change[], coarse: boolean }} request
   * @param {AbortSignal} signal
   * @returns {Promise<Draft | undefined>} Nothing if the ground would not change.
   */
  async draft(request, signal) {
    const response = await this.#post("/draft", request, signal);
    return response.status === NO_CONTENT ? undefined : readDraft(await response.arrayBuffer());
  }

  /** @type {(url: string, body: object, signal?: AbortSignal) => Promise<Response>} */
  #post(url, body, signal) {
    return this.#send(url, { method: "POST", body: JSON.stringify(body), signal });
  }

  /** @type {(url: string, options?: RequestInit) => Promise<Response>} */
  async #send(url, options) {
    const headers = { "X-Orogen-Token": this.#token, "Content-Type": "application/json" };
    const response = await fetch(url, { ...options, headers }).catch(() => {
      throw new Refusal("Orogen does not answer. Is `orogen watch --edit` still running?");
    });
    if (!response.ok) {
      const body = await response.json().catch(() => ({}));
      throw new Refusal(body.message ?? response.statusText, response.status);
    }
    return response;
  }
}

/** @type {(bytes: ArrayBuffer) => Draft} */
function readDraft(bytes) {
  const header = new DataView(bytes);
  const columns = header.getUint32(0, true);
  const rows = header.getUint32(4, true);
  const heights = new Float32Array(bytes, HEADER_BYTES, columns * rows);
  const colors = new Uint8Array(bytes, HEADER_BYTES + heights.byteLength);
  return {
    columns,
    rows,
    min: [header.getFloat32(8, true), header.getFloat32(12, true)],
    max: [header.getFloat32(16, true), header.getFloat32(20, true)],
    heights,
    colors: colors.length > 0 ? colors : undefined,
    isRough: (header.getUint32(24, true) & 1) === 1,
  };
}

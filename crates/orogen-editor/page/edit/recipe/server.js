// The requests of the editor.

/** @import { Field } from "../../view/field.js" */
/** @import { Change } from "./change.js" */
/** @import { Node } from "./node.js" */
/**
 * @typedef {object} Outline
 * @property {string} version
 * @property {Node} root
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {string[]} files Those that the request wrote.
 */
/** @typedef {Field & { isRough: boolean }} Draft */

const HEADER_BYTES = 28;
const NO_CONTENT = 204;
const INVALID = 422;
/** The lines of an error that place it and quote the recipe. */
const QUOTATION = /^ *(-->|\d* *\|)/;

/** The server's "no", with its message for the designer. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status]
   */
  constructor(message, status) {
    super(status === INVALID ? withoutQuotation(message) : message);
    /** The edit itself is at fault, so it is no use to try it again. */
    this.isInvalid = status === INVALID;
  }
}

/** @type {(message: string) => string} An invalid edit's error quotes text that no file holds. */
function withoutQuotation(message) {
  const lines = message.split("\n").filter((line) => line && !QUOTATION.test(line));
  return lines.map((line) => line.replace(/^(error:| *= help:) /, "")).join("; ");
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export class Server {
  #token;

  /** @param {string} token */
  constructor(token) {
    this.#token = token;
  }

  /** @type {(terrain: string) => Promise<Outline>} */
  async outline(terrain) {
    const response = await this.#send(`/edit/outline?${new URLSearchParams({ terrain })}`);
    return response.json();
  }

  /**
   * @param {{ terrain: string, version: string, label: string, changes: Change[] }} edit
   * @returns {Promise<Outline>}
   */
  async apply(edit) {
    const response = await this.#post("/edit/apply", edit);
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

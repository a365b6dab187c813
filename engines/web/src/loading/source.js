// The stream manifest at an address, which is read again while a game follows `orogen watch`.

import { parseManifest } from "../manifest.js";

/** @import { Manifest } from "../manifest.js" */

const ENDING = "_stream.json";
const POLL_MILLISECONDS = 500;

export class ManifestSource {
  /** @type {string | undefined} Why the last reading failed. The last good manifest stays. */
  error;
  #text;
  #nextPoll = 0;

  /** @param {string | URL} address That of `NAME.json` or of `NAME_stream.json`. */
  static async open(address) {
    const url = streamUrl(new URL(address, globalThis.document?.baseURI ?? location.href));
    try {
      return new ManifestSource(url, await fetchText(url));
    } catch (error) {
      throw new Error(messageOf(url, error), { cause: error });
    }
  }

  /**
   * @param {URL} url
   * @param {string} text
   */
  constructor(url, text) {
    this.url = url;
    this.#text = text;
    /** @type {Manifest} */
    this.manifest = parseManifest(text);
  }

  /** Reads it again, unless it has just done so. */
  async poll() {
    if (performance.now() < this.#nextPoll) return;
    this.#nextPoll = Infinity;
    try {
      const text = await fetchText(this.url);
      if (text !== this.#text) this.manifest = parseManifest(text);
      this.#text = text;
      this.error = undefined;
    } catch (error) {
      const message = messageOf(this.url, error);
      if (!this.error) console.error(message);
      this.error = message;
    }
    this.#nextPoll = performance.now() + POLL_MILLISECONDS;
  }
}

/** @type {(url: URL) => URL} A terrain's own name, which is its folder's, may end in `_stream`. */
function streamUrl(url) {
  const [folder, file] = url.pathname.split("/").slice(-2);
  const isStream = file.endsWith(ENDING) && file !== `${folder}.json`;
  if (!isStream) url.pathname = url.pathname.replace(/\.json$/, ENDING);
  return url;
}

/** @param {URL} url */
async function fetchText(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (response.ok) return response.text();
  throw new Error(
    `the server answers ${response.status}. Check the path, and run \`orogen build\``,
  );
}

/** @type {(url: URL, error: any) => string} */
const messageOf = (url, error) => `Orogen cannot read ${url}: ${error.message}.`;

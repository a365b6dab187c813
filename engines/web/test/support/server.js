// Serves folders under a sub-path, as a host would that lets browsers keep every file for good.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

export class Server {
  /** @type {{ file: string, bytes: number }[]} Since the last `freshUrl`. */
  requests = [];
  /** @type {Map<string, Buffer | null>} By a file's name, what is sent for it. `null` is missing. */
  replacements = new Map();
  #folders;
  #server = createServer((request, response) => this.#answer(request, response));
  #visits = 0;

  /** @param {Record<string, string>} folders By the name that each has in an address. */
  static async start(folders) {
    const server = new Server();
    server.#folders = folders;
    await once(server.#server.listen(0, "127.0.0.1"), "listening");
    return server;
  }

  get files() {
    return this.requests.map(({ file }) => file);
  }

  get bytes() {
    return this.requests.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  url(file) {
    const { port } = this.#server.address();
    const encoded = file.split("/").map(encodeURIComponent).join("/");
    return `http://127.0.0.1:${port}/visit-${this.#visits}/${encoded}`;
  }

  /** An address of which, with all beside it, no browser has a copy. */
  freshUrl(file) {
    this.#visits++;
    this.requests = [];
    return this.url(file);
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request, response) {
    const { pathname } = new URL(request.url, "http://localhost");
    const [, , folder, ...parts] = pathname.split("/").map(decodeURIComponent);
    const file = parts.at(-1);
    const body = this.replacements.has(file)
      ? this.replacements.get(file)
      : await this.#read(folder, parts).catch(() => null);
    this.requests.push({ file, bytes: body?.length ?? 0 });
    if (!body) return response.writeHead(404).end();
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response
      .writeHead(200, { "content-type": type, "cache-control": "max-age=31536000" })
      .end(body);
  }

  async #read(folder, parts) {
    return readFile(path.join(this.#folders[folder], path.join(path.sep, ...parts)));
  }
}

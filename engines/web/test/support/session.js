// A game's folder, a server and a browser on the game's page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";

import { Browser } from "./browsers.js";
import { GameFolder, readJson } from "./game_folder.js";
import { Server } from "./server.js";

/**
 * Installs the package, runs `action` with the game's folder and its server, and clears both away.
 * @param {Record<string, string>} folders Others to serve, by name.
 */
export async function withGame(folders, action) {
  const folder = new GameFolder();
  const server = await Server.start({ ...folders, game: folder.path });
  try {
    folder.install();
    return await action({ folder, server });
  } finally {
    server.stop();
    folder.remove();
  }
}

/** Runs `action` with a session in the browser of that name. */
export async function withSession(name, game, action) {
  const browser = await Browser.launch(name);
  try {
    const session = Object.assign(new Session(), game, { browser });
    await session.openPage();
    return await action(session);
  } finally {
    await browser.close();
  }
}

class Session {
  async openPage() {
    await this.browser.open(
      this.server.url("game/game.html") + (this.isSmooth ? "?antialias" : ""),
    );
    await this.run(async () => void (await import("./game.js")));
  }

  run(action, ...values) {
    return this.browser.run(action, ...values);
  }

  /** One of the page's `Game`. */
  call(method, ...values) {
    return this.run((method, values) => game[method](...values), method, values);
  }

  /** Loads a terrain afresh, in place of the last. */
  async open(name, settings = {}, folder = "game/assets/terrain") {
    await this.call("close");
    await this.call("open", this.server.freshUrl(`${folder}/${name}/${name}.json`), settings);
  }

  /** The whole manifest, which the package never reads. */
  manifest(name) {
    return readJson(this.folder.path, "assets/terrain", name, `${name}.json`);
  }

  read(name, file) {
    return readFileSync(path.join(this.folder.path, "assets/terrain", name, file));
  }
}

export function assertNear(found, expected, tolerance) {
  const [values, wanted] = [[found].flat(), [expected].flat()];
  const isNear = wanted.every((value, at) => Math.abs((values[at] ?? NaN) - value) <= tolerance);
  assert(isNear, `${found} is not within ${tolerance} of ${expected}`);
}

/** @param {string} url A `data:` one. */
export const bytesOf = (url) => Buffer.from(url.slice(url.indexOf(",") + 1), "base64");

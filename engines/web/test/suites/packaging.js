// The package in a game's own tools.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";

import ts from "typescript";
import * as vite from "vite";

import { CHECKOUT, PACKAGE, readJson } from "../support/game_folder.js";

/** The example gives its hint at the first step of its physics, which needs all else to work. */
async function walkExample(session, url) {
  await session.call("close");
  try {
    await session.browser.open(`${url}?terrain=bare`);
    await session.browser.until(() => document.querySelector("#hint").textContent !== "Loading…");
    assert.match(
      await session.run(() => document.querySelector("#hint").textContent),
      /W, A, S and D/,
    );
  } finally {
    await session.openPage();
  }
}

export const PACKAGING = {
  "its version is the workspace's"() {
    const [, version] = readFileSync(path.join(CHECKOUT, "Cargo.toml"), "utf8").match(
      /^version = "(.*)"/m,
    );
    assert.equal(readJson(PACKAGE, "package.json").version, version);
  },

  "a game in TypeScript passes the checker"({ folder }) {
    const options = { strict: true, module: "nodenext", target: "es2023", types: [], noEmit: true };
    const { options: parsed } = ts.convertCompilerOptionsFromJson(options, folder.path);
    const program = ts.createProgram([path.join(folder.path, "consumer.ts")], parsed);
    const ours = program
      .getSourceFiles()
      .filter(({ fileName }) => /consumer|orogen-three/.test(fileName));
    const faults = ours.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
    assert(ours.length > 5);
    assert.deepEqual(
      faults.map(
        (it) => `${it.file?.fileName}: ${ts.flattenDiagnosticMessageText(it.messageText)}`,
      ),
      [],
    );
  },

  async "the example runs from an import map"(session) {
    await walkExample(session, session.server.freshUrl("game/index.html"));
  },

  async "the example runs from Vite's server"(session) {
    const server = await vite.createServer({
      root: session.folder.path,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
      optimizeDeps: { entries: "index.html" },
    });
    try {
      await walkExample(session, (await server.listen()).resolvedUrls.local[0]);
    } finally {
      await server.close();
    }
  },

  async "the example runs from Vite's build, under a sub-path"(session) {
    const root = session.folder.path;
    await vite.build({ root, base: "./", logLevel: "error" });
    cpSync(path.join(root, "assets/terrain/bare"), path.join(root, "dist/assets/terrain/bare"), {
      recursive: true,
    });
    await walkExample(session, session.server.freshUrl("game/dist/index.html"));
  },
};

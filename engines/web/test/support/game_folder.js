// A game outside the checkout, which has installed the package from `npm pack`.

import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

export const PACKAGE = path.resolve(import.meta.dirname, "../..");
export const CHECKOUT = path.resolve(PACKAGE, "../..");
const COMPANIONS = ["three", "@types/three", "@dimforge/rapier3d-compat", "navcat"];

export const readJson = (...parts) => JSON.parse(readFileSync(path.join(...parts), "utf8"));

/** It is also a project of Orogen, which writes to `assets/terrain`. */
export class GameFolder {
  path = mkdtempSync(path.join(tmpdir(), "orogen-game-"));

  install() {
    const { name, version, devDependencies } = readJson(PACKAGE, "package.json");
    const others = COMPANIONS.map((it) => `${it}@${devDependencies[it]}`).join(" ");
    this.write("package.json", JSON.stringify({ private: true, type: "module" }));
    const env = { ...process.env, npm_config_pack_destination: this.path };
    execSync("npm pack --loglevel warn", { cwd: PACKAGE, env, encoding: "utf8" });
    const flags = "--prefer-offline --ignore-scripts --no-audit --no-fund";
    execSync(`npm install ${flags} ./${name}-${version}.tgz ${others}`, { cwd: this.path });
    cpSync(path.join(this.path, "node_modules", name, "example"), this.path, { recursive: true });
    cpSync(path.join(PACKAGE, "test/page"), this.path, { recursive: true });
  }

  write(file, contents) {
    const target = path.join(this.path, file);
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, contents);
  }

  /** @param {Record<string, string>} recipes By name. */
  build(orogen, recipes) {
    for (const [name, recipe] of Object.entries(recipes))
      this.write(`pipeline/${name}.ron`, recipe);
    execFileSync(orogen, ["build", ...Object.keys(recipes)], {
      cwd: this.path,
      stdio: "pipe",
      encoding: "utf8",
    });
  }

  /** Runs `action` with the live view's address while `orogen watch` follows the recipes. */
  async whileWatching(orogen, action) {
    const words = ["watch", "--serve", "--port", "0", "--message-format", "json"];
    const watcher = spawn(orogen, words, { cwd: this.path, stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(watcher, "exit");
    try {
      const [first] = await Promise.race([once(createInterface(watcher.stdout), "line"), ended]);
      return await action(JSON.parse(first).url);
    } finally {
      watcher.kill();
      await ended;
    }
  }

  remove() {
    rmSync(this.path, { recursive: true, force: true });
  }
}

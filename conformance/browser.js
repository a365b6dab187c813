// What the browser tests share: a project with a watcher, Chromium, and ways to wait and to look.
//
// With OROGEN_PAGE=1 the page comes from this work tree, so that a change to it needs no new binary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import which from "which";

/** @import { ChildProcess } from "node:child_process" */
/** @import { BrowserContext, Page, Route } from "playwright-core" */

const PAGE_FOLDER = fileURLToPath(new URL("../crates/orogen-editor/page", import.meta.url));
/** Milliseconds. Drawing in software on a busy machine is slow. */
const PATIENCE = 90_000;

/**
 * Runs `test` with a watcher and a browser, and clears both away. A script error fails it.
 * @param {object} setting
 * @param {string} setting.orogen The binary.
 * @param {Record<string, string>} setting.recipes By name.
 * @param {boolean} [setting.isInitialized] Whether `orogen init` makes the project.
 * @param {string[]} [setting.flags] For `orogen watch`.
 * @param {{ width: number, height: number }} [setting.viewport]
 * @param {(live: { project: Project, context: BrowserContext, page: Page }) => Promise<void>} test
 *   Its page is still blank: go to `project.url`.
 */
export async function withLiveView(setting, test) {
  const { orogen, recipes, flags = ["--serve"], viewport = { width: 1000, height: 640 } } = setting;
  const browser = await launchChromium();
  const project = new Project(orogen);
  try {
    if (setting.isInitialized) project.run("init");
    for (const [name, recipe] of Object.entries(recipes)) project.save(name, recipe);
    await project.watch(flags);
    const permissions = ["clipboard-read", "clipboard-write"];
    // Moving water would make no two pictures alike.
    const context = await browser.newContext({ viewport, permissions, reducedMotion: "reduce" });
    context.setDefaultTimeout(PATIENCE);
    if (process.env.OROGEN_PAGE) await servePageFromWorkTree(context);
    /** @type {string[]} */
    const errors = [];
    context.on("weberror", (fault) => {
      errors.push(fault.error().message);
      console.error(fault.error());
    });
    await test({ project, context, page: await context.newPage() });
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
    await project.remove();
  }
}

/** A temporary project. */
export class Project {
  folder = mkdtempSync(path.join(tmpdir(), "orogen-live-"));
  /** The live view's address, once there is a watcher. */
  url = "";
  /** @type {ChildProcess | undefined} */
  #watcher;
  #orogen;

  /** @param {string} orogen The binary. */
  constructor(orogen) {
    this.#orogen = path.resolve(orogen);
    mkdirSync(path.join(this.folder, "pipeline"));
  }

  /** @param {string} name */
  recipePath(name) {
    return path.join(this.folder, "pipeline", `${name}.ron`);
  }

  /**
   * @param {string} name
   * @param {string} recipe
   */
  save(name, recipe) {
    mkdirSync(path.dirname(this.recipePath(name)), { recursive: true });
    writeFileSync(this.recipePath(name), recipe);
  }

  /** @type {(name: string, recipe: string) => void} As Vim and the JetBrains editors save. */
  saveByRename(name, recipe) {
    const file = this.recipePath(name);
    writeFileSync(`${file}.new`, recipe);
    renameSync(file, `${file}~`);
    renameSync(`${file}.new`, file);
    rmSync(`${file}~`);
  }

  /** @type {(file: string, contents: string | Buffer) => void} Beside the recipes. */
  saveFile(file, contents) {
    writeFileSync(path.join(this.folder, "pipeline", file), contents);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(this.recipePath(name), "utf8");
  }

  /**
   * Runs another command to its end.
   * @param {string[]} words
   */
  run(...words) {
    execFileSync(this.#orogen, words, { cwd: this.folder, stdio: "pipe" });
  }

  /**
   * Starts the watcher, on the port of the last one if there was one.
   * @param {string[]} flags
   */
  async watch(flags) {
    const port = this.url ? new URL(this.url).port : "0";
    const words = ["watch", ...flags, "--port", port, "--message-format", "json"];
    const watcher = spawn(this.#orogen, words, {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#watcher = watcher;
    const lines = createInterface(watcher.stdout);
    const [first] = await Promise.race([once(lines, "line"), once(lines, "close")]);
    const url = first && JSON.parse(first).url;
    assert(url, `the watcher does not serve: ${first}`);
    this.url = url;
  }

  async stopWatching() {
    const watcher = this.#watcher;
    this.#watcher = undefined;
    if (watcher?.kill()) await once(watcher, "exit");
  }

  async remove() {
    await this.stopWatching();
    rmSync(this.folder, { recursive: true });
  }
}

/**
 * Waits until the view has loaded and drawn all that it knows of.
 * @param {Page} page
 */
export async function idle(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.locator("#view[aria-busy=false]").waitFor();
}

/**
 * Saves the whole page as `NAME.png` in a folder, once it is idle.
 * @param {Page} page
 * @param {string} folder
 * @param {string} name
 */
export async function screenshot(page, folder, name) {
  await idle(page);
  await page.screenshot({ path: path.join(folder, `${name}.png`) });
}

/**
 * A picture of the canvas, without what lies over it, once it is idle.
 * @param {Page} page
 */
export async function pixels(page) {
  await idle(page);
  const clip = (await page.locator("#view").boundingBox()) ?? undefined;
  const overlays = page.locator("#hud, #pins");
  await overlays.evaluateAll((all) => all.forEach(({ style }) => (style.opacity = "0")));
  const picture = await page.screenshot({ clip });
  await overlays.evaluateAll((all) => all.forEach(({ style }) => (style.opacity = "")));
  return picture;
}

/** @type {(found: number | undefined, expected: number, tolerance: number) => void} */
export function assertNear(found, expected, tolerance) {
  assert(Math.abs(Number(found) - expected) <= tolerance, `${found} is not near ${expected}`);
}

function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? which.sync("chromium"),
    args: [
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
    ],
  });
}

/** @param {BrowserContext} context */
async function servePageFromWorkTree(context) {
  await context.route((url) => url.pathname === "/", serveIndex);
  await context.route((url) => url.pathname.startsWith("/page/"), servePageFile);
}

/**
 * The work tree's page, with the watcher's headers.
 * @param {Route} route
 */
async function serveIndex(route) {
  const response = await route.fetch().catch(() => undefined);
  if (!response) return route.abort();
  const index = readFileSync(path.join(PAGE_FOLDER, "index.html"), "utf8");
  await route.fulfill({ response, body: index });
}

/** @param {Route} route */
function servePageFile(route) {
  const { pathname } = new URL(route.request().url());
  const file = path.join(PAGE_FOLDER, pathname.slice("/page/".length));
  return route.fulfill(existsSync(file) ? { path: file } : { status: 404 });
}

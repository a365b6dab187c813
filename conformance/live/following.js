// The page shows what lies in the asset folder, however it came to be there.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import { idle, pixels } from "../browser.js";
import { look, liveTest, orbit, ramp, shows } from "./setting.js";

/** @type {(pad: number, more?: string) => string} It has a pad in one of its 16 tiles. */
const tiled = (pad, more = "") =>
  ramp(
    64,
    `${more}
    layers: [Flatten(area: Circle(center: (32, 224), radius: 12), height: ${pad}, blend: 9)],
    output: (tile: 16, quantize: true, compress: true),`,
  ).replace("levels: 4", "levels: 6");

liveTest(
  "a save loads only its tiles and keeps the camera, and an error keeps the terrain",
  { recipes: { a: tiled(8) } },
  async ({ project, page }) => {
    /** @type {(recipe: string) => Promise<string[]>} The meshes that the page then loads. */
    async function save(recipe) {
      /** @type {string[]} */
      const requests = [];
      page.on("request", (request) => requests.push(path.basename(request.url())));
      await Promise.all([page.waitForResponse(/\.glb$/), project.save("a", recipe)]);
      await page.locator("#terrains .current").waitFor();
      await idle(page);
      return requests.filter((file) => file.endsWith(".glb"));
    }

    await shows(page, 64);
    const framed = await pixels(page);
    await orbit(page, 40);
    const before = await pixels(page);
    assert(!before.equals(framed), "dragging orbits");

    assert.deepEqual(await save(tiled(40)), ["a_x0_z3.glb"]);
    const edited = await pixels(page);
    assert(!edited.equals(before), "a save gives new pixels");

    project.save("a", tiled(40, "sede: 1, /* <img src=x> */"));
    const message = page.locator(".message.error", { hasText: "sede" });
    assert.match(await message.innerText(), /sede[^]*write `seed`[^]*a\.ron:2:\d+$/);
    await message.locator("summary").click();
    assert.match(await message.innerText(), /<img src=x>/);
    await page.getByText("1 error").click();
    await message.waitFor({ state: "hidden" });
    assert((await pixels(page)).equals(edited), "the last good terrain stays");
    await look(page, "error");

    await save(tiled(8));
    assert((await pixels(page)).equals(before), "mending restores the pixels");
    assert.equal(await page.locator(".message").count(), 0);
  },
);

liveTest(
  "what another command builds or removes is followed",
  { recipes: { a: ramp(64) } },
  async ({ project, page }) => {
    await shows(page, 64);
    // Built from a copy, the change is certain to be done before the watcher sees it.
    const copy = path.join(project.folder, "copy");
    mkdirSync(copy);
    writeFileSync(path.join(copy, "a.ron"), ramp(32));
    project.run("build", "--pipeline", copy);
    project.save("a", ramp(32));
    await shows(page, 32);

    await page.locator("#terrains .current").waitFor();
    await project.stopWatching();
    await page.getByText("watcher stopped").waitFor();
    project.save("a", ramp(16));
    project.run("build");
    await project.watch(["--serve"]);
    await shows(page, 16);
    await page.locator("#link.live").waitFor();

    await page.locator("#terrains .current").waitFor();
    project.run("clean");
    await page.getByText("The files of “a” are gone").waitFor();
    project.run("build");
    await shows(page, 16);
  },
);

liveTest(
  "more tabs than a browser has connections all follow, also once the first has closed",
  { recipes: { a: ramp(64) }, viewport: { width: 400, height: 400 } },
  async ({ project, context, page }) => {
    await shows(page, 64);
    const tabs = [];
    while (tabs.length < 6) {
      const tab = await context.newPage();
      await tab.goto(project.url);
      tabs.push(tab);
    }
    for (const tab of tabs) await shows(tab, 64);
    await page.close();
    project.save("a", ramp(32));
    for (const tab of tabs) await shows(tab, 32);
  },
);

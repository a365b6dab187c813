// Drives the live view in Chromium: `node live.js OROGEN SCREENSHOTS`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";
import which from "which";

const [orogen, screenshots] = process.argv.slice(2);
const project = mkdtempSync(path.join(tmpdir(), "orogen-live-"));
/** Markup in a name, as far as every file system allows it, must stay text. */
const ODD_NAME = "&lt;b&gt; #1 100%";

/** @type {(name: string, recipe: string) => void} */
const save = (name, recipe) => writeFileSync(path.join(project, "pipeline", `${name}.ron`), recipe);

/** @type {(pad: number, more?: string) => string} The plane y = x / 4, with a pad in one of its tiles. */
const ramp = (pad, more = "") => `Grid(
    size: (256, 256), control: Heights([[0, 64], [0, 64]]), levels: 7, ${more}
    layers: [
        Flatten(area: Circle(center: (32, 224), radius: 12), height: ${pad}, blend: 9),
        Road(points: [(90, 20), (140, 60), (230, 30)], width: 6, max_slope: 15),
    ],
    output: (tile: 32, lods: [MaxError(0.1), Step(8)], quantize: true, compress: true),
)`;

mkdirSync(path.join(project, "pipeline"));
save("ramp", ramp(8));
save(
  ODD_NAME,
  "Profile(curve: Points(points: [(0, 9), (20, 2), (35, 6), (60, 0)]), strip: (width: 0.6), chunk: 128)",
);
const watcher = spawn(orogen, ["watch", "--serve", "--port", "0", "--message-format", "json"], {
  cwd: project,
});
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? which.sync("chromium"),
  args: [
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
  ],
});
try {
  const [first] = await once(createInterface(watcher.stdout), "line");
  const { url } = JSON.parse(first);
  const page = await browser.newPage({
    viewport: { width: 1200, height: 720 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const [requests, errors] = /** @type {string[][]} */ ([[], []]);
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error.message));

  /** @type {(name: string) => Promise<Buffer>} Saves the page, and returns the pixels in the middle of the view. */
  const look = async (name) => {
    await page.locator("canvas[aria-busy=false]").waitFor();
    await page.screenshot({ path: path.join(screenshots, `${name}.png`) });
    return page.screenshot({ clip: { x: 240, y: 110, width: 950, height: 400 } });
  };
  /** @type {(change: () => void) => Promise<string[]>} The meshes that a change makes the page load. */
  const reloaded = async (change) => {
    requests.length = 0;
    await Promise.all([page.waitForResponse(/\.glb$/), change()]);
    await page.locator("canvas[aria-busy=false]").waitFor();
    return requests
      .filter((request) => request.endsWith(".glb"))
      .map((request) => path.basename(request));
  };

  await page.goto(`${url}#ramp`);
  await page.getByText("129 × 129").waitFor();
  const framed = await look("loaded");
  await page.mouse.move(700, 400);
  await page.mouse.down();
  await page.mouse.move(740, 420);
  await page.mouse.up();
  const before = await look("orbited");
  assert(!before.equals(framed), "dragging orbits");

  assert(
    (await reloaded(() => save("ramp", ramp(40)))).every((file) => file.startsWith("ramp_x0_z3")),
    "only one tile loads",
  );
  const edited = await look("edited");
  assert(!edited.equals(before), "a save gives new pixels");

  save("ramp", ramp(40, "sede: 1, /* <img src=x> */"));
  assert.match(
    await page.locator("pre.error").innerText(),
    /ramp\.ron:2:\d+[^]*<img src=x>[^]*write `seed`/,
  );
  assert((await look("broken")).equals(edited), "the last good terrain stays");
  await reloaded(() => save("ramp", ramp(8)));
  assert(
    (await look("mended")).equals(before),
    "mending restores the pixels, so the camera was kept",
  );
  assert.equal(await page.locator("pre").count(), 0);

  await page.mouse.click(715, 380);
  const probed = await page.locator("#probe", { hasText: "copied" }).innerText();
  const [x, z, height, slope] = probed.match(/[\d.]+/g)?.map(Number) ?? [];
  assert(Math.abs(height - x / 4) < 0.1 && Math.abs(slope - 14.04) < 0.5, probed);
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), `(${x}, ${z})`);

  save(
    "ramp",
    ramp(8, "checks: [Gentle(area: Circle(center: (128, 180), radius: 9), max_slope: 5)],"),
  );
  assert.match(await page.locator("pre.error").innerText(), /slopes 14\.0°/);
  const views = new Set([(await look("check")).toString("base64")]);
  const choices = ["Wireframe", "Slope", "Detail", "Tiles", "Control points", "Roads", "Flattened"];
  for (const choice of choices) {
    await page.locator("label", { hasText: choice }).click();
    views.add((await look(choice.toLowerCase())).toString("base64"));
  }
  assert.equal(views.size, choices.length + 1, "every view and overlay shows");

  await page.getByRole("link", { name: ODD_NAME }).click();
  await page.getByText("60 × 0 m").waitFor();
  await look("profile");
  assert.deepEqual(errors, []);
  console.log(`The live view follows every edit. Screenshots are in ${screenshots}.`);
} finally {
  await browser.close();
  watcher.kill();
  await once(watcher, "exit");
  rmSync(project, { recursive: true });
}

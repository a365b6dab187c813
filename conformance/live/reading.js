// What the page tells of the ground: points, failed checks, bearings and overlays.

import assert from "node:assert/strict";

import { assertNear, pixels } from "../browser.js";
import { liveTest, look, middleOf, orbit, peak, ramp, shows } from "./setting.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page) => Promise<Record<"x" | "z" | "height" | "slope", number>>} */
async function readout(page) {
  const text = await page.locator("#probe").innerText();
  const [x, z, height, slope] = text.match(/-?[\d.]+/g)?.map(Number) ?? [];
  return { x, z, height, slope };
}

/** @type {(page: Page, right?: number) => ReturnType<typeof readout>} Beside the view's middle. */
async function click(page, right = 0) {
  const { x, y } = await middleOf(page, "#view");
  const [last = "nothing"] = await page.locator("#probe:visible").allTextContents();
  await page.mouse.click(x + right, y);
  await page.locator("#probe", { hasText: "copied", hasNotText: last }).waitFor();
  return readout(page);
}

/** @type {(radians: number) => number} */
const degrees = (radians) => (radians * 180) / Math.PI;

liveTest(
  "a point is read and copied, and read afresh after a save",
  { recipes: { a: ramp(64) } },
  async ({ project, page }) => {
    await shows(page, 64);
    const first = await click(page);
    assertNear(first.height, first.x / 4, 0.1);
    assertNear(first.slope, degrees(Math.atan(1 / 4)), 0.1);
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), `(${first.x}, ${first.z})`);

    project.save("a", ramp(128));
    await shows(page, 128);
    const second = await readout(page);
    assert.deepEqual([second.x, second.z], [first.x, first.z]);
    assertNear(second.height, first.x / 2, 0.1);
    assertNear(second.slope, degrees(Math.atan(1 / 2)), 0.1);
  },
);

liveTest(
  "a walk starts on the point that was read, also on a bare heightmap, and outlasts a reload",
  { recipes: { a: ramp(64, "output: (lods: [], heightmaps: [R32]),") } },
  async ({ page }) => {
    const walking = page.getByRole("button", { name: "Walk", pressed: true });
    await shows(page, 64);
    const start = await click(page, 60);
    await page.getByRole("button", { name: "Walk" }).click();
    await walking.waitFor();
    await look(page, "walking");
    await page.reload();
    await walking.waitFor();
    await shows(page, 64);

    const { x, y } = await middleOf(page, "#view");
    await page.mouse.click(x, 1.8 * y);
    await page.locator("#probe").waitFor();
    const ahead = await readout(page);
    assertNear(Math.hypot(ahead.x - start.x, ahead.z - start.z), 0, 6);
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Fly", pressed: true }).waitFor();
  },
);

liveTest(
  "the scale and the compass agree with the ground",
  { recipes: { level: "Grid(size: (256, 256), control: Heights([[5, 5], [5, 5]]), levels: 3)" } },
  async ({ page }) => {
    await shows(page, 5);
    for (const drag of [0, 250]) {
      if (drag) await orbit(page, drag);
      const metres = parseFloat(await page.locator("#length").innerText());
      const length = await page.locator("#ruler").evaluate((bar) => parseFloat(bar.style.width));
      const middle = await click(page);
      const right = await click(page, 100);
      const [east, south] = [right.x - middle.x, right.z - middle.z];
      assertNear(Math.hypot(east, south) / 100, metres / length, 0.01);

      // Whoever faces north has east on the right, and whoever faces east has south there.
      const bearing = (degrees(Math.atan2(south, east)) + 360) % 360;
      const label = await page.locator("#compass").getAttribute("aria-label");
      const needle = await page.locator("#needle").getAttribute("transform");
      assertNear(Number(label?.match(/\d+/)), bearing, 1);
      assertNear(Number(needle?.match(/-?[\d.]+/)), -bearing, 1);
      await page.locator("#view").press("+");
    }
  },
);

liveTest(
  "a failed check has a pin that shows through a hill, and that its message leads to",
  { recipes: { a: peak() } },
  async ({ project, page }) => {
    await page.locator(".pin.behind", { hasText: "Check 2" }).waitFor();
    await look(page, "pin-behind");

    for (let step = 0; step < 30; step++) await page.locator("#view").press("ArrowRight");
    await page.locator(".pin.outside").click({ trial: true });
    await look(page, "pin-outside");

    await page.getByRole("button", { name: "Show check 2" }).click();
    await page.locator(".pin:focus:not(.behind, .outside)").waitFor();
    assertNear((await middleOf(page, ".pin")).x, (await middleOf(page, "#view")).x, 2);
    await look(page, "pin-found");

    project.save("a", peak().replace("max_slope: 5", "max_slope: 85"));
    await page.locator(".pin").waitFor({ state: "detached" });
    await page.locator(".message").waitFor({ state: "detached" });
  },
);

liveTest(
  "every view and switch changes the picture, and the figures are explained",
  {
    recipes: {
      a: ramp(
        64,
        `layers: [
            Flatten(area: Circle(center: (60, 190), radius: 30), blend: 20),
            Road(points: [(90, 20), (140, 60), (230, 30)], width: 32, max_slope: 15),
        ],
        output: (tile: 8, lods: [Step(1), Step(4)]),`,
      ),
    },
  },
  async ({ page }) => {
    await shows(page, 64);
    const seen = [await pixels(page)];
    const views = ["Wireframe", "Slope", "Tiles", "Detail"];
    for (const choice of [...views, "Control points", "Road and river lines", "Flattened areas"]) {
      await page.getByLabel(choice).check();
      const picture = await pixels(page);
      assert(!seen.some((earlier) => earlier.equals(picture)), choice);
      seen.push(picture);
    }
    assert.match(await page.locator("#legend").innerText(), /level of detail[^]*Level 0\s+Level 1/);
    // 16 by 16 cells of two triangles.
    assert.match(await page.locator("#facts").innerText(), /Triangles\s+at full detail\s+512/);
    await look(page, "detail");
  },
);

/** @type {(x: number, name?: string) => string} */
const masked = (x, name = "camp") =>
  ramp(
    64,
    `masks: { "${name}": Circle(center: (${x}, 128), radius: 40) },
    materials: [
        (name: "grass", color: (96, 140, 62)),
        (name: "sand", color: (200, 180, 130), mask: Named("${name}")),
    ],`,
  );

liveTest(
  "a mask or a material is laid over the ground, and follows the recipe",
  { recipes: { a: masked(70) } },
  async ({ project, page }) => {
    const weighed = page.locator("#caption", { hasText: "The weight of the mask “camp”" });
    await shows(page, 64);
    const bare = await pixels(page);
    await page.locator("#weights").selectOption("mask:camp");
    await weighed.waitFor();
    const west = await pixels(page);
    assert(!west.equals(bare));
    await look(page, "overlay");

    await Promise.all([page.waitForResponse(/mask=camp/), project.save("a", masked(180))]);
    await weighed.waitFor();
    const east = await pixels(page);
    assert(!east.equals(west) && !east.equals(bare));

    project.save("a", masked(70, "town"));
    await page.locator("#legend").waitFor({ state: "hidden" });
    assert((await pixels(page)).equals(bare), "the overlay goes with its mask");

    await page.locator("#weights").selectOption("material:grass");
    await page.locator("#caption", { hasText: "The weight of the material “grass”" }).waitFor();
    const grass = await pixels(page);
    assert(!grass.equals(bare) && !grass.equals(west));
    await page.getByLabel("Slope", { exact: true }).check();
    assert.equal(await page.locator("#caption").innerText(), "The weight of the material “grass”.");
  },
);

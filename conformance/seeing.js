// Drives the 3D view alone, without its panels, in Chromium: `node seeing.js OROGEN SCREENSHOTS`.
//
// `node --test-name-pattern=WORDS seeing.js …` runs only some of the tests.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, withLiveView } from "./browser.js";
import { DRESSING_TESTS, saveArt } from "./seeing/dressing.js";
import { HEIGHTMAPS, RECIPES } from "./seeing/recipes.js";
import { STANDING_TESTS } from "./seeing/standing.js";
import { View, brightness } from "./seeing/view.js";

const [orogen, screenshots] = process.argv.slice(2);
const EYE_HEIGHT = 1.7;
/** That of the plane y = x / 4. */
const RAMP_SLOPE = (Math.atan(1 / 4) * 180) / Math.PI;

/** @type {Record<string, (view: View) => Promise<void>>} */
const TESTS = {
  async "a level pad reads as level, and is drawn so, up to its rim"(view) {
    await view.show("ramp");
    await view.call("setMode", "slope");
    for (const x of [53, 64, 75]) {
      const { point, slope } = await view.click([x, 30, 64]);
      assertNear(point[1], 30, 0.01);
      assertNear(slope, 0, 0.1);
      const [red, green] = await view.colorAt([x, 30, 64]);
      assertNear(red / green, 86 / 168, 0.03);
    }
    assertNear((await view.click([20, 5, 100])).slope, RAMP_SLOPE, 0.1);
  },

  async "a profile gives the slope of its surface"(view) {
    await view.show("profile");
    await view.call("setMode", "slope");
    assertNear((await view.click([10, 3, 0])).slope, 45, 0.1);
    assertNear((await view.click([30, 3, 0])).slope, 0, 0.1);
    const [steep, level] = [await view.colorAt([10, 3, 0]), await view.colorAt([30, 3, 0])];
    assert.deepEqual(steep, [220, 88, 72]);
    assert.deepEqual(level, [86, 168, 108]);
  },

  async "a walker's eye stays at its height, and on the terrain"(view) {
    await view.show("ramp");
    await view.call("walk", [2, 110]);
    for (const key of ["KeyD", "KeyA"]) {
      const [before] = await view.eye();
      await view.page.keyboard.down(key);
      await view.untilEye(key === "KeyD" ? `x > ${before + 0.5}` : "x === 0");
      await view.page.keyboard.up(key);
      const [x, y] = await view.eye();
      assertNear(y, x / 4 + EYE_HEIGHT, 0.02);
    }
    await view.save("walking");
    await view.page.keyboard.press("Escape");
    assert.equal(await view.get("isWalking"), false);
  },

  async "the camera never goes under the ground"(view) {
    await view.show("ramp");
    await view.call("setMode", "wireframe");
    for (const yaw of [0, 1.6, 3.1, 4.7]) {
      for (const distance of [2, 15]) {
        await view.orbit({ target: [30, -20, 100], yaw, pitch: -0.3, distance });
        const [x, y] = await view.eye();
        assert(y > x / 4 + 1, `the eye is at ${y} m, over ground at ${x / 4} m`);
      }
    }
  },

  async "each kind of heightmap, and a collider, gives the ground"(view) {
    for (const name of [...HEIGHTMAPS, "collider"]) {
      await view.show(name);
      await view.call("setMode", "slope");
      // Terrain3D's map leaves out the last row and column.
      const tolerance = name === "Terrain3D" ? 0.4 : 0.01;
      assertNear(await view.call("heightAt", 48, 8), 48 / 4 + 8 / 8, tolerance);
      assert.equal(await view.call("heightAt", 16, 40), undefined, `${name} has no hole`);
      await view.idle();
      assert((await view.get("triangles")) > 0, name);
    }
  },

  async "a draft stands for the ground inside its rectangle, until it is taken away"(view) {
    await view.show("ramp");
    await view.lookDown([100, 25, 100], 120);
    await view.page.evaluate(`viewer.setDraft({
      columns: 2, rows: 2, min: [90, 90], max: [110, 110],
      heights: new Float32Array(4).fill(22),
      colors: Uint8Array.from({ length: 12 }, (_, at) => (at % 3 ? 0 : 255)),
    })`);
    assertNear(await view.call("heightAt", 100, 100), 22, 1e-3);
    assertNear(await view.call("heightAt", 80, 100), 20, 0.01);
    const [red, green] = await view.colorAt([100, 22, 100]);
    assert(red > 2 * green, "the saved ground hides the draft");
    await view.call("setDraft");
    assertNear(await view.call("heightAt", 100, 100), 25, 0.01);
  },

  async "weights tint the ground where they are high"(view) {
    await view.show("ramp");
    await view.page.evaluate(`viewer.setWeights({
      columns: 4, rows: 2, min: [0, 0], max: [128, 128],
      values: Uint8Array.of(0, 0, 255, 255, 0, 0, 255, 255),
    })`);
    const [low, high] = [await view.colorAt([20, 5, 100]), await view.colorAt([108, 27, 100])];
    assertNear(low[0], low[1], 15);
    assert(high[0] > 1.5 * high[1], `${high} is not pink`);
  },

  async "water, roads, holes, scatter and materials are drawn where they are"(view) {
    await view.show("level");
    await view.lookDown([64, 10, 64], 200);
    await view.save("level");
    const [red, , blue] = await view.colorAt([32, 10, 32]);
    assert(blue > 1.5 * red, "no lake");
    const road = await view.colorAt([64, 10, 64]);
    assertNear(road[0], road[1], 12);
    assert(brightness(await view.colorAt([96, 10, 96])) < 40, "no hole");
    const clay = await view.colorAt([32, 10, 96]);
    assert(clay[0] > 1.4 * clay[1], "no second splat map");

    const wood = brightness(await view.colorAt([96, 10, 32], 8));
    await view.call("setShown", { scatter: false });
    assert(wood < 0.8 * brightness(await view.colorAt([96, 10, 32], 8)), "no pines");
  },

  async "scatter stands on the level of detail that is shown"(view) {
    await view.show("knoll");
    for (const [distance, height] of [
      [60, 2],
      [1200, 0],
    ]) {
      await view.lookDown([64, 0, 64], distance);
      await view.idle();
      assertNear(await view.page.evaluate("instances[1]"), height, 0.001);
    }
  },

  async "a hill casts a shadow away from the sun"(view) {
    await view.show("ramp");
    await view.lookDown([64, 20, 64], 250);
    const behindPad = [82, 20.5, 55];
    const shaded = brightness(await view.colorAt(behindPad));
    await view.call("setShown", { shadows: false });
    assert(shaded < 0.85 * brightness(await view.colorAt(behindPad)));
  },

  async "a bridge is in the sun over a shaded gorge, and is walked on"(view) {
    await view.show("gorge");
    await view.lookDown([64, 40, 64], 120);
    const onLand = brightness(await view.colorAt([36, 40, 64], 2));
    assertNear(brightness(await view.colorAt([62, 40, 64], 2)), onLand, 12);
    await view.save("bridge");

    await view.call("walk", [46, 64]);
    await view.page.keyboard.down("KeyD");
    const [, y] = await view.untilEye("x > 54");
    await view.page.keyboard.up("KeyD");
    assertNear(y, 40 + EYE_HEIGHT, 0.3);
  },

  async "a walker does not climb a bridge's parapet"(view) {
    await view.show("gorge");
    await view.idle();
    const orbit = { target: [64, 40, 64], yaw: 0, pitch: 0.5, distance: 50 };
    // From the deck, which is 8 m wide, the feet are put on the line of the parapet.
    for (const aside of [3.9, 4.1, 4.2]) {
      const walker = { feet: [64, 40.3, 64 + aside], yaw: 0, pitch: 0 };
      await view.call("restoreCamera", { isFlat: false, orbit, walker });
      const [, y] = await view.eye();
      assertNear(y - EYE_HEIGHT, aside < 4 ? 40 : 0, 0.3);
    }
  },

  async "haze makes far ground paler and bluer"(view) {
    await view.show("plain");
    await view.orbit({ target: [20_000, 0, 30_000], yaw: 0, pitch: 0.2, distance: 9000 });
    const near = await view.colorAt([20_000, 0, 34_000], 4);
    const far = await view.colorAt([20_000, 0, 5000], 2);
    assert(brightness(far) > brightness(near) + 20, `${far} is no paler than ${near}`);
    assert(far[2] / far[1] > near[2] / near[1] + 0.1, `${far} is no bluer than ${near}`);
  },

  async "a wireframe shows lines on a light ground, however far off"(view) {
    await view.show("dense");
    await view.call("setMode", "wireframe");
    for (const distance of [20, 200, 600]) {
      await view.lookDown([64, 0, 64], distance);
      const levels = (await view.patch([64, 0, 64], 15)).map(brightness).sort((a, b) => a - b);
      const median = levels[levels.length >> 1];
      assert(median > 150 && levels[0] < median - 50, `${levels[0]} on ${median}`);
    }
    await view.save("wireframe");
  },

  async "nothing is drawn while nothing changes"(view) {
    await view.show("level");
    await view.idle();
    await view.page.evaluate("draws = 0");
    await view.call("refresh");
    await view.call("setShown", { water: true });
    await view.idle();
    assert.equal(await view.page.evaluate("draws"), 0);
    await view.call("setShown", { water: false });
    await view.idle();
    assert.notEqual(await view.page.evaluate("draws"), 0);
  },
};

// The tests share a page, since compiling its shaders in software takes longer than they do.
const setting = { orogen, recipes: RECIPES, viewport: { width: 400, height: 300 } };
await withLiveView(setting, async ({ project, page }) => {
  // The page has no news from the watcher, so all must be built before it looks.
  saveArt(project);
  project.run("build");
  const view = await View.open(page, project.url, screenshots);
  for (const [name, run] of [TESTS, STANDING_TESTS, DRESSING_TESTS].flatMap(Object.entries)) {
    await test(name, () => run(view, project));
  }
});

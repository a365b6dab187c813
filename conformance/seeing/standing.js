// Picking, the walker and the camera, which all go by the triangles that are drawn.

import assert from "node:assert/strict";

import { assertNear } from "../browser.js";

/** @import { View } from "./view.js" */

const ORBIT = { target: [64, 40, 64], yaw: 0, pitch: 0.5, distance: 50 };
/** The yaw that faces each way. */
const [NORTH, EAST] = [0, -Math.PI / 2];

/** @type {(view: View, feet: number[], yaw: number) => Promise<void>} */
async function stand(view, feet, yaw) {
  await view.call("restoreCamera", {
    isFlat: false,
    orbit: ORBIT,
    walker: { feet, yaw, pitch: 0 },
  });
  await view.idle();
}

/** @type {(view: View) => Promise<number[]>} Runs ahead until the feet stop, and gives them. */
async function runUntilStopped(view) {
  await view.page.locator("#view").focus();
  await view.page.keyboard.down("KeyW");
  let feet = await view.get("feet");
  for (let before; String(before) !== String(feet); feet = await view.get("feet")) {
    before = feet;
    await view.page.evaluate(`(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    })()`);
  }
  await view.page.keyboard.up("KeyW");
  return feet;
}

/** @type {Record<string, (view: View) => Promise<void>>} */
export const STANDING_TESTS = {
  async "a click on a bridge reads its deck, and one on a lake its surface"(view) {
    await view.show("gorge");
    await view.lookDown([64, 40, 64], 120);
    assertNear((await view.click([64, 40, 64])).point[1], 40, 0.2);
    await view.show("level");
    await view.lookDown([32, 10, 32], 60);
    await view.idle();
    const { point, depth } = await view.call("pick", 200, 150);
    assertNear(point[1] - depth, 5, 0.6);
    assertNear(depth, 5, 0.6);
  },

  async "a parapet stops a walker, who is still on the bridge after a reload"(view) {
    await view.show("gorge");
    await stand(view, [64, 40.1, 64], NORTH);
    const [, y, z] = await runUntilStopped(view);
    assertNear(y, 40, 0.2);
    assertNear(z, 60.4, 0.5);
    await view.call("show", "level");
    await view.call("show", "gorge");
    await view.call("refresh");
    await view.idle();
    assertNear((await view.get("feet"))[1], 40, 0.2);
  },

  async "a tunnel's wall is picked, and stops a walker"(view) {
    await view.show("tunnel");
    await stand(view, [64, 0.1, 64], NORTH);
    assertNear((await view.call("pick", 200, 150)).point[2], 60, 0.6);
    const [, y, z] = await runUntilStopped(view);
    assertNear(y, 0, 0.2);
    assertNear(z, 60.4, 0.6);
  },

  async "a house stops a walker"(view) {
    await view.show("tunnel");
    await stand(view, [4, 0, 110], EAST);
    const [x] = await runUntilStopped(view);
    assert(x > 8 && x < 18, `the walker stopped at ${x}`);
  },

  async "a tall shape fits the first view"(view) {
    await view.show("spire");
    for (const point of [
      [32, 400, 32],
      [64, 0, 64],
    ]) {
      const { y } = await view.call("project", point);
      assert(y > 0 && y < 300, `${point} is at ${y}`);
    }
  },

  async "zooming out leaves the ground that is right before the eye"(view) {
    await view.show("plain");
    await view.orbit({ target: [20_000, -3000, 10_000], yaw: 0, pitch: 0.1, distance: 20_000 });
    await view.page.mouse.move(200, 290);
    const [, , from] = await view.eye();
    await view.page.mouse.wheel(0, 400);
    await view.page.waitForFunction(`viewer.ray(0, 0).origin[2] > ${from + 10_000}`);
  },
};

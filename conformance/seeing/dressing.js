// The view shows the exported surfaces, models, cover and water, and invents none.

import assert from "node:assert/strict";

import { assertNear } from "../browser.js";
import { awning, halves } from "./art.js";
import { brightness } from "./view.js";

/** @import { Project } from "../browser.js" */
/** @import { View } from "./view.js" */

const RED = [220, 20, 20];
const BLUE = [20, 20, 220];
/** Over the two halves of the awning in "yard", and where the western one's shadow falls. */
const CLOTH = [30, 4, 32];
const GAP = [34, 4, 34];
const SHADOW = [36, 0, 27];

/** @type {(color: number[]) => boolean} */
const isRed = ([red, green, blue]) => red > 1.8 * Math.max(green, blue);
/** @type {(color: number[]) => boolean} */
const isBlue = ([red, green, blue]) => blue > 1.8 * Math.max(red, green);

/** @type {(view: View, point: number[], radius: number) => Promise<number>} In brightness. */
async function contrastAt(view, point, radius) {
  const levels = (await view.patch(point, radius)).map(brightness);
  return Math.max(...levels) - Math.min(...levels);
}

/** @param {Project} project */
export function saveArt(project) {
  project.saveFile("awning.gltf", awning(RED));
  project.saveFile("stripes.png", halves([...RED, 255], [...BLUE, 255]));
}

/** @type {Record<string, (view: View, project: Project) => Promise<void>>} */
export const DRESSING_TESTS = {
  async "a surface is seen underfoot, and a plain material has no detail"(view) {
    await view.show("yard");
    await view.lookDown([100, 0, 100], 6);
    const colors = await view.patch([100, 0, 100], 70);
    assert(colors.some(isRed) && colors.some(isBlue), "no stripes");
    await view.save("surface");
    await view.lookDown([64, 0, 10], 6);
    assert((await contrastAt(view, [64, 0, 10], 30)) < 3);
  },

  async "from afar a surface is its mean colour"(view) {
    await view.show("yard");
    await view.lookDown([100, 0, 100], 1000);
    const [red, green, blue] = await view.colorAt([100, 0, 100], 4);
    assert(Math.min(red, blue) > 2 * green, `${[red, green, blue]} is not purple`);
  },

  async "a draft keeps the surfaces under it, and takes those of a material that has moved"(view) {
    await view.show("yard");
    for (const [x, z] of [
      [100, 100],
      [64, 10],
    ]) {
      await view.lookDown([x, 1, z], 6);
      await view.page.evaluate(`viewer.setDraft({
        columns: 2, rows: 2, min: [${x - 8}, ${z - 8}], max: [${x + 8}, ${z + 8}],
        heights: new Float32Array(4).fill(1),
        colors: Uint8Array.from({ length: 12 }, (_, at) => viewer.manifest.materials[1].color[at % 3]),
      })`);
      const colors = await view.patch([x, 1, z], 70);
      assert(colors.some(isRed) && colors.some(isBlue), `no stripes at ${x}, ${z}`);
    }
  },

  async "a road shows its surface, in a colour that may be lighter"(view) {
    await view.show("yard");
    await view.lookDown([30, 0, 100], 6);
    const colors = await view.patch([30, 0, 100], 70);
    assert(colors.some(isRed) && colors.some(isBlue), "no stripes");
    await view.lookDown([30, 0, 64], 60);
    const ground = brightness(await view.colorAt([30, 0, 58], 10));
    assertNear(brightness(await view.colorAt([30, 0, 70], 10)), ground, 12);
  },

  async "a model is drawn as its file has it, whatever its name, with holes and a shadow"(view) {
    await view.show("yard");
    await view.lookDown([32, 0, 32], 60);
    await view.save("model");
    assert(isRed(await view.colorAt(CLOTH, 2)), "no awning");
    const [gap, shadow] = [await view.colorAt(GAP), await view.colorAt(SHADOW)];
    const open = await view.colorAt([22, 0, 40]);
    assert(!isRed(gap), "no hole");
    assert(brightness(shadow) < 0.85 * brightness(open), "no shadow");
    assertNear(brightness(await view.colorAt([39.5, 0, 29])), brightness(open), 4);
  },

  async "a name chooses nothing: a marker is only a dot that can be switched on"(view) {
    await view.show("yard");
    await view.lookDown([96, 0, 32], 60);
    assert((await contrastAt(view, [96, 0, 32], 40)) < 3, "something stands there");
    await view.call("setShown", { markers: true });
    const [red, green, blue] = await view.colorAt([96, 0, 32]);
    assert(blue > red && red > 1.5 * green, "no violet dot");
  },

  async "cover is seen near the camera, in the ground's colour, and nowhere else"(view) {
    await view.show("meadow");
    const tuft = [32, 8, 32];
    await view.orbit({ target: tuft, yaw: 0, pitch: 0.5, distance: 5 });
    await view.save("cover");
    assert((await contrastAt(view, tuft, 30)) > 15, "no tufts");
    const [red, green] = await view.colorAt(tuft, 30);
    assert(red > 1.3 * green, "the tufts are green on red ground");
    await view.call("setShown", { cover: false });
    assert((await contrastAt(view, tuft, 30)) < 4);
    await view.call("setShown", { cover: true });
    await view.lookDown(tuft, 25);
    assert((await contrastAt(view, tuft, 30)) < 4, "tufts past their range");
  },

  async "a wood is seen from kilometres away"(view) {
    await view.show("wood");
    await view.orbit({ target: [512, 0, 512], yaw: 0, pitch: 0.3, distance: 4000 });
    const wooded = brightness(await view.colorAt([512, 0, 512], 3));
    await view.call("setShown", { scatter: false });
    assert(wooded < 0.85 * brightness(await view.colorAt([512, 0, 512], 3)));
  },

  async "the sea goes on past the border, and moves"(view) {
    await view.show("coast");
    const offshore = [64, 0, 300];
    await view.lookDown(offshore, 30);
    const [red, , blue] = await view.colorAt(offshore, 5);
    assert(blue > 1.4 * red && red < 80, "no deep water");

    await view.orbit({ target: offshore, yaw: 0, pitch: 0.2, distance: 30 });
    await view.page.emulateMedia({ reducedMotion: "no-preference" });
    await view.call("setMode", "shaded");
    await view.idle();
    await view.page.evaluate("before = view.toDataURL()");
    await view.page.waitForFunction("view.toDataURL() !== before && !viewer.isBusy");
    await view.page.emulateMedia({ reducedMotion: "reduce" });
  },

  async "a save loads only the texture or the model that has changed"(view, project) {
    /** @type {(file: string, contents: string | Buffer) => Promise<string[]>} */
    async function loadsAfter(file, contents) {
      await view.idle();
      project.saveFile(file, contents);
      project.run("build", "yard");
      return (await view.requestsOf(() => view.call("refresh"))).filter((it) => it !== "yard.json");
    }

    await view.show("yard");
    await view.lookDown([32, 0, 32], 60);
    const forModel = await loadsAfter("awning.gltf", awning(BLUE));
    assert(forModel.length > 0 && forModel.every((it) => it.includes("awning")), `${forModel}`);
    assert(isBlue(await view.colorAt(CLOTH, 2)));

    await view.lookDown([100, 0, 100], 6);
    await view.idle();
    const before = await view.patch([100, 0, 100], 40);
    const forTexture = await loadsAfter("stripes.png", halves([...BLUE, 255], [...RED, 255]));
    assert(forTexture.length > 0 && forTexture.every((it) => /stripes/.test(it)), `${forTexture}`);
    assert.notDeepEqual(await view.patch([100, 0, 100], 40), before);
    saveArt(project);
    project.run("build", "yard");
  },

  async "a missing or damaged file gives one message, and leaves the rest"(view) {
    await view.page.route(/stripes.*color\.png$/, async (route) => {
      const { length } = await (await route.fetch()).body();
      await route.fulfill({ body: Buffer.alloc(length) });
    });
    await view.show("yard");
    await view.lookDown([32, 0, 32], 60);
    assert(isRed(await view.colorAt(CLOTH, 2)), "the model went too");
    assert.match(await view.get("notice"), /^\S*stripes\S* could not be read\.$/);
    await view.page.unroute(/stripes.*color\.png$/);

    await view.page.route(/awning.*\.glb$/, (route) => route.fulfill({ status: 404 }));
    await view.show("yard");
    await view.lookDown([100, 0, 100], 6);
    assert((await view.patch([100, 0, 100], 70)).some(isRed), "the surface went too");
    assert.match(await view.get("notice"), /^\S*awning\S* could not be read\.$/);
    await view.page.unroute(/awning.*\.glb$/);
  },
};

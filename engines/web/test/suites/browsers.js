// What may differ between browsers: workers, decoding, and the shaders' compilers.

import assert from "node:assert/strict";

import { CHALK, CLAY, KINDS } from "../support/recipes.js";
import { assertNear, bytesOf } from "../support/session.js";

/** In the yard: clay, chalk and grass. */
const PLACES = [
  [96, 10, 96],
  [224, 10, 96],
  [160, 10, 60],
];

export const BROWSERS = {
  async "a texel whose fourth weight is 0 keeps its other three"(session) {
    await session.open("yard", { pixelError: 0.5, viewDistance: 170 });
    await session.call("lookDown", [160, 10, 96], 150);
    const [clay, chalk, [red, green, blue]] = await session.call("colorsAt", PLACES);
    assertNear(clay, CLAY, 5);
    assertNear(chalk, CHALK, 5);
    assert(green > 1.1 * red && green > 1.4 * blue, `${[red, green, blue]} is no grass`);
  },

  async "ground, water, roads, models and cover are drawn"(session) {
    await session.open("yard", { viewDistance: 60 });
    const sights = {
      water: [400, 10, 110],
      roads: [200, 10, 250],
      models: [416, 16, 416],
      cover: [224, 10, 350],
    };
    for (const [name, [x, y, z]] of Object.entries(sights)) {
      const status = await session.call("look", [x - 8, y + 3, z], [x, y, z]);
      assert.deepEqual(status.errors, []);
      const changed = await session.run((name) => {
        const [before, meshes] = [game.pixels(), game.meshes(name)];
        for (const mesh of meshes) mesh.visible = false;
        const after = game.pixels();
        for (const mesh of meshes) mesh.visible = true;
        return before.filter((color, at) => String(color) !== String(after[at])).length;
      }, name);
      assert.deepEqual(await session.run(() => game.logged), []);
      assert(changed > 200, `${name} shows in ${changed} pixels`);
    }
  },

  async "the game's own texture is found by its path, and may be a JPEG"(session) {
    const { folder, orogen } = session;
    const jpeg = await session.run((color) => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.fillStyle = `rgb(${color})`;
      pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
      return pen.canvas.toDataURL("image/jpeg");
    }, CLAY);
    folder.write("assets/my textures/clay.jpg", bytesOf(jpeg));
    const output = `output: (color: Textures(color: "../../my textures/clay.jpg"))`;
    folder.build(orogen, { textured: KINDS.bare.replace("output: ()", output) });
    await session.open("textured");
    await session.call("lookDown", [32, 8, 32], 10);
    assertNear((await session.call("colorsAt", [[32, 8, 32]])).flat(), CLAY, 20);
  },

  async "the live view shows splat maps, binary placements and a collider that is a level"(
    session,
  ) {
    const { browser, folder, orogen } = session;
    await session.call("close");
    try {
      const { colors, wood, bare, notice } = await folder.whileWatching(orogen, async (url) => {
        await browser.open(`${url}#bare`);
        await browser.until(
          () =>
            document.querySelector("#view[aria-busy=false]") &&
            !document.querySelector("#facts").hidden,
        );
        return browser.run(lookInLiveView, PLACES);
      });
      const [clay, chalk, grass] = colors;
      assert.equal(notice, undefined);
      assert(
        clay[0] > 1.4 * clay[2] && chalk[2] > 1.4 * chalk[0] && grass[1] > grass[2],
        String(colors),
      );
      assert(
        wood < 0.85 * bare,
        `the wood's brightness is ${wood}, and that of its ground ${bare}`,
      );
    } finally {
      await session.openPage();
    }
  },
};

/** Runs in the live view's page, with a viewer of its own whose pixels can be read. */
async function lookInLiveView(places) {
  const { Viewer } = await import(`${location.origin}/page/view/viewer.js`);
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "position: fixed; left: 0; top: 0; width: 240px; height: 240px";
  const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true, antialias: false });
  const viewer = new Viewer(canvas);
  async function idle() {
    do await new Promise((resolve) => setTimeout(resolve, 50));
    while (viewer.isBusy);
  }
  function colorAt(point, side = 1) {
    const { x, y } = viewer.project(point);
    const bytes = new Uint8Array(4 * side * side);
    gl.readPixels(
      x - (side >> 1),
      canvas.height - y - (side >> 1),
      side,
      side,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      bytes,
    );
    return [...bytes].filter((_, at) => at % 4 < 3);
  }
  const brightnessOfKnoll = () => colorAt([416, 16, 416], 13).reduce((sum, byte) => sum + byte);

  viewer.show("yard");
  await viewer.refresh();
  viewer.setShown({ water: false, scatter: true, cover: false, shadows: true });
  viewer.restoreCamera({
    isFlat: false,
    orbit: { target: [256, 10, 256], yaw: 0, pitch: Math.PI / 2, distance: 600 },
  });
  await idle();
  const seen = {
    colors: places.map((place) => colorAt(place)),
    wood: brightnessOfKnoll(),
    notice: viewer.notice,
  };
  viewer.setShown({ scatter: false });
  await idle();
  return { ...seen, bare: brightnessOfKnoll() };
}

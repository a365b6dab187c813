// Takes the manual's picture of the village, in the example's daylight: `node tools/portrait.js OROGEN`.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { CHECKOUT } from "../test/support/game_folder.js";
import { bytesOf, withGame, withSession } from "../test/support/session.js";

const SHOT = { eye: [372, 279], height: 2.5, toward: [150, 283], size: [1280, 720], quality: 0.82 };

const orogen = path.resolve(process.argv[2]);
const village = readFileSync(path.join(CHECKOUT, "engines/proof/village.ron"), "utf8");

await withGame({}, (game) => {
  game.folder.build(orogen, { village });
  return withSession("chromium", { ...game, isSmooth: true }, async (session) => {
    await session.open("village");
    const picture = await session.run(shoot, SHOT);
    writeFileSync(path.join(CHECKOUT, "docs/images/web.jpg"), bytesOf(picture));
  });
});

/** Runs in the page. */
async function shoot({ eye, height, toward, size, quality }) {
  const { addDaylight } = await import("./daylight.js");
  addDaylight(game.scene.remove(game.ambient), game.renderer, [0.52, 0.7, 1]);
  game.camera.fov = 45;
  game.resize(...size);
  const over = ([x, z], metres) => [x, (game.terrain.heightAt(x, z) ?? 0) + metres, z];
  await game.lookDown(over(eye, 0), 50);
  await game.look(over(eye, height), over(toward, 2));
  return game.picture("image/jpeg", quality);
}

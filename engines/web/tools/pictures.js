// Draws the proof's views of the village in its light: `node tools/pictures.js PROOF FOLDER`.

import { writeFileSync } from "node:fs";
import path from "node:path";

import { readJson } from "../test/support/game_folder.js";
import { bytesOf, withGame, withSession } from "../test/support/session.js";

const [proof, folder] = process.argv.slice(2).map((it) => path.resolve(it));
const { views, ...setting } = readJson(proof, "proof.json");

await withGame({ proof }, (game) =>
  withSession("chromium", { ...game, isSmooth: true }, async (session) => {
    await session.open("village", {}, "proof/assets/terrain");
    await session.run(setUp, setting);
    for (const { name, position, target, sun } of views) {
      await session.run((sun) => void game.sun.position.fromArray(sun), sun);
      await session.call("look", position, target);
      writeFileSync(path.join(folder, `${name}.png`), bytesOf(await session.call("picture")));
    }
    const logged = await session.run(() => game.logged);
    if (logged.length > 0) throw new Error(logged.join("\n"));
  }),
);

/** Runs in the page. three.js divides what a matt surface gets by π. */
async function setUp({ width, height, fov_x, light }) {
  const { SunLight } = await import("three/addons/lights/SunLight.js");
  const { degToRad, radToDeg } = THREE.MathUtils;
  const colorOf = (name) => new THREE.Color().fromArray(light[name]);
  game.camera.fov = radToDeg(2 * Math.atan((Math.tan(degToRad(fov_x) / 2) * height) / width));
  game.resize(width, height);
  game.sun = new SunLight(colorOf("sun"), Math.PI);
  game.sun.castShadow = game.renderer.shadowMap.enabled = true;
  game.sun.shadow.mapSize.set(2048, 2048);
  game.sun.shadow.normalBias = 0.05;
  game.scene.background = colorOf("background");
  game.scene
    .remove(game.ambient)
    .add(game.sun, new THREE.HemisphereLight(colorOf("sky"), colorOf("ground"), Math.PI));
}

// Rock: its look, its shadows, and what a game may ask of it.

import assert from "node:assert/strict";

import { toLinear } from "../../../../crates/orogen-editor/page/view/shaders/surface.js";
import { CraftedTerrain, levelQuad } from "../support/crafted.js";
import { CHECKOUT, readJson } from "../support/game_folder.js";
import { CHALK, CLAY } from "../support/recipes.js";
import { assertNear } from "../support/session.js";

const TURF = [70, 140, 60];
const MATERIALS = [
  { name: "turf", color: TURF },
  { name: "chalk", color: CHALK },
  { name: "clay", color: CLAY },
];
/** In the shelter: its ground, its rock where that meets the ground, its floor, and its top. */
const [OUTSIDE, JOIN, FLOOR, TOP] = [
  [5, 0, 10],
  [15, 0, 10],
  [30, 0, 10],
  [30, 6, 10],
];
const pointOf = ([x, y, z]) => ({ x, y, z });

const lookIntoShelter = (session) => session.call("look", [-6, 4.5, 10], [20, 0, 10]);

export const ROCK = {
  async "rock meets the ground in its colour, and has its own inside, with any maps"(session) {
    for (const maps of ["splats", "color", "none"]) {
      writeShelter(session.folder, maps);
      await session.open("shelter");
      const { errors } = await lookIntoShelter(session);
      assert.deepEqual([...errors, ...(await session.run(() => game.logged))], []);
      const colors = await session.call("colorsAt", [OUTSIDE, JOIN, FLOOR]);
      // glTF's material has a sheen at so flat an angle.
      assertNear(colors.flat(), [...TURF, ...TURF, ...CLAY], maps === "none" ? 35 : 10);
    }
  },

  async "heights and materials are those of the storey that is asked for"(session) {
    writeShelter(session.folder);
    await session.open("shelter");
    await lookIntoShelter(session);
    const ask = (point) =>
      session.run(
        (point) => [
          game.terrain.heightAt(point.x, point.z),
          game.terrain.heightBelow(point),
          game.terrain.materialAt(point.x, point.z),
          game.terrain.materialBelow(point),
        ],
        pointOf(point),
      );
    assert.deepEqual(await ask(JOIN), [0, 0, "turf", "turf"]);
    assert.deepEqual(await ask(FLOOR), [6, 0, "turf", "clay"]);
    assert.deepEqual(await ask(FLOOR.with(1, 5.5)), [6, 0, "turf", "turf"]);
    assert.deepEqual(await ask(TOP), [6, 6, "turf", "turf"]);
  },

  async "a roof of rock keeps the sun from its floor, and cover from both"(session) {
    writeShelter(session.folder);
    await session.open("shelter");
    await session.run(() => {
      const sun = new THREE.DirectionalLight("white", Math.PI);
      Object.assign(sun.shadow.camera, { left: -50, right: 50, top: 50, bottom: -50 });
      sun.position.set(0, 50, 0.1);
      sun.castShadow = game.renderer.shadowMap.enabled = true;
      game.ambient.intensity = 0;
      game.scene.add(sun);
    });
    await lookIntoShelter(session);
    const colors = await session.call("colorsAt", [JOIN, FLOOR]);
    assertNear(colors.flat(), [...TURF, 0, 0, 0], 5);

    await session.run(
      () => void (game.terrain.settings.scenes.tufts = new THREE.Mesh(new THREE.BoxGeometry())),
    );
    await session.call("lookDown", JOIN, 40);
    const tufts = await session.run(() => game.instances("cover").map((it) => it.elements[12]));
    assert(tufts.length > 20 && Math.max(...tufts) <= 10, `cover stands at ${tufts}`);
  },

  async "rock takes the game's material for the ground, or one of its own"(session) {
    writeShelter(session.folder);
    await session.open("shelter");
    const colorsWith = async (parts) => {
      await session.run((parts) => {
        const flat = (color) => new THREE.MeshBasicMaterial({ color });
        const rock = ({ userData, geometry }) =>
          flat(String(userData.rock) === "1,2" && geometry.hasAttribute("uv") ? "blue" : "black");
        const all = { ground: flat("red"), rock };
        game.terrain.settings.materials = Object.fromEntries(parts.map((it) => [it, all[it]]));
      }, parts);
      await lookIntoShelter(session);
      return (await session.call("colorsAt", [OUTSIDE, FLOOR])).flat();
    };
    assert.deepEqual(await colorsWith(["ground"]), [255, 0, 0, 255, 0, 0]);
    assert.deepEqual(await colorsWith(["ground", "rock"]), [255, 0, 0, 0, 0, 255]);
    assertNear(await colorsWith(["rock"]), [...TURF, 0, 0, 255], 5);
  },
};

/** Ground up to x = 10, then rock. The tile from x = 20 is all rock, with a slab from y = 5 to 6. */
function writeShelter(folder, maps = "splats") {
  const terrain = new CraftedTerrain(folder, "shelter");
  const evenMap = (name, texel) => terrain.addPng(`${name}.png`, 2, Array(4).fill(texel).flat());
  const painted = (quad, color, normal = [0, 1, 0]) => ({
    ...quad,
    attributes: {
      ...quad.attributes,
      NORMAL: Array(4).fill(normal),
      COLOR_0: Array(4).fill(color),
    },
  });
  const rock = (quad, color, own, normal) => ({
    ...painted(quad, [...color.map(toLinear), own], normal),
    extras: { rock: maps === "splats" ? [1, 2] : [] },
  });
  // With maps, the colour of rock that has nothing of its own must not show.
  const unseen = maps === "none" ? TURF : CHALK;
  const roof = { ...levelQuad([0, 5, 0], [20, 20]), indices: [0, 2, 1, 2, 3, 1] };
  const tiles = [
    [
      painted(levelQuad([0, 0, 0], [10, 20]), unseen.map(toLinear)),
      rock(levelQuad([10, 0, 0], [10, 20]), unseen, 0),
    ],
    [
      rock(levelQuad([0, 0, 0], [20, 20]), CLAY, 1),
      rock(roof, CHALK, 1, [0, -1, 0]),
      rock(levelQuad([0, 6, 0], [20, 20]), unseen, 0),
    ],
  ].map((quads, x) => ({
    ground: terrain.addQuads(`tile${x}`, [20 * x, 0, 0], quads),
    bounds: { min: [20 * x, 0, 0], max: [20 * x + 20, 6, 20] },
    splats: maps === "splats" ? [evenMap("splat", [255, 0, 0, 0])] : undefined,
    color: maps === "color" ? evenMap("color", [...TURF, 255]) : undefined,
    cover: [evenMap("cover", [255, 255, 255, 255])],
  }));
  const [{ rule }] = readJson(CHECKOUT, "fixtures/cover.json");
  const tufts = { ...rule, name: "tufts", cell: 1, texel: [20, 20], range: 500 };
  terrain.finish(tiles, { materials: MATERIALS, cover: [tufts] });
}

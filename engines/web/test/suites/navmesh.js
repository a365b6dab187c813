// The navmesh, as navcat meets it.

import assert from "node:assert/strict";

import { CraftedTerrain, levelQuad, levelTile } from "../support/crafted.js";
import { assertNear } from "../support/session.js";

const AGENT = { radius: 0.4, height: 1.8, climb: 0.4, max_slope: 40, wade: 0.5 };
/** The ford's corner, which 32-bit floats do not hold exactly. */
const CORNER = [100.1, 200.3];
const inFord = (x, y, z) => [CORNER[0] + x, y, CORNER[1] + z];
const [WEST, EAST] = [inFord(5, 0, 5), inFord(23, 0, 5)];

async function openWithPaths(session, name, settings) {
  await session.open(name, settings);
  await session.run(async () => void (game.paths = new (await import("./paths.js")).Paths()));
}

const find = (session, ...values) => session.run((values) => game.paths.find(...values), values);

export const NAVMESH = {
  async "paths cross tiles and primitives, keep to their storey, and heed the marks"(session) {
    writeFord(session.folder);
    await openWithPaths(session, "ford");
    await session.call("lookDown", WEST, 10);
    const waded = await find(session, WEST, EAST);
    assert.deepEqual(waded.areas, ["ground", "shallows"]);
    assertNear(waded.length, 18, 1e-3);
    const dry = await find(session, WEST, EAST, { shallows: 10 });
    assert.deepEqual(dry.areas, ["ground", "road"]);
    assert(dry.length >= Math.hypot(5, 5) + 10 + Math.hypot(3, 5) - 1e-3);
    assertNear((await find(session, inFord(5, 5, 5), inFord(15, 5, 5))).length, 10, 1e-3);
    assert.equal(await find(session, inFord(5, 5, 5), EAST), null);
  },

  async "the navmesh comes and goes with what needs it, or is loaded whole"(session) {
    writeFord(session.folder);
    await session.open("ford", { navmeshDistance: 1 });
    await session.call("lookDown", WEST, 10);
    assert(!session.server.files.some((file) => file.startsWith("nav")));
    const steps = await session.run(
      async (west, east) => {
        const { terrain } = game;
        const paths = new (await import("./paths.js")).Paths();
        const [scout, steps] = [new THREE.Object3D(), []];
        scout.position.fromArray(east);
        const note = () => steps.push([terrain.hasNavmeshAt(scout.position), ...paths.tiles]);
        await game.settle().then(note);
        terrain.needsNavmesh.add(scout);
        await game.settle().then(note);
        await game.lookDown(west.with(2, west[2] + 10), 10).then(note);
        terrain.settings.navmeshDistance = Infinity;
        await game.settle().then(note);
        terrain.dispose();
        return [...steps, paths.tiles];
      },
      WEST,
      EAST,
    );
    assert.deepEqual(steps, [
      [false, "0 0"],
      [true, "0 0", "2 0"],
      [true, "0 1", "2 0"],
      [true, "0 0", "0 1", "1 0", "1 1", "2 0", "2 1"],
      [],
    ]);
  },

  async "a rebuilt navmesh replaces the old within one frame"(session) {
    writeFord(session.folder);
    await openWithPaths(session, "ford", { liveReload: true });
    await session.call("lookDown", WEST, 10);
    writeFord(session.folder, { middle: ["road", "shallows"] });
    const seen = await session.run(
      async (west, east) => {
        const seen = new Set();
        for (let areas = "shallows"; areas.includes("shallows"); await game.tick()) {
          areas = String(game.paths.find(west, east).areas);
          const wet = Object.values(game.paths.navMesh.tiles).filter(({ polys }) =>
            polys.some(({ area }) => area === 2),
          );
          seen.add(`${areas} ${wet.length}`);
        }
        return [...seen];
      },
      WEST,
      EAST,
    );
    assert.deepEqual(seen, ["ground,shallows 1", "ground,road 1"]);
  },

  async "a missing tile is an error and no navmesh, and so is a recipe without any"(session) {
    writeFord(session.folder);
    session.server.replacements.set("nav_2_0.gltf", null);
    await openWithPaths(session, "ford");
    const { errors } = await session.call("lookDown", WEST, 10);
    assert.match(errors.join("\n"), /^[^\n]*nav_2_0\.gltf[^\n]*$/);
    const has = ([x, y, z]) => game.terrain.hasNavmeshAt({ x, y, z });
    assert.deepEqual([await session.run(has, WEST), await session.run(has, EAST)], [true, false]);

    await openWithPaths(session, "bare");
    assert.match(String((await session.call("lookDown", WEST, 10)).errors), /Add `navmesh`/);
  },
};

/**
 * Three columns of tiles in two rows, 10 m wide but for the last. Each has two primitives, the
 * middle column has the marks, and a deck lies 5 m over the first two tiles.
 */
function writeFord(folder, { middle = ["shallows", "road"] } = {}) {
  const terrain = new CraftedTerrain(folder, "ford");
  const tiles = [0, 1, 2].flatMap((x) =>
    [0, 1].map((z) => {
      const origin = inFord(10 * x, 0, 10 * z);
      const width = x < 2 ? 10 : 4.1;
      const quads = [
        levelQuad([0, 0, 0], [width / 2, 10]),
        levelQuad([width / 2, 0, 0], [width / 2, 10]),
        ...(z === 0 && x < 2 ? [levelQuad([0, 5, 0], [width, 10])] : []),
      ];
      const name = x === 1 ? middle[z] : "ground";
      const navmesh = terrain.addQuads(
        `nav_${x}_${z}`,
        origin.map(Math.fround),
        quads.map((quad) => ({ ...quad, name })),
      );
      const ground = levelTile(terrain, `ground_${x}_${z}`, [origin[0], origin[2]], [width, 10]);
      return { ...ground, x, z, navmesh };
    }),
  );
  terrain.finish(tiles, { navmesh: AGENT });
}

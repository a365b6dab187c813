// What a game may ask of a terrain.

import assert from "node:assert/strict";

import { assertNear } from "../support/session.js";

export const QUERIES = {
  async "it gives the height and the material at a point"(session) {
    await session.open("yard", { pixelError: 0.001 });
    await session.call("lookDown", [256, 10, 256], 100);
    const found = await session.run(() => {
      const { terrain } = game;
      return {
        heights: [
          [64, 64],
          [416, 416],
          [200, 250],
          [96, 416],
          [-1, 9],
        ].map((at) => terrain.heightAt(...at) ?? null),
        underRoad: terrain.heightBelow({ x: 200, y: 10, z: 250 }),
        materials: [
          [96, 96],
          [224, 96],
          [160, 60],
          [-1, 9],
        ].map((at) => terrain.materialAt(...at) ?? null),
      };
    });
    const [level, knoll, road, ...none] = found.heights;
    assertNear([level, knoll, found.underRoad], [10, 16, 10], 0.02);
    assertNear(road, 10.05, 0.02);
    assert.deepEqual(none, [null, null]);
    assert.deepEqual(found.materials, ["clay", "chalk", "grass", null]);
  },

  async "it gives placements by name, before anything is shown"(session) {
    await session.open("yard");
    const [spawn, stone, pines] = await session.run(() =>
      Promise.all(
        ["spawn", "stone", "pine"].map(async (name) =>
          (await game.terrain.placements(name)).map(({ position, quaternion, scale }) => [
            ...position,
            ...new THREE.Vector3(0, 0, scale).applyQuaternion(quaternion),
          ]),
        ),
      ),
    );
    assertNear(spawn.flat(), [80, 10, 200, -1, 0, 0], 0.01);
    assertNear(stone[0].slice(3), [0, 0, 4], 0.01);
    assertNear(pines.length, (150 * Math.PI * 22 ** 2) / 10_000, 8);
    assert(pines.every(([x, , z]) => Math.hypot(x - 416, z - 416) < 24));
    await assert.rejects(
      session.run(() => game.terrain.placements("spwan")),
      /`spwan`.*spawn/,
    );
  },

  async "a terrain that is moved to the origin looks the same, and answers in the world"(session) {
    await session.open("far");
    const picture = async (offset) => {
      await session.run((offset) => void game.terrain.position.set(offset, 0, offset), offset);
      const [x, z] = [65320 + offset, 65370 + offset];
      await session.call("look", [x - 3, 11.7, z + 16], [x, 10, z + 8]);
      const found = await session.run(
        async (x, z) => [
          game.terrain.heightAt(x, z),
          ...(await game.terrain.placements("stone"))[0].position,
        ],
        x,
        z,
      );
      assertNear(found, [10, x, 10, z], 0.01);
      return (await session.call("pixels")).flat();
    };
    const [distant, near] = [await picture(0), await picture(-65300)];
    const differences = distant.map((byte, at) => Math.abs(byte - near[at]));
    assert(new Set(distant).size > 60, "the picture is empty");
    assert(differences.filter((it) => it > 2).length < 0.002 * differences.length);
  },
};

// Colliders, as Rapier meets them.

import assert from "node:assert/strict";

import { readJson } from "../support/game_folder.js";
import { yard } from "../support/recipes.js";
import { assertNear } from "../support/session.js";

const drive = (session, kind, line) =>
  session.run(async (kind, line) => (await import("./drive.js")).drive(kind, line), kind, line);

export const PHYSICS = {
  async "capsules drive each road both ways, and never snag or fall through"(session, context) {
    const { drives } = readJson(session.proof, "proof.json");
    assert(drives.length > 0);
    for (const { terrain, points } of drives) {
      // At either end a capsule would stand on the very edge of the road's mesh.
      const inner = points.slice(1, -1);
      for (const kind of ["body", "walker"]) {
        for (const line of [inner, inner.toReversed()]) {
          await session.open(
            terrain,
            { colliderDistance: 30, coverDistance: 0 },
            "proof/assets/terrain",
          );
          const report = await drive(session, kind, line);
          const { reached, slowest, lowest, highest, end } = report;
          context.diagnostic(`${kind}: ${JSON.stringify({ slowest, lowest, highest })}`);
          assert.equal(reached, line.length, JSON.stringify(report));
          assert(slowest > 0.8 && lowest > -0.05 && highest < 0.25, JSON.stringify(report));
          assertNear(end[1], line.at(-1)[1], 0.5);
        }
      }
    }
  },

  async "a prop is in a capsule's way, and scatter collides too"(session) {
    await session.open("yard", { colliderDistance: 30 });
    const { end, highest } = await drive(session, "body", [
      [150, 10, 160],
      [170, 10, 160],
    ]);
    assert(
      end[0] < 159 || highest > 1 || Math.abs(end[2] - 160) > 0.1,
      `it went through to ${end}`,
    );
    const names = await session.run(async () => {
      const names = new Set();
      game.terrain.listenToColliders({
        add: ({ kind, name }) => names.add(name ?? kind),
        remove() {},
      });
      await game.lookDown([416, 16, 416], 5);
      return [...names].sort();
    });
    assert.deepEqual(names, ["ground", "pine", "stone"]);
  },

  async "colliders come and go with what needs them, and move with the terrain"(session) {
    await session.open("yard", { colliderDistance: 20 });
    const found = await session.run(async () => {
      const { world } = await (await import("./drive.js")).newWorld();
      const heightAt = (x, z) => {
        world.step();
        const hit = world.castRay(
          { origin: { x, y: 50, z }, dir: { x: 0, y: -1, z: 0 } },
          99,
          true,
        );
        return [
          game.terrain.hasCollidersAt({ x, y: 0, z }),
          hit && Math.round(50 - hit.timeOfImpact),
        ];
      };
      const scout = new THREE.Object3D();
      scout.position.set(300, 10, 300);
      const steps = [heightAt(30, 30)];
      await game.lookDown([30, 10, 30], 5);
      steps.push(heightAt(30, 30), heightAt(300, 300));
      game.terrain.needsColliders.add(scout);
      await game.lookDown([480, 10, 30], 5);
      steps.push(heightAt(30, 30), heightAt(300, 300));
      game.terrain.position.y = 7;
      await game.tick();
      steps.push(heightAt(300, 300));
      game.close();
      return { steps, left: world.colliders.len() };
    });
    const none = [false, null];
    assert.deepEqual(found, {
      steps: [none, [true, 10], none, none, [true, 10], [true, 17]],
      left: 0,
    });
  },

  async "a rebuilt collider replaces the old within one frame"(session) {
    const { folder, orogen } = session;
    await session.open("yard", { liveReload: true, colliderDistance: 10 });
    await session.run(async () => {
      game.grounds = new Set();
      const isGround = ({ kind }) => kind === "ground";
      game.terrain.listenToColliders({
        add: (it) => isGround(it) && game.grounds.add(it),
        remove: (it) => game.grounds.delete(it),
      });
      await game.lookDown([416, 16, 416], 5);
    });
    for (const height of [8, 6]) {
      folder.build(orogen, { yard: yard(height) });
      const frames = await session.run(async (top) => {
        const frames = new Set();
        while (Math.abs(game.terrain.heightAt(416, 416) - top) > 0.1) {
          await game.tick();
          frames.add(`${game.grounds.size} ${game.terrain.hasCollidersAt(game.camera.position)}`);
        }
        return [...frames];
      }, 10 + height);
      assert.deepEqual(frames, ["1 true"]);
    }
  },
};

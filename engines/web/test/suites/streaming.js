// What is loaded and shown, as a camera moves and as a recipe changes.

import assert from "node:assert/strict";

import { yard } from "../support/recipes.js";
import { assertNear } from "../support/session.js";

const KNOLL = [416, 16, 416];
const AREA = 512 * 512;

export const STREAMING = {
  async "from afar only the top of the tree is fetched"(session) {
    await session.open("yard");
    const { whole, errors } = await session.call("lookDown", [256, 10, 256], 20_000);
    assert.deepEqual({ whole, errors }, { whole: true, errors: [] });
    assert.equal(await session.run(() => game.meshes("ground").length), 1);
    const tileFiles = session
      .manifest("yard")
      .tiles.flatMap(({ lods }) => lods.map(({ file }) => file));
    const isNeedless = (file) =>
      tileFiles.includes(file) || /^yard\.json$|surface|cover|conifer_\d\.glb/.test(file);
    assert.deepEqual(session.server.files.filter(isNeedless), []);
  },

  async "once it is whole, every frame covers the ground exactly once"(session) {
    await session.open("yard");
    const { areas, counts } = await session.run(async () => {
      game.resize(1920, 1080);
      const frames = [];
      for (const position of [
        [256, 9000, 0],
        [420, 20, 400],
        [30, 12, 30],
        [256, 9000, 0],
      ]) {
        game.aim(position, [256, 10, 256]);
        for (let status; !status?.settled;) {
          status = await game.tick();
          if (status.whole || frames.length > 0)
            frames.push([game.groundArea(), game.meshes("ground").length]);
        }
      }
      return { areas: frames.map(([area]) => area), counts: frames.map(([, count]) => count) };
    });
    for (const area of areas) assertNear(area, AREA, 1);
    assert(Math.max(...counts) > 4 * counts.at(-1), `the pieces were ${[...new Set(counts)]}`);
  },

  async "a tile has the cheapest level that is within the limit, and its pines stand on it"(
    session,
  ) {
    await session.open("yard");
    const { lods, bounds } = session.manifest("yard").tiles.find(({ x, z }) => x === 6 && z === 6);
    const [fine, coarse] = lods;
    const distance = 30;
    const pixels = (coarse.error * 120) / (2 * distance * Math.tan(Math.PI / 6));
    await session.run(
      () => void (game.terrain.settings.scenes.pine = new THREE.Mesh(new THREE.BoxGeometry())),
    );
    const steps = [
      [1.05, coarse],
      [0.95, fine],
      [1.2, fine],
      [1.3, coarse],
    ];
    for (const [share, expected] of steps) {
      await session.run((limit) => void (game.terrain.settings.pixelError = limit), share * pixels);
      await session.call("lookDown", [416, bounds.max[1], 416], distance);
      const { triangles, gaps } = await session.run(() => ({
        triangles: game.meshes("ground").map(({ geometry }) => geometry.index.count / 3),
        gaps: game
          .instances("models")
          .map(({ elements: it }) => it[13] - game.terrain.heightAt(it[12], it[14])),
      }));
      assert(
        triangles.includes(expected.triangles),
        `${share}: ${triangles} lacks ${expected.triangles}`,
      );
      assert(gaps.length > 5);
      for (const gap of gaps) assertNear(gap, 0, 0.01);
    }
  },

  async "turning loads nothing, and draws only the instances that are in sight"(session) {
    await session.open("yard");
    await session.call("look", [416, 14, 300], KNOLL);
    const seen = () =>
      session.run(
        () => game.instances("models").filter(({ elements }) => elements[14] > 380).length,
      );
    assert((await seen()) > 5);
    const before = session.server.files;
    await session.call("look", [416, 14, 300], [416, 14, 0]);
    assert.equal(await seen(), 0);
    assert.deepEqual(session.server.files, before);
    const forBoth = await session
      .run((knoll) => {
        const mirror = game.camera.clone();
        mirror.lookAt(...knoll);
        game.terrain.update([game.camera, mirror], game.renderer);
      }, KNOLL)
      .then(seen);
    assert(forBoth > 5, "a second camera's instances are missing");
  },

  async "instances that stay in their batches from view to view are those of a fresh sorting"(
    session,
  ) {
    const views = [
      [[416, 60, 900], KNOLL],
      [[416, 18, 380], KNOLL],
      [
        [200, 90, 416],
        [416, 16, 500],
      ],
      [
        [416, 400, 416],
        [416, 0, 415],
      ],
    ];
    const drawn = async (view) => {
      await session.call("look", ...view);
      return session.run(() =>
        game
          .instances("models")
          .map(({ elements }) => String(elements))
          .sort(),
      );
    };
    await session.open("yard", { pixelError: 0.05 });
    const flown = [];
    for (const view of views) flown.push(await drawn(view));
    for (const [at, view] of views.entries()) {
      // The instances are sorted anew when a setting changes.
      await session.run(() => void (game.terrain.settings.colliderDistance += 1));
      assert.deepEqual(await drawn(view), flown[at]);
      assert(flown[at].length > 5);
    }
  },

  async "it keeps within the memory budget, and says when that cannot hold the terrain"(session) {
    await session.open("yard", { pixelError: 0.001, coverDistance: 0 });
    const ample = await session.call("look", [400, 14, 400], KNOLL);
    const pieces = () => session.run(() => game.meshes("ground").length);
    const all = await pieces();
    const budget = ample.bytes;
    await session.run((bytes) => void (game.terrain.settings.memoryBudget = bytes), budget * 1.12);
    const tight = await session.call("settle");
    assert(
      tight.bytes < ample.bytes && (await pieces()) < all,
      `${tight.bytes} bytes of ${ample.bytes}`,
    );
    assert.deepEqual(tight.errors, []);
    assertNear(await session.call("groundArea"), AREA, 1);

    await session.run(() => void (game.terrain.settings.memoryBudget = 1000));
    await session.call("settle");
    assert.match((await session.run(() => game.logged)).join("\n"), /^[^\n]*memoryBudget[^\n]*$/);
  },

  async "nothing beyond the view distance is shown"(session) {
    await session.open("yard", { viewDistance: 100, pixelError: 0.01 });
    await session.call("look", [30, 12, 30], KNOLL);
    const heights = await session.run(() =>
      [60, 400].map((at) => game.terrain.heightAt(at, at) ?? null),
    );
    assert.deepEqual(heights, [10, null]);
    // On the way some nodes are in range while none of their children is.
    for (let at = 30; at < 420; at += 35) {
      await session.call("look", [at, 100, at], [512, 10, 512]);
      assert.notEqual(await session.run((at) => game.terrain.heightAt(at, at), at), undefined);
    }
  },

  async "under `orogen watch` only what has changed is loaded, and nothing goes missing"(session) {
    const { folder, server, orogen } = session;
    await session.open("yard", { liveReload: true, pixelError: 0.05 });
    await session.call("lookDown", KNOLL, 60);
    const hashes = () =>
      new Map(session.manifest("yard").files.map(({ name, hash }) => [name, hash]));
    await folder.whileWatching(orogen, async () => {
      for (const height of [9, 6]) {
        const before = hashes();
        server.requests = [];
        folder.write("pipeline/yard.ron", yard(height));
        const areas = await session.run(async (top) => {
          const areas = new Set();
          for (
            let status;
            !status?.settled || Math.abs(game.terrain.heightAt(416, 416) - top) > 0.1;
          ) {
            status = await game.tick();
            areas.add(Math.round(game.groundArea()));
          }
          return [...areas];
        }, 10 + height);
        assert.deepEqual(areas, [AREA]);
        const after = hashes();
        assert.deepEqual(
          server.files.filter(
            (file) =>
              after.get(file) === before.get(file) &&
              after.has(file) &&
              !file.endsWith("_stream.json"),
          ),
          [],
        );
      }
    });
    assert.deepEqual(await session.run(() => game.logged), []);
  },

  async "disposing of it frees what the renderer holds"(session) {
    await session.open("yard");
    const count = () => session.run(() => (game.pixels(), game.renderer.info.memory));
    const before = await count();
    await session.call("look", [224, 12, 340], KNOLL);
    assert((await count()).textures > before.textures + 3);
    await session.call("close");
    const after = await count();
    assert.equal(after.geometries, before.geometries);
    // three.js keeps a table for its own lighting.
    assert(after.textures <= before.textures + 1, `${after.textures} textures are left`);
  },
};

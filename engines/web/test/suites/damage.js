// A bad file logs one error, the rest stays, and it shows once it is mended.

import assert from "node:assert/strict";

import { isPlainPng, readRgbaPng } from "../../../../crates/orogen-editor/page/view/read/png.js";
import { CraftedTerrain, levelTile } from "../support/crafted.js";
import { Mutator } from "../support/mutations.js";
import { assertNear } from "../support/session.js";

const POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
const DAMAGES = [
  [/answers 404/, () => null],
  [/damaged/, (bytes) => bytes.subarray(0, bytes.length >> 1)],
  [/damaged/, (bytes) => Buffer.from(bytes).fill(0, bytes.length >> 1)],
  [/git lfs pull/, () => Buffer.from(POINTER)],
];
/** A pattern for each kind of file that the yard's view needs. */
const KINDS = [
  /x6_z6\.glb/,
  /x6_z6_splat/,
  /x6_z6_shade/,
  /x6_z6_scatter/,
  /x6_z1_water/,
  /x3_z3_roads\.glb/,
  /x3_z5_cover/,
  /surface_grass_normal/,
  /conifer_0\.glb/,
  /boulder_image/,
];
const MUTATIONS = 100;
const VIEW = [
  [224, 14, 350],
  [416, 16, 416],
];

const census = () =>
  ["ground", "water", "roads", "models", "cover"].map((name) =>
    game.meshes(name).reduce((sum, { geometry, count }) => sum + geometry.index.count * count, 0),
  );

async function untilMended(session) {
  session.server.replacements.clear();
  await session.run(async () => {
    while ((await game.tick()).errors.length > 0);
  });
  await session.call("settle");
}

export const DAMAGE = {
  async "each bad file logs one error, and all is as it was once they are mended"(session) {
    const settings = { pixelError: 0.01 };
    await session.open("yard", settings);
    await session.call("look", ...VIEW);
    const sound = await session.run(census);
    const files = KINDS.map(
      (kind) => session.server.files.find((file) => kind.test(file)) ?? assert.fail(`${kind}`),
    );
    for (const [at, file] of files.entries()) {
      session.server.replacements.set(
        file,
        DAMAGES[at % DAMAGES.length][1](session.read("yard", file)),
      );
    }
    await session.open("yard", settings);
    await session.run(() => void game.terrain.needsColliders.add(game.camera));
    const { errors } = await session.call("look", ...VIEW);
    assertNear(await session.call("groundArea"), 512 * 512, 1);
    await session.call("pixels");
    // Each is tried again, which must not log it again.
    while (!files.every((file) => session.server.files.filter((it) => it === file).length > 1))
      await session.call("tick");
    await untilMended(session);

    assert.deepEqual((await session.run(() => game.logged)).sort(), errors.toSorted());
    assert.equal(errors.length, files.length);
    for (const [at, file] of files.entries()) {
      assert.match(
        errors.find((error) => error.includes(`${file}:`)),
        DAMAGES[at % DAMAGES.length][0],
      );
    }
    assert.deepEqual(await session.run(census), sound);
  },

  async "a far tile's children stand for it, and it stands for a page"(session) {
    const { root } = JSON.parse(session.read("yard", "yard_stream.json"));
    const pageOf = ({ page, children = [] }) => page ?? children.map(pageOf).find(Boolean);
    for (const [file, metres] of [
      [root.lods[0].file, 20_000],
      [pageOf(root), 20],
    ]) {
      session.server.replacements.set(file, null);
      await session.open("yard");
      const { errors } = await session.call("lookDown", [20, 10, 20], metres);
      assert.match(errors.join("\n"), new RegExp(`^[^\\n]*${file}[^\\n]*$`));
      assertNear(await session.call("groundArea"), 512 * 512, 1);
      await untilMended(session);
    }
  },

  async "indices out of range and names that are paths are refused"(session) {
    const terrain = new CraftedTerrain(session.folder, "faulty");
    const tiles = [
      levelTile(terrain, "sound", [0, 0], [8, 8]),
      levelTile(terrain, "wild", [8, 0], [8, 8], [0, 1, 4]),
      { ...levelTile(terrain, "astray", [16, 0], [8, 8]), ground: "../faulty/sound.gltf" },
    ];
    terrain.finish(tiles);
    await session.open("faulty");
    const { errors } = await session.call("lookDown", [12, 0, 4], 30);
    assert.match(
      errors.toSorted().join("\n"),
      /^.*only files beside it.*\n.*wild.gltf: its indices are out of range.$/,
    );
    assert.equal(await session.call("groundArea"), 64);
  },

  async "a manifest that cannot be read says what to do"(session) {
    const cases = [
      [null, /yard_stream\.json.*404.*orogen build/],
      [Buffer.from("<!doctype html>"), /no stream manifest.*orogen build/],
      [Buffer.from(`{"format": 2}`), /newer Orogen/],
    ];
    for (const [contents, message] of cases) {
      session.server.replacements.set("yard_stream.json", contents);
      await assert.rejects(session.open("yard"), message);
    }
    await assert.rejects(
      session.open("yard", { pixelErorr: 1 }),
      /no setting `pixelErorr`.*pixelError/,
    );
  },

  async "a manifest that is damaged at random is refused by name, or runs"(session) {
    const sound = session.read("yard", "yard_stream.json");
    const mutator = new Mutator(1);
    for (let count = 0; count < MUTATIONS; count++) {
      const { what, contents } = count % 5 ? mutator.ofJson(sound) : mutator.ofBytes(sound);
      session.server.replacements.set("yard_stream.json", contents);
      try {
        await session.open("yard");
        await session.call("aim", ...VIEW);
        await session.call("tick");
      } catch (error) {
        const refusal = /yard_stream\.json: .*(orogen build|newer Orogen)/;
        assert.match(error.message, refusal, `${what}: ${error.message}`);
      }
    }
  },

  async "an image that has no hash and is damaged at random is refused, or keeps its size"(
    session,
  ) {
    const sound = session.read("yard", "yard_x6_z6_splat0.png");
    const mutator = new Mutator(1);
    for (let count = 0; count < 3 * MUTATIONS; count++) {
      const { what, contents } = mutator.ofBytes(sound);
      const { buffer } = Uint8Array.from(contents);
      try {
        // The browser decodes all others.
        if (!isPlainPng(buffer)) continue;
        const { width, height } = await readRgbaPng(buffer);
        assert.deepEqual([width, height], [33, 33]);
      } catch (error) {
        assert.match(error.message, /^it is damaged/, `${what}: ${error.message}`);
      }
    }
  },

  async "the terrain stays while its manifest is gone"(session) {
    await session.open("yard", { liveReload: true });
    await session.call("look", ...VIEW);
    session.server.replacements.set("yard_stream.json", null);
    session.server.requests = [];
    while (session.server.requests.length < 3) await session.call("tick");
    assertNear(await session.call("groundArea"), 512 * 512, 1);
    await untilMended(session);
    assert.equal(await session.run(() => game.logged.length), 1);
  },
};

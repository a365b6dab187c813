// Every kind of terrain and of output is shown.

import assert from "node:assert/strict";

import { CLAY, KINDS } from "../support/recipes.js";
import { assertNear } from "../support/session.js";

const MIDDLE = [30, 7.5, 30];
/** What ground without materials has. */
const EARTH = [153, 147, 129];

export const KINDS_OF_TERRAIN = {
  async "each kind of output has its ground, in its colour"(session) {
    for (const [at, name] of Object.keys(KINDS).entries()) {
      await session.open(name);
      const { errors } = await session.call("lookDown", MIDDLE, 10);
      assert.deepEqual([...errors, ...(await session.run(() => game.logged))], [], name);
      assertNear(await session.run(() => game.terrain.heightAt(30, 30)), MIDDLE[1], 0.01);
      assertNear((await session.call("colorsAt", [MIDDLE])).flat(), at < 3 ? EARTH : CLAY, 20);
    }
  },

  async "a profile is seen from the side"(session) {
    await session.open("profile");
    await session.call("look", [20, 19, 30], [20, 19, 0]);
    const [under, over] = await session.call("colorsAt", [
      [20, 19, 0],
      [20, 23, 0],
    ]);
    assertNear(under, EARTH, 20);
    assert.deepEqual(over, [255, 0, 255]);
  },

  async "the stream manifest's own path will do"(session) {
    await session.call("close");
    await session.call(
      "open",
      session.server.freshUrl("game/assets/terrain/bare/bare_stream.json"),
      {},
    );
    assert((await session.call("lookDown", MIDDLE, 10)).whole);
  },
};

// Tests the package as a game gets it: `node test/main.js OROGEN PROOF [BROWSER…]`.
//
// PROOF is the project that `cargo xtask engines` builds. Chromium runs every test, and the other
// browsers those of what differs between browsers. `node --test-name-pattern=WORDS` runs only some.

import path from "node:path";
import { test } from "node:test";

import { BROWSERS } from "./suites/browsers.js";
import { DAMAGE } from "./suites/damage.js";
import { KINDS_OF_TERRAIN } from "./suites/kinds.js";
import { LOOK } from "./suites/look.js";
import { NAVMESH } from "./suites/navmesh.js";
import { PACKAGING } from "./suites/packaging.js";
import { PHYSICS } from "./suites/physics.js";
import { QUERIES } from "./suites/queries.js";
import { REFERENCES } from "./suites/references.js";
import { ROCK } from "./suites/rock.js";
import { STREAMING } from "./suites/streaming.js";
import { TOUR } from "./suites/tour.js";
import { FAR_AWAY, KINDS, PROFILE, yard } from "./support/recipes.js";
import { withGame, withSession } from "./support/session.js";

const SUITES = {
  chromium: [
    BROWSERS,
    REFERENCES,
    STREAMING,
    QUERIES,
    LOOK,
    DAMAGE,
    KINDS_OF_TERRAIN,
    PHYSICS,
    ROCK,
    NAVMESH,
    TOUR,
    PACKAGING,
  ],
  firefox: [BROWSERS],
  webkit: [BROWSERS],
};

const [orogen, proof] = process.argv.slice(2, 4).map((it) => path.resolve(it));
const browsers = process.argv.length > 4 ? process.argv.slice(4) : Object.keys(SUITES);

await withGame({ proof }, async (game) => {
  game.folder.build(orogen, { yard: yard(), far: FAR_AWAY, profile: PROFILE, ...KINDS });
  for (const browser of browsers) {
    await withSession(browser, { ...game, orogen, proof }, async (session) => {
      for (const [name, steps] of SUITES[browser].flatMap(Object.entries)) {
        game.server.replacements.clear();
        await test(`${browser}: ${name}`, (context) => steps(session, context));
      }
    });
  }
});

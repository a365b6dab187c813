// Tests the live view's placing of cover: `node cover.js OROGEN`. It must give the instances of
// `fixtures/cover.json`, to which a test in Rust holds the reference. On a built terrain it must give
// the same in any tiling, and keep off the exported roads, water and holes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { coverInstances, firstTexel, growth } from "../crates/orogen-editor/page/view/cover.js";
import { readRgbaPng } from "../crates/orogen-editor/page/view/read/png.js";
import { readTerrain } from "./geometry/terrain.js";

/** @import { CoverInstance } from "../crates/orogen-editor/page/view/cover.js" */

const EVERYWHERE = [
  [-Infinity, -Infinity],
  [Infinity, Infinity],
];

/** @type {(tile: number) => string} Its samples are 4 m apart, and its path is narrower. */
const recipe = (tile) => `Grid(
    size: (256, 256),
    control: Heights([[30, 22, 34], [12, 9, 14], [-6, -9, -4]]),
    levels: 5,
    water: (sea_level: 0, lakes: [(area: Circle(center: (60, 50), radius: 20), depth: 3)]),
    layers: [
        Road(points: [(10, 130), (120, 110), (246, 140)], width: 6, mesh: true),
        Road(points: [(120, 110), (150, 60), (200, 20)], width: 2, mesh: true),
    ],
    holes: [Circle(center: (200, 80), radius: 9)],
    cover: [(name: "grass", model: Tuft, density: 20000)],
    output: (tile: ${tile}),
)`;

/** @type {(file: string) => any} */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

function checkFixture() {
  const cases = readJson(path.join(import.meta.dirname, "../fixtures/cover.json"));
  assert(cases.length > 0);
  for (const { rule, map, min, max, distance, instances } of cases) {
    const found = coverInstances(rule, map, min, max);
    const grown = found.map((it) => ({ ...it, growth: growth(rule, it.rank, distance) }));
    assert.deepEqual(grown, instances, rule.name);
  }
}

/**
 * All cover of a built terrain, from west to east.
 * @param {string} folder
 */
async function readCover(folder) {
  const { cover, data, tiles } = readJson(path.join(folder, `${path.basename(folder)}.json`));
  /** @type {CoverInstance[][]} */
  const instances = [];
  for (const { kind, file, tile } of data) {
    if (kind !== "cover") continue;
    const { bounds } = tiles.find((/** @type {any} */ it) => it.x === tile[0] && it.z === tile[1]);
    const image = await readRgbaPng(new Uint8Array(readFileSync(path.join(folder, file))).buffer);
    const map = { ...image, first: firstTexel(cover[0], bounds) };
    instances.push(coverInstances(cover[0], map, EVERYWHERE[0], EVERYWHERE[1]));
  }
  return instances.flat().sort((a, b) => a.x - b.x || a.z - b.z);
}

/** @param {string} orogen */
async function checkBuilt(orogen) {
  const project = mkdtempSync(path.join(tmpdir(), "orogen-cover-"));
  mkdirSync(path.join(project, "pipeline"));
  writeFileSync(path.join(project, "pipeline/small.ron"), recipe(12));
  writeFileSync(path.join(project, "pipeline/large.ron"), recipe(64));
  execFileSync(orogen, ["build"], { cwd: project, stdio: "pipe" });

  const folder = path.join(project, "assets/terrain/small");
  const instances = await readCover(folder);
  assert(instances.length > 60000, `only ${instances.length} instances`);
  assert.deepEqual(instances, await readCover(path.join(project, "assets/terrain/large")));

  const { levels, water } = await readTerrain(folder);
  for (const { x, z } of instances) {
    const at = [x, 0, z];
    const ground = levels[0].ground.top(at);
    assert(ground !== undefined, `cover in a hole at ${x}, ${z}`);
    assert(levels[0].roads.top(at) === undefined, `cover on a road at ${x}, ${z}`);
    assert(ground >= (water.top(at) ?? ground), `cover in water at ${x}, ${z}`);
  }
  rmSync(project, { recursive: true });
  console.log(`${instances.length} instances of cover keep off roads, water and holes.`);
}

checkFixture();
await checkBuilt(path.resolve(process.argv[2]));

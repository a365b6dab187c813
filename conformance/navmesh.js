// Compares the paths on Orogen's navmeshes with those on Recast's, from the same colliders:
// `node navmesh.js OROGEN [--time]`. With `--time` it also prints how long each takes on one thread.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { init } from "recast-navigation";

import { Dice } from "./geometry/dice.js";
import { readLevel } from "./navigation/level.js";
import { PathFinder } from "./navigation/path_finder.js";
import { recastFaces, recastTime } from "./navigation/recast.js";

const PAIRS = 1000;
const LEAST_AGREEMENT = 0.98;
/** The share by which lengths may differ, for all but `OUTLIERS` of the pairs. */
const LENGTH_TOLERANCE = 0.05;
const OUTLIERS = 0.02;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { time: { type: "boolean" } },
});
const orogen = path.resolve(positionals[0]);
const recipes = path.join(import.meta.dirname, "../fixtures/navigation");
const project = mkdtempSync(path.join(tmpdir(), "orogen-navmesh-"));
mkdirSync(path.join(project, "pipeline"));

/**
 * @param {string} name
 * @param {string} recipe
 * @returns {number} The milliseconds of a first build.
 */
function build(name, recipe) {
  for (const folder of ["assets", ".orogen-cache"])
    rmSync(path.join(project, folder), { recursive: true, force: true });
  writeFileSync(path.join(project, "pipeline", `${name}.ron`), recipe);
  const start = performance.now();
  execFileSync(orogen, ["build", name, "--jobs", "1"], { cwd: project });
  return performance.now() - start;
}

/**
 * Each pair has an end on each navmesh, so what only one of them covers counts against both.
 * @param {PathFinder[]} finders
 */
function compare(finders) {
  const dice = new Dice(1);
  let agreeing = 0;
  const ratios = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    const [from, to] = finders.map((finder) => finder.randomPoint(dice));
    const [own, theirs] = finders.map((finder) => finder.length(from, to));
    if ((own === undefined) === (theirs === undefined)) agreeing++;
    if (own && theirs) ratios.push(Math.abs(own / theirs - 1));
  }
  ratios.sort((a, b) => a - b);
  const error = ratios[Math.floor((1 - OUTLIERS) * ratios.length)];
  return { agreement: agreeing / PAIRS, joined: ratios.length, error, worst: ratios.at(-1) ?? 0 };
}

/** @type {(share: number) => string} */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

await init();
for (const file of readdirSync(recipes)) {
  const { name } = path.parse(file);
  const recipe = readFileSync(path.join(recipes, file), "utf8");
  const milliseconds = build(name, recipe);
  const level = await readLevel(path.join(project, "assets/terrain", name));
  const faces = [level.navmesh, recastFaces(level)];
  const { agreement, joined, error, worst } = compare(faces.map((it) => new PathFinder(it)));
  console.log(
    `${name}: ${percent(agreement)} of ${PAIRS} pairs agree. Of ${joined} lengths, ` +
      `${percent(1 - OUTLIERS)} are within ${percent(error)}, and all within ${percent(worst)}. ` +
      `${faces[0].length} triangles, and Recast has ${faces[1].length}.`,
  );
  assert(agreement >= LEAST_AGREEMENT && error <= LENGTH_TOLERANCE, name);
  if (values.time) {
    /** @type {(text: string) => number} */
    const quickest = (text) => Math.min(milliseconds, build(name, text), build(name, text));
    const own = quickest(recipe) - quickest(recipe.replace("navmesh: (),", ""));
    console.log(`  ${own.toFixed(0)} ms, and Recast takes ${recastTime(level).toFixed(0)} ms.`);
  }
}
rmSync(project, { recursive: true });

// Builds recipes whose parts must fit, and checks their geometry: those in `fixtures/fitting`
// and some random ones. `node fitting.js OROGEN SEEDS [--first SEED] [--keep FOLDER]`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { describe, findFaults } from "./geometry/faults.js";
import { randomRecipe } from "./geometry/recipes.js";
import { readTerrain } from "./geometry/terrain.js";

/** The fixtures whose right result is an error or a failed check. */
const REFUSED = ["budget", "buried_bridge", "windows_1252"];
/** A random recipe may ask for what cannot be, but no more than this share of them. */
const MOST_REFUSED = 0.5;

/**
 * The kinds of fault that a recipe can ask for, each with the warning that must then give its cause.
 * @type {Record<string, RegExp>}
 */
const WARNED = {
  pierced_road: /this road is buried/,
  floating_road: /this road is buried|below this road/,
  buried_lake: /this lake's shore/,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    first: { type: "string", default: "1" },
    keep: { type: "string" },
  },
});
const orogen = path.resolve(positionals[0]);
const count = Number(positionals[1]);
const project = values.keep ?? mkdtempSync(path.join(tmpdir(), "orogen-fitting-"));
const pipeline = path.join(project, "pipeline");

/**
 * @param {string} name
 * @returns {{ error?: string, warnings: string[] }} It has an error if the recipe is refused.
 */
function build(name) {
  const { status, stdout, stderr } = spawnSync(
    orogen,
    ["build", name, "--message-format", "json"],
    { cwd: project, encoding: "utf8" },
  );
  assert((status === 0 || status === 1) && stderr === "", `${name}: exit ${status}: ${stderr}`);
  const lines = stdout.trim().split("\n");
  const events = lines.map((line) => JSON.parse(line));
  /** @type {(wanted: string) => string[]} */
  const messages = (wanted) =>
    events
      .filter(({ severity, location }) => severity === wanted && location)
      .map(({ message }) => message);
  const [error] = messages("error");
  assert(status === 0 || error, `${name}: no located error in ${stdout}`);
  return { error, warnings: messages("warning") };
}

/**
 * Prints the faults of a built terrain that its `warnings` do not name, after its recipe.
 * @param {string} name
 * @param {string[]} warnings
 * @returns {Promise<number>} How many it has.
 */
async function check(name, warnings) {
  const recipe = readFileSync(path.join(pipeline, `${name}.ron`), "utf8");
  const terrain = await readTerrain(path.join(project, "assets/terrain", name));
  const found = findFaults(terrain, recipe.includes("holes:") ? ["open_rock"] : []);
  const faults = found.filter(
    ({ rule }) => !warnings.some((text) => WARNED[rule.kind]?.test(text)),
  );
  if (faults.length > 0) console.error(recipe);
  for (const fault of faults) console.error(`${name}: ${describe(fault)}`);
  return faults.length;
}

const originals = path.join(import.meta.dirname, "../fixtures/fitting");
cpSync(originals, pipeline, { recursive: true });
const fixtures = readdirSync(originals).map((file) => path.parse(file).name);
const randoms = Array.from({ length: count }, (_, index) => {
  const seed = Number(values.first) + index;
  writeFileSync(path.join(pipeline, `seed_${seed}.ron`), randomRecipe(seed));
  return `seed_${seed}`;
});

let faults = 0;
/** @type {string[]} */
const refused = [];
for (const name of [...fixtures, ...randoms]) {
  const { error, warnings } = build(name);
  if (error) {
    console.log(`${name} is refused: ${error}`);
    refused.push(name);
  } else {
    faults += await check(name, warnings);
  }
}
if (!values.keep) rmSync(project, { recursive: true });

console.log(`${faults} faults in ${fixtures.length} fixtures and ${count} random recipes.`);
assert.deepEqual(refused.filter((name) => fixtures.includes(name)).sort(), REFUSED);
assert(refused.length - REFUSED.length <= Math.ceil(MOST_REFUSED * count), "too many are refused");
process.exitCode = faults > 0 ? 1 : 0;

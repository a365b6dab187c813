// Breeds random recipes from the fixtures, valid and not: `node random.js OROGEN COUNT [SEED]`.
// Each must be refused with an error, or build into valid files without a NaN.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { validate } from "./model.js";

const NUMBERS =
  "0 1 2 3 7 16 89 255 -1 -0.0 0.001 0.01 0.5 0.99 1.5 4096 99999 1e-30 1e7 -1e7 1e38 NaN inf".split(
    " ",
  );
/** Fields to breed with, beside those of the fixtures. */
const MORE_FIELDS = [
  "landscape: Mountains(landform: 300, steepness: 30, sea_level: 5)",
  "landscape: Badlands(hardness: Circle(center: (60, 60), radius: 30, blend: 9, warp: 12))",
  "landscape: Mix([Hills(), Alpine(mask: Height(above: 20, blend: 9)), Mesas(mask: Facing(bearing: 90, within: 60, radius: 9))])",
  "shape: [Ridge(points: [(10, 20), (60, 40), (90, 90)], heights: [40, 70, 50], width: 80)]",
  "shape: [Valley(points: [(90, 10), (50, 50), (40, 99)], heights: [20, 9, 2], width: 40, floor: 8)]",
  "holes: [Circle(center: (40, 40), radius: 25), All([Noise(wavelength: 20, cover: 0.2), Slope(above: 10)])]",
  "output: (lods: [], tile: 64, tile_heightmaps: [Unity, Terrain3D], weight_maps: [Unity, Terrain3D])",
  "water: (sea_level: 5, rivers: (catchment: 900, width: 9, depth: 2))",
  "water: (lakes: [(area: Circle(center: (60, 60), radius: 20), depth: 3, level: 12), (area: Rectangle(center: (20, 99), size: (20, 9)))])",
  'extends: ["parts/ripples.ron"]',
  "region: (from: (13, 7), size: (50, 40))",
  "layers: [Dunes(wavelength: 30, height: 3, wind: 60)]",
  "layers: [Crater(center: (50, 40), radius: 20, depth: 8, rim: 3, floor: 10)]",
  "layers: [Strata(thickness: 6, hardness: 0.8, dip: 5, turn: 30)]",
  "layers: [Road(points: [(20, 20), (80, 30), (50, 80)], closed: true, width: 6, ease: 20, camber: 6, banks: 33, pins: [(at: (20, 20), height: 9)])]",
  "layers: [Road(points: [(5, 50), (95, 50)], width: 6, max_slope: 3, bridge_above: 2, tunnel_below: 4)]",
  'layers: [Raise(height: 9, mask: Image(path: "paint.jpg", channel: Blue))]',
  'masks: {"a": Slope(above: 20, blend: 9), "b": Not(Named("a"))}, holes: [All([Named("a"), Named("b")])]',
  'layers: [Keep(path: "village.keep", area: Circle(center: (40, 80), radius: 12), blend: 8)]',
  "layers: [Talus(reach: 12, angle: 25)]",
  "layers: [Road(points: [(15, 20), (85, 80)], width: 4, max_slope: 30, route: true, mesh: true), Road(points: [(20, 80), (80, 20)], width: 5, bridge_above: 2, tunnel_below: 4, mesh: true)]",
];
/** A valid recipe that would write more is only inspected. */
const MOST_BYTES = 4e6;
const MOST_TILES = 64;
/** Only a hang takes so many milliseconds. */
const PATIENCE = 120_000;

const [orogen, count, seed = "1"] = process.argv.slice(2);
let state = Number(seed);
/** @type {(limit: number) => number} */
const below = (limit) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
/** @type {<T>(items: T[]) => T} */
const pick = (items) => items[below(items.length)];

const project = mkdtempSync(path.join(tmpdir(), "orogen-random-"));
const [pipeline, out] = ["pipeline", "assets/terrain/t"].map((folder) =>
  path.join(project, folder),
);
cpSync(path.join(import.meta.dirname, "../fixtures/recipes"), pipeline, { recursive: true });
const parents = readdirSync(pipeline)
  .filter((name) => name.endsWith(".ron"))
  .sort()
  .map((name) =>
    readFileSync(path.join(pipeline, name), "utf8").replace(/, color: Textures\(.*?\)/, ""),
  );
const fields = parents.flatMap(
  (text) =>
    text.match(
      /^ {4}(displace|materials|output|scatter|scheme|shape): .*,$|^ {4}layers: \[$[^]*?^ {4}\],$/gm,
    ) ?? [],
);
fields.push(...MORE_FIELDS.map((field) => `    ${field},`));

/** @type {(text: string) => string} */
function mutate(text) {
  const choice = below(10);
  if (choice === 0) return text.slice(0, below(text.length)) + text.slice(below(text.length));
  if (choice < 4 && text.endsWith(",\n)\n")) {
    const field = pick(fields);
    return text.includes(field.split(":")[0]) ? text : text.replace(/\)\n$/, () => `${field}\n)\n`);
  }
  const number = pick([...text.matchAll(/(?<![\w.])-?\d[\d.]*/g)]);
  return number
    ? text.slice(0, number.index) + pick(NUMBERS) + text.slice(number.index + number[0].length)
    : text;
}

/** @type {(...words: string[]) => any[]} */
function run(...words) {
  const { status, stdout, stderr } = spawnSync(
    orogen,
    [...words, "t", "--message-format", "json"],
    { cwd: project, encoding: "utf8", timeout: PATIENCE, maxBuffer: 1e8 },
  );
  assert((status === 0 || status === 1) && stderr === "", `exit ${status}: ${stderr}`);
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert(
    status === 0 || events.some(({ severity, location }) => severity === "error" && location),
    "no located error",
  );
  return events;
}

/** @returns {Promise<"refused" | "large" | "built">} */
async function attempt() {
  const [forecast] = run("inspect");
  if (forecast.bytes > MOST_BYTES || forecast.tiles > MOST_TILES) return "large";
  const built = run("build").find(({ event }) => event === "built" || event === "fresh");
  if (!built) return "refused";
  for (const name of [...(built.written ?? []), "t.json"]) {
    const bytes = readFileSync(path.join(out, name));
    if (/\.(glb|gltf)$/.test(name)) await validate(path.join(out, name));
    if (name.endsWith(".r32"))
      assert(new Float32Array(new Uint8Array(bytes).buffer).every(Number.isFinite), name);
    // JSON has null in place of NaN.
    if (name.endsWith(".json"))
      assert(
        !/null/.test(
          bytes.toString().replace(/"(name|texture|tightest_bend)":null|"uv":\[[^\]]*\]/g, ""),
        ),
        name,
      );
  }
  return "built";
}

const tally = { refused: 0, large: 0, built: 0 };
for (let number = 0; number < Number(count); number++) {
  const recipe = Array(1 + below(4))
    .fill("")
    .reduce(mutate, pick(parents));
  writeFileSync(path.join(pipeline, "t.ron"), recipe);
  try {
    tally[await attempt()]++;
  } catch (error) {
    console.error(`${recipe}\n${String(error).slice(0, 600)}\n`);
    process.exitCode = 1;
  }
}
rmSync(project, { recursive: true });
assert(Math.min(tally.built, tally.refused) > Number(count) / 10);
console.log(
  `Random recipes: ${tally.built} built valid files, ${tally.refused} were refused, ${tally.large} were too large to try.`,
);

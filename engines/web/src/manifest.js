// The stream manifest and its pages, as docs/spec/runtime.md specifies them.

import { finestFirst } from "#view/lod.js";
import { COUNT, LARGEST, NUMBER, POSITIVE, TEXT, check, within } from "./schema.js";

/** @import { CoverRule } from "#view/cover.js" */
/** @import { MaterialEntry } from "#view/shaders/ground.js" */
/** @import { SurfaceEntry } from "#view/shaders/surface.js" */
/** @import { Bounds } from "#view/vector.js" */
/**
 * @typedef {Record<string, { bytes: number, hash: string }>} Listing The field `files`.
 * @typedef {{ name: string, bytes?: number, hash?: string, isGames?: boolean }} FileEntry
 *   `isGames` marks an image of the game's own, which a recipe names by a path and no manifest lists.
 * @typedef {{ file: string, triangles: number, error: number, normal_map?: string }} LodEntry
 * @typedef {{ bounds: Bounds, lods: LodEntry[], collider?: { file: string } }} VariationEntry
 * @typedef {{ name: string, kind: string, model?: string, files?: string[] }} PlacementEntry
 * @typedef {{ radius: number, height: number, climb: number, max_slope: number, wade: number }} Agent
 */
/**
 * @typedef {object} NodeEntry
 * @property {number} level
 * @property {number} x
 * @property {number} z
 * @property {number[]} origin
 * @property {Bounds} bounds
 * @property {LodEntry[]} [lods]
 * @property {string} [collider]
 * @property {string} [roads_collider]
 * @property {string} [color]
 * @property {string} [shade]
 * @property {string[]} [splats]
 * @property {string[]} [cover]
 * @property {string} [water]
 * @property {string} [roads]
 * @property {string} [placements]
 * @property {string} [navmesh]
 * @property {NodeEntry[]} [children]
 * @property {string} [page]
 */
/**
 * @typedef {object} Node
 * @property {NodeEntry} entry
 * @property {Listing} files
 * @property {Bounds} bounds
 * @property {string} address It stays the same through a rebuild that keeps the tiling.
 * @property {(LodEntry & { index: number })[]} lods Finest first. `index` is that in the recipe.
 * @property {Node[]} [children] Unless they are on a page.
 */
/**
 * @typedef {object} Manifest
 * @property {Bounds} bounds
 * @property {number[]} [spacing]
 * @property {number} [sea_level]
 * @property {string} [horizon]
 * @property {Agent} [navmesh]
 * @property {MaterialEntry[]} materials
 * @property {SurfaceEntry[]} surfaces
 * @property {{ name: string, variations: VariationEntry[] }[]} models
 * @property {CoverRule[]} cover
 * @property {PlacementEntry[]} placements
 * @property {Node} root
 * @property {Listing} files
 */

const FORMAT = 1;
const EMPTY = { materials: [], surfaces: [], models: [], cover: [], placements: [] };
/** About what a triangle takes in a collider's file. */
const COLLIDER_BYTES_A_TRIANGLE = 12;

const TRIPLE = [NUMBER, 3];
const BOX = { min: TRIPLE, max: TRIPLE };
const LOD = { file: TEXT, triangles: COUNT, error: NUMBER, "normal_map?": TEXT };
const NODE = {
  level: within(0, 32),
  "x?": COUNT,
  "z?": COUNT,
  bounds: BOX,
  "lods?": [LOD],
  "collider?": TEXT,
  "roads_collider?": TEXT,
  "color?": TEXT,
  "shade?": TEXT,
  "splats?": [TEXT],
  "cover?": [TEXT],
  "water?": TEXT,
  "roads?": TEXT,
  "placements?": TEXT,
  "navmesh?": TEXT,
  "children?": [{}],
  "page?": TEXT,
};
const SURFACE = {
  name: TEXT,
  size: POSITIVE,
  resolution: [POSITIVE, 2],
  color: TEXT,
  normal: TEXT,
  height_roughness: TEXT,
  mean: TRIPLE,
};
const VARIATION = { bounds: BOX, lods: [LOD], "collider?": { file: TEXT } };
const COVER_RULE = {
  name: TEXT,
  model: TEXT,
  variations: within(1, 256),
  seed: COUNT,
  cell: within(0.04, LARGEST),
  texel: [POSITIVE, 2],
  scale: [NUMBER, 2],
  align: NUMBER,
  range: POSITIVE,
  ground_color: NUMBER,
};
const MANIFEST = {
  bounds: BOX,
  "spacing?": [POSITIVE, 2],
  "horizon?": TEXT,
  "navmesh?": { radius: NUMBER, height: NUMBER, climb: NUMBER },
  "materials?": [{ name: TEXT, color: TRIPLE }],
  "surfaces?": [SURFACE],
  "models?": [{ name: TEXT, variations: [VARIATION] }],
  "cover?": [COVER_RULE],
  "placements?": [{ name: TEXT, kind: TEXT, "model?": TEXT, "files?": [TEXT] }],
  root: {},
  files: {},
};

/** @type {(text: string) => Manifest} */
export function parseManifest(text) {
  const json = parseObject(text);
  if (json?.format > FORMAT) throw new Error("it is from a newer Orogen. Update orogen-three");
  if (!json?.root)
    throw new Error("it is no stream manifest. Check the path, and run `orogen build`");
  check(json, MANIFEST);
  check(Object.values(json.files), [{ bytes: COUNT, hash: TEXT }], "files");
  return { ...EMPTY, ...json, root: nodeOf(json.root, json.files) };
}

/** @type {(page: { children: NodeEntry[], files: Listing }) => Node[]} */
export const nodesOf = ({ children, files }) => children.map((entry) => nodeOf(entry, files));

/** @type {(files: Listing, name: string) => FileEntry} */
export const fileOf = (files, name) => ({ name, ...files[name] });

/** @type {(manifest: Manifest, name: string) => string | undefined} Of the placements so named. */
export const modelOf = ({ placements }, name) => placements.find((it) => it.name === name)?.model;

/** @type {(manifest: Manifest, model: string | undefined, number: number) => VariationEntry | undefined} */
export const variationOf = ({ models }, model, number) =>
  models.find(({ name }) => name === model)?.variations[number];

/** @type {(entry: NodeEntry, files: Listing) => Node} */
function nodeOf(entry, files) {
  check(entry, NODE);
  const { level, bounds, children } = entry;
  const { min, max } = bounds;
  return {
    entry,
    files,
    bounds,
    address: `${level} ${min[0]} ${min[2]} ${max[0]} ${max[2]}`,
    lods: finestFirst(groundsOf(entry, files).map((lod, index) => ({ ...lod, index }))),
    children: children && nodesOf({ children, files }),
  };
}

/** @type {(entry: NodeEntry, files: Listing) => LodEntry[]} Without `lods`, its collider is shown. */
function groundsOf({ lods = [], collider }, files) {
  if (lods.length > 0 || !collider) return lods;
  const triangles = (files[collider]?.bytes ?? 0) / COLLIDER_BYTES_A_TRIANGLE;
  return [{ file: collider, triangles, error: 0 }];
}

/** @type {(text: string) => any} A server may answer for a missing file with a page of HTML. */
function parseObject(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

// What the view reads of a manifest.

/** @import { CoverRule } from "./cover.js" */
/** @import { MaterialEntry } from "./shaders/ground.js" */
/** @import { SurfaceEntry } from "./shaders/surface.js" */
/** @import { Bounds } from "./vector.js" */
/**
 * @typedef {{ file: string, triangles: number, error: number }} MeshFile
 * @typedef {object} Tile
 * @property {number} x
 * @property {number} z
 * @property {Bounds} bounds
 * @property {MeshFile[]} lods
 * @property {MeshFile} [collider]
 * @property {MeshFile} [strip]
 */
/**
 * @typedef {object} Heightmap
 * @property {string} file
 * @property {number[]} [tile]
 * @property {number[]} resolution
 * @property {Bounds} bounds
 * @property {number[]} [range]
 */
/**
 * @typedef {{ kind: string, file: string, tile?: number[], names?: string[] }} DataFile
 * @typedef {{ kind: string, from: number, to: number }} Span
 * @typedef {object} Way
 * @property {string} kind
 * @property {string | null} name
 * @property {number} width
 * @property {number[][]} points
 * @property {Span[]} [spans]
 * @property {string} [surface]
 * @property {number[]} [tint]
 */
/**
 * @typedef {object} Manifest
 * @property {string} kind
 * @property {Bounds} bounds
 * @property {number[]} [resolution]
 * @property {number[]} [spacing]
 * @property {number} [tile_cells]
 * @property {number[][]} [control_points]
 * @property {Way[]} [ways]
 * @property {{ outline: number[][] }[]} [pads]
 * @property {{ name: string | null, level: number, outline: number[][] }[]} [lakes]
 * @property {MaterialEntry[]} [materials]
 * @property {SurfaceEntry[]} [surfaces]
 * @property {{ name: string, variations: { bounds: Bounds, lods: MeshFile[] }[] }[]} [models]
 * @property {{ name: string, model?: string }[]} [placements]
 * @property {CoverRule[]} [cover]
 * @property {{ index: number, message: string, at: number[] }[]} [failed_checks]
 * @property {Tile[]} tiles
 * @property {Heightmap[]} [heightmaps]
 * @property {DataFile[]} [data]
 * @property {{ name: string, hash: string, bytes: number }[]} files
 */

/** @type {WeakMap<Manifest, Map<string, DataFile[]>>} By kind, and by kind and tile. */
const indexes = new WeakMap();

/** @type {(manifest: Manifest, kind: string, tile?: number[]) => DataFile[]} Or of all tiles. */
export function dataOf(manifest, kind, tile) {
  const index = indexes.get(manifest) ?? indexData(manifest);
  indexes.set(manifest, index);
  return index.get(tile ? `${kind} ${tile}` : kind) ?? [];
}

/** @type {(manifest: Manifest) => Map<string, DataFile[]>} */
function indexData({ data = [] }) {
  const index = new Map();
  for (const entry of data) {
    for (const key of [entry.kind, `${entry.kind} ${entry.tile}`]) {
      if (!index.has(key)) index.set(key, []);
      index.get(key).push(entry);
    }
  }
  return index;
}

/** @type {(manifest: Manifest, tile?: number[]) => Bounds} With the whole terrain's heights. */
export function areaOf({ bounds, tile_cells, spacing }, tile) {
  if (!tile || !tile_cells || !spacing) return bounds;
  const min = [...bounds.min];
  const max = [...bounds.max];
  for (const [index, axis] of [0, 2].entries()) {
    const side = tile_cells * spacing[index];
    min[axis] += tile[index] * side;
    max[axis] = Math.min(max[axis], min[axis] + side);
  }
  return { min, max };
}

/** @type {(tile: Tile) => MeshFile[]} The meshes that can stand for a tile's ground. */
export const levelsOf = ({ lods, collider }) => (lods.length > 0 || !collider ? lods : [collider]);

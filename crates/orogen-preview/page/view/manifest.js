// What the view reads of a manifest.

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
 */
/**
 * @typedef {object} Manifest
 * @property {string} kind
 * @property {Bounds} bounds
 * @property {number[]} [resolution]
 * @property {number[]} [spacing]
 * @property {number} [tile_cells]
 * @property {number} [sea_level]
 * @property {number[][]} [control_points]
 * @property {Way[]} [ways]
 * @property {{ outline: number[][] }[]} [pads]
 * @property {{ name: string | null, level: number, outline: number[][] }[]} [lakes]
 * @property {{ name: string, color: number[] }[]} [materials]
 * @property {{ index: number, message: string, at: number[] }[]} [failed_checks]
 * @property {Tile[]} tiles
 * @property {Heightmap[]} [heightmaps]
 * @property {DataFile[]} [data]
 * @property {{ name: string, hash: string, bytes: number }[]} files
 */

/** @type {(manifest: Manifest, kind: string) => DataFile[]} */
export const dataOf = ({ data = [] }, kind) => data.filter((entry) => entry.kind === kind);

/** @type {(tile: Tile) => MeshFile[]} The meshes that can stand for a tile's ground. */
export const levelsOf = ({ lods, collider }) => (lods.length > 0 || !collider ? lods : [collider]);

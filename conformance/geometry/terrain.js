// A built grid, as its manifest and three.js give it.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { Vector3 } from "three";

import { meshesOf } from "../model.js";
import { readScatter } from "../placements.js";
import { Surface } from "./surface.js";

/** @import { Mesh } from "three" */
/** @import { Item } from "../placements.js" */
/** @import { Face, Point } from "./face.js" */

/**
 * @typedef {{ min: Point, max: Point }} Bounds
 * @typedef {{ file: string, error: number }} MeshFile
 * @typedef {{ x: number, z: number, bounds: Bounds, lods: MeshFile[], collider?: MeshFile }} TileEntry
 * @typedef {{ kind: "bridge" | "tunnel", from: number, to: number }} Span
 * @typedef {{ min: number[], max: number[] }} Footprint
 *
 * @typedef {object} PlacementEntry
 * @property {string} name
 * @property {"scatter" | "prop" | "row"} kind
 * @property {string} [model]
 * @property {boolean} [pad]
 * @property {boolean} [joined]
 *
 * @typedef {Item & PlacementEntry & { footprint: Footprint, tile: string }} Placement
 *
 * @typedef {object} Way
 * @property {"road" | "river"} kind
 * @property {number} width
 * @property {Point[]} points
 * @property {Span[]} [spans]
 * @property {{ steepest_grade: number }} [report]
 *
 * @typedef {object} Manifest
 * @property {string} kind
 * @property {Bounds} bounds
 * @property {number[]} resolution
 * @property {number[]} spacing
 * @property {TileEntry[]} tiles
 * @property {Way[]} [ways]
 * @property {{ level: number, outline: Point[] }[]} [lakes]
 * @property {{ file: string, tile?: number[], bounds: Bounds }[]} [heightmaps]
 * @property {{ kind: string, file: string, tile?: number[] }[]} [data]
 * @property {PlacementEntry[]} [placements]
 * @property {{ name: string, variations: { footprint: Footprint, collider?: MeshFile }[] }[]} [models]
 * @property {{ radius: number, height: number, climb: number, max_slope: number }} [navmesh]
 *
 * @typedef {Point & { normal?: Point, depth?: number }} Vertex
 * @typedef {{ entry: TileEntry, error: number, faces: Face[], rock: Face[] }} TileMesh
 *
 * @typedef {object} Level A level of detail, the collider or, failing both, the heightmap.
 * @property {string} name
 * @property {number} [lod] Its place in `lods`.
 * @property {TileMesh[]} tiles
 * @property {Surface} ground
 * @property {Surface} roads Those that go with it.
 *
 * @typedef {Awaited<ReturnType<typeof readTerrain>>} Terrain
 */

/** The cells along a square of a surface's index. */
const SQUARE = 2.5;
/** The metres by which water may reach into rock, beyond a cell. */
const ROCK_REACH = 3;

/**
 * The folders of the grids in an asset folder, which may be one itself.
 * @param {string} root
 */
export function gridFolders(root) {
  const entries = readdirSync(root, { recursive: true, encoding: "utf8" });
  const files = entries.map((entry) => path.resolve(root, entry)).sort();
  const manifests = files.filter((file) => file === manifestFile(path.dirname(file)));
  return manifests.filter((file) => readJson(file).kind === "grid").map(path.dirname);
}

/** @param {string} folder */
export async function readTerrain(folder) {
  /** @type {Manifest} */
  const manifest = readJson(manifestFile(folder));
  const cell = Math.max(...manifest.spacing);
  /** @type {(faces: Face[]) => Surface} */
  const surface = (faces) => new Surface(faces, SQUARE * cell);
  /** @type {(kind: string) => string[]} */
  const files = (kind) =>
    (manifest.data ?? []).filter((it) => it.kind === kind).map((it) => path.join(folder, it.file));
  /** @type {(kind: string, material?: RegExp) => Promise<Vertex[][]>} */
  const faces = async (kind, material) =>
    (await Promise.all(files(kind).map((file) => readFaces(file, material)))).flat();
  // A collider has one material, so its masonry is told by that of the mesh that is drawn.
  const masonry = new Set((await faces("roads", /^masonry/)).map(String));
  /** @type {(kind: string) => Promise<Surface>} */
  const overlay = async (kind) =>
    surface((await faces(kind)).filter((face) => !masonry.has(String(face))));

  const roads = await overlay("roads");
  const samples = readSamples(folder, manifest);
  /** @type {Level[]} */
  const levels = [];
  for (const { name, lod, tiles } of await readLevels(folder, manifest)) {
    const ground = surface(tiles.flatMap(({ faces }) => faces));
    const own = lod === undefined ? await overlay("roads_collider") : roads;
    levels.push({ name, lod, tiles, ground, roads: own });
  }
  if (levels.length === 0 && samples) {
    const ground = surface(gridFaces(samples, manifest.resolution[0]));
    levels.push({ name: "heightmap", tiles: [], ground, roads });
  }

  const placements = readPlacements(folder, manifest);
  const ways = manifest.ways ?? [];
  const hasWater = files("water").length > 0;
  const { min, max } = manifest.bounds;
  return {
    name: path.basename(folder),
    manifest,
    /** The metres along a cell's longer side. */
    cell,
    levels,
    samples,
    /** The ground of the first level that is still a height field. */
    heightField: surface(levels[0]?.tiles.flatMap(withoutRock) ?? []),
    hasRock: levels.some(({ tiles }) => tiles.some(({ rock }) => rock.length > 0)),
    isNearRock: nearness(levels[0]?.tiles.flatMap(({ rock }) => rock) ?? [], ROCK_REACH + cell),
    water: await overlay("water"),
    roads: ways.filter(({ kind }) => kind === "road"),
    streams: ways.filter(({ kind }) => hasWater && kind === "river"),
    placements,
    /** Those of props and rows. */
    props: placements.filter(({ kind }) => kind !== "scatter"),
    /**
     * Whether a point lies more than `margin` metres inside the terrain's border.
     * @type {(at: Point, margin?: number) => boolean}
     */
    contains: (at, margin = 0.001) =>
      [0, 2].every((axis) => at[axis] > min[axis] + margin && at[axis] < max[axis] - margin),
  };
}

/**
 * Tells whether a point is within about `reach` metres of the box around any face, in plan.
 * @param {Face[]} faces
 * @param {number} reach
 * @returns {(at: Point) => boolean}
 */
function nearness(faces, reach) {
  const squares = new Set();
  for (const face of faces) {
    const [xs, zs] = [0, 2].map((axis) => face.map((at) => Math.floor(at[axis] / reach)));
    for (let x = Math.min(...xs) - 1; x <= Math.max(...xs) + 1; x++)
      for (let z = Math.min(...zs) - 1; z <= Math.max(...zs) + 1; z++) squares.add(`${x} ${z}`);
  }
  return (at) => squares.has(`${Math.floor(at[0] / reach)} ${Math.floor(at[2] / reach)}`);
}

/** @type {(tile: TileMesh) => Face[]} */
const withoutRock = ({ faces, rock }) => faces.slice(0, faces.length - rock.length);

/** @type {(folder: string) => string} */
const manifestFile = (folder) => path.join(folder, `${path.basename(folder)}.json`);

/** @type {(file: string) => any} */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/**
 * @param {string} folder
 * @param {Manifest} manifest
 */
async function readLevels(folder, manifest) {
  /** @type {{ name: string, lod?: number, tiles: TileMesh[] }[]} */
  const levels = [];
  for (const entry of manifest.tiles) {
    const meshes = entry.collider ? [...entry.lods, entry.collider] : entry.lods;
    for (const [index, { file, error }] of meshes.entries()) {
      const lod = index < entry.lods.length ? index : undefined;
      levels[index] ??= { name: lod === undefined ? "collider" : `lod${lod}`, lod, tiles: [] };
      const rock = await readFaces(path.join(folder, file), /^rock/);
      const ground = await readFaces(path.join(folder, file), /^(?!rock)/);
      levels[index].tiles.push({ entry, error, faces: [...ground, ...rock], rock });
    }
  }
  return levels;
}

/**
 * Each with all that the manifest says of it. A marker's footprint is a point.
 * @param {string} folder
 * @param {Manifest} manifest
 * @returns {Placement[]}
 */
function readPlacements(folder, { data = [], placements = [], models = [] }) {
  const entries = new Map(placements.map((entry) => [entry.name, entry]));
  const files = data.filter(({ kind }) => kind === "scatter");
  return files.flatMap(({ file, tile }) =>
    Object.entries(readScatter(path.join(folder, file))).flatMap(([name, items]) => {
      const entry = entries.get(name) ?? { name, kind: "scatter" };
      const variations = models.find((model) => model.name === entry.model)?.variations;
      return items.map((item) => ({
        ...entry,
        ...item,
        footprint: variations?.[item.variation ?? 0].footprint ?? { min: [0, 0], max: [0, 0] },
        tile: String(tile),
      }));
    }),
  );
}

/**
 * A file's triangles, where a game's single precision puts them in the world.
 * @param {string} file
 * @param {RegExp} material Only those of materials with such a name count.
 */
export async function readFaces(file, material = /(?:)/) {
  const meshes = await meshesOf(file);
  return meshes.filter((mesh) => material.test(materialName(mesh))).flatMap(facesOf);
}

/** @type {(mesh: Mesh) => string} */
const materialName = (mesh) => [mesh.material].flat()[0].name;

/** @type {(mesh: Mesh) => Vertex[][]} */
function facesOf(mesh) {
  if (!mesh.geometry.index) return [];
  const { position, normal, uv1 } = mesh.geometry.attributes;
  const isWater = materialName(mesh) === "water";
  const vector = new Vector3();
  const vertices = Array.from({ length: position.count }, (_, index) => {
    vector.fromBufferAttribute(position, index).applyMatrix4(mesh.matrixWorld);
    /** @type {Vertex} */
    const vertex = vector.toArray().map(Math.fround);
    if (isWater) {
      vertex.normal = vector.fromBufferAttribute(normal, index).toArray();
      vertex.depth = uv1.getX(index);
    }
    return vertex;
  });
  const indices = mesh.geometry.index.array;
  return Array.from({ length: indices.length / 3 }, (_, face) =>
    [0, 1, 2].map((corner) => vertices[indices[3 * face + corner]]),
  );
}

/**
 * The points of the whole grid's R32 heightmap, if it has one, northern row first.
 * @param {string} folder
 * @param {Manifest} manifest
 */
function readSamples(folder, { heightmaps, resolution: [columns, rows], spacing }) {
  const map = heightmaps?.find(({ file, tile }) => !tile && file.endsWith("_height.r32"));
  if (!map) return undefined;
  const bytes = readFileSync(path.join(folder, map.file));
  const [west, , north] = map.bounds.min;
  return Array.from({ length: columns * rows }, (_, index) => [
    Math.fround(west + (index % columns) * spacing[0]),
    bytes.readFloatLE(4 * index),
    Math.fround(north + Math.floor(index / columns) * spacing[1]),
  ]);
}

/**
 * Each cell is cut from north-east to south-west.
 * @param {Point[]} samples
 * @param {number} columns
 */
function gridFaces(samples, columns) {
  const faces = [];
  for (let first = 0; first + columns + 1 < samples.length; first++) {
    if ((first + 1) % columns === 0) continue;
    const [east, south] = [samples[first + 1], samples[first + columns]];
    faces.push([samples[first], south, east], [samples[first + columns + 1], east, south]);
  }
  return faces;
}

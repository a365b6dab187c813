// Chooses and loads a level of detail for each tile.

import { TILE_ERROR_PIXELS, coarsestWithin, finestFirst } from "./lod.js";
import { levelsOf } from "./manifest.js";
import { Mesh } from "./mesh.js";
import { readPrimitives } from "./read/gltf.js";
import { isRock } from "./shaders/rock.js";
import { wantTileMaps } from "./splats.js";
import { wantMaps } from "./textures.js";
import { covers, footprint } from "./vector.js";

/** @import { Files, Read } from "./files.js" */
/** @import { Primitive } from "./read/gltf.js" */
/** @import { Manifest, MeshFile, Tile } from "./manifest.js" */
/** @import { TileMaps } from "./splats.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Bounds, Vector } from "./vector.js" */
/**
 * @typedef {object} Context What a frame's choices are made from.
 * @property {WebGL2RenderingContext} gl
 * @property {Files} files
 * @property {Manifest} manifest
 * @property {(bounds: Bounds) => number} pixelsAt The most that a metre in a box takes.
 * @property {boolean} isWireframe
 * @property {Vector} [focus] A point that was read, whose tile is loaded at its finest.
 */
/**
 * @typedef {object} Patch A piece of ground or of rock to draw.
 * @property {Mesh} mesh
 * @property {Bounds} bounds
 * @property {number} level
 * @property {Tile} [tile] The one whose ground it is, at that level of detail.
 * @property {number} step
 * @property {Surface[]} [surfaces] A tile's first has the finest ground and rock that is loaded. A profile's strip has none.
 * @property {number[]} [dataTile] The `tile` of its entries in the manifest's `data`.
 * @property {TileMaps} [maps]
 * @property {WebGLTexture} [normalMap]
 * @property {number[]} [color] Linear, in place of its material's.
 */
/** @typedef {{ meshes: Mesh[], dispose(): void }} Loaded One for each primitive. */

/** The pixels that a drawn cell of a full grid should take. */
const CELL_PIXELS = 5;
const WIRE_CELL_PIXELS = 24;
/** A profile is a diagram, in which the strip would otherwise be lost. */
const STRIP_COLOR = [0.14, 0.3, 0.05];
/** Full grids with more triangles than this are thinned. */
const MOST_TRIANGLES = 4e6;
/** A level is let go once its error would be under this share of what is allowed. */
const FAR_TOO_FINE = 1 / 8;

/** @type {(context: Context) => Patch[]} The nearest come first, and are loaded first. */
export function tilePatches(context) {
  return context.manifest.tiles
    .map((tile) => ({ tile, pixels: context.pixelsAt(tile.bounds) }))
    .sort((a, b) => b.pixels - a.pixels)
    .flatMap(({ tile, pixels }) => [
      ...groundPatches(context, tile, pixels),
      ...stripPatch(context, tile),
    ]);
}

/**
 * @param {Context} context
 * @param {string} file
 * @param {Bounds} [bounds] Those of the tile, if the file may be its full grid.
 * @returns {Mesh[] | undefined}
 */
export function wantMeshes({ gl, files, manifest }, file, bounds) {
  /** @type {(read: Read) => Promise<Loaded>} */
  const load = async (read) => {
    const meshes = (await readPrimitives(file, read)).map(
      (primitive) => new Mesh(gl, primitive, bounds && fullGrid(primitive, manifest, bounds)),
    );
    return { meshes, dispose: () => meshes.forEach((mesh) => mesh.dispose()) };
  };
  return files.want(file, load, files.hash(file.replace(/gltf$/, "bin")))?.meshes;
}

/**
 * A large world at full resolution is thinned with distance, as its own levels of detail would be.
 * So is any full grid as a wireframe, which could not be read otherwise.
 * @type {(context: Context, mesh: Mesh) => number}
 */
export function thinning({ manifest, pixelsAt, isWireframe }, mesh) {
  const [columns, rows] = manifest.resolution ?? [0, 0];
  if (!mesh.grid || (2 * columns * rows < MOST_TRIANGLES && !isWireframe)) return 1;
  const { bounds, cellWidth } = mesh.surface;
  const cellPixels = isWireframe ? WIRE_CELL_PIXELS : CELL_PIXELS;
  const forDistance = cellPixels / (pixelsAt(bounds) * cellWidth);
  const forSize = 2 * Math.sqrt(mesh.triangles() / MOST_TRIANGLES);
  return 2 ** Math.floor(Math.log2(Math.max(forDistance, forSize, 1)));
}

/** @type {(context: Context, tile: Tile, pixels: number) => Patch[]} */
function groundPatches(context, tile, pixels) {
  const { files, manifest, focus } = context;
  const { bounds } = tile;
  const levels = levelsOf(tile);
  const sorted = finestFirst(levels);
  const wanted = sorted[coarsestWithin(sorted, pixels, TILE_ERROR_PIXELS)];
  if (!wanted?.triangles) return [];

  const isRead = focus !== undefined && covers(footprint(bounds), focus[0], focus[2]);
  const finest = isRead ? wantMeshes(context, sorted[0].file, bounds) : undefined;
  if (wantMeshes(context, wanted.file, bounds) && !isRead) {
    const needless = coarsestWithin(sorted, pixels, TILE_ERROR_PIXELS * FAR_TOO_FINE);
    for (const { file } of sorted.slice(0, needless)) files.drop(file);
  }
  /** @type {(level: MeshFile) => Mesh[] | undefined} */
  const meshesOf = ({ file }) => /** @type {Loaded | undefined} */ (files.peek(file))?.meshes;
  const shown = [wanted, ...sorted].find(meshesOf);
  const meshes = shown && meshesOf(shown);
  const dataTile = manifest.tile_cells ? [tile.x, tile.z] : undefined;
  const ground = meshes && { hasColors: meshes.some((mesh) => !isRock(mesh) && mesh.hasColors) };
  const maps = wantTileMaps(context, dataTile, ground);
  if (!meshes) return [];
  const level = levels.indexOf(shown);
  return meshes.map((mesh, at) => ({
    ...{ mesh, bounds, level, tile, dataTile, maps },
    step: thinning(context, mesh),
    surfaces: at === 0 ? (finest ?? meshes).map(({ surface }) => surface) : [],
    normalMap: wantMaps(context, mesh.material, ["normal"]).normal,
  }));
}

/** @type {(context: Context, tile: Tile) => Patch[]} */
function stripPatch(context, { strip, bounds }) {
  const mesh = strip?.triangles ? wantMeshes(context, strip.file)?.[0] : undefined;
  return mesh ? [{ mesh, bounds, level: 0, step: 1, color: STRIP_COLOR }] : [];
}

/** @type {(primitive: Primitive, manifest: Manifest, bounds: Bounds) => number[] | undefined} */
function fullGrid({ indices = new Uint32Array(), vertices }, { spacing }, { min, max }) {
  if (!spacing) return undefined;
  const columns = Math.round((max[0] - min[0]) / spacing[0]) + 1;
  const rows = Math.round((max[2] - min[2]) / spacing[1]) + 1;
  const isWhole = vertices === columns * rows && indices.length === 6 * (columns - 1) * (rows - 1);
  // Only a mesh of every sample, row by row, starts with this triangle.
  const isInOrder = indices[0] + indices[1] + indices[2] === columns + 1;
  return isWhole && isInOrder ? [columns, rows] : undefined;
}

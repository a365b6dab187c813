// The ground of a terrain that has no meshes, made from its heightmaps.

import { fieldPrimitive, gridTriangles } from "./field.js";
import { areaOf, dataOf } from "./manifest.js";
import { Mesh } from "./mesh.js";
import { readHeights, readHoles } from "./read/heightmap.js";
import { wantTileMaps } from "./splats.js";
import { thinning } from "./tiles.js";
import { footprint } from "./vector.js";

/** @import { Read } from "./files.js" */
/** @import { Heightmap, Manifest } from "./manifest.js" */
/** @import { Sampler } from "./read/heightmap.js" */
/** @import { Context, Patch } from "./tiles.js" */

/** The cells along a side of all maps together. More are thinned as they are read. */
const MOST_CELLS = 2048;
const MOST_SAMPLES_READ = 8193 ** 2;
/** The endings of the maps, with those first that have the grid's own samples. */
const PREFERRED = [".r32", "height.exr", ".r16", "height.png", ".raw", "unreal.png", ".exr"];

/** @type {(context: Context) => Patch[]} */
export function heightmapPatches(context) {
  const { gl, files, manifest } = context;
  const chosen = chosenMaps(manifest);
  const mostCells = Math.ceil(MOST_CELLS / Math.sqrt(chosen.length));
  return chosen.flatMap((map) => {
    const holes = dataOf(manifest, "holes", map.tile).find((it) => it.names?.includes(map.file));
    /** @param {Read} read */
    const load = async (read) => {
      const heightAt = await readHeights(map, await read(map.file));
      const holeAt = holes && (await readHoles(map, await read(holes.file)));
      const mesh = meshOf(gl, map, { heightAt, holeAt, mostCells });
      return { mesh, dispose: () => mesh.dispose() };
    };
    const rest = JSON.stringify([map, holes && files.hash(holes.file)]);
    const mesh = files.want(map.file, load, rest)?.mesh;
    if (!mesh) return [];
    const { bounds } = map;
    const step = thinning(context, mesh);
    const maps = liesInItsTile(manifest, map) ? wantTileMaps(context, map.tile, mesh) : undefined;
    return [{ mesh, bounds, level: 0, step, surfaces: [mesh.surface], maps, dataTile: map.tile }];
  });
}

/**
 * An engine's maps may be divided otherwise than the splat maps are.
 * @type {(manifest: Manifest, map: Heightmap) => boolean}
 */
function liesInItsTile(manifest, { tile, bounds }) {
  const { min, max } = areaOf(manifest, tile);
  /** @param {number} axis */
  const overhang = (axis) => Math.max(min[axis] - bounds.min[axis], bounds.max[axis] - max[axis]);
  return !tile || Math.max(overhang(0), overhang(2)) < Math.min(...(manifest.spacing ?? [0]));
}

/** @type {(manifest: Manifest) => Heightmap[]} Of one format. Tiles go with the splat maps. */
export function chosenMaps({ heightmaps = [] }) {
  const readable = heightmaps.filter(({ resolution: [x, z] }) => x * z <= MOST_SAMPLES_READ);
  const tiled = readable.filter(({ tile }) => tile);
  const maps = tiled.length > 0 ? tiled : readable;
  const formats = PREFERRED.map((ending) => maps.filter(({ file }) => file.endsWith(ending)));
  return formats.find((format) => format.length > 0) ?? [];
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Heightmap} map
 * @param {{ heightAt: Sampler, holeAt?: Sampler, mostCells: number }} samples
 */
function meshOf(gl, { resolution, bounds }, { heightAt, holeAt, mostCells }) {
  const [columns, rows] = resolution.map((samples) => Math.min(samples, mostCells + 1));
  /** @type {(sampler: Sampler) => Sampler} */
  const thinned = (sampler) => (column, row) =>
    sampler(
      Math.round((column * (resolution[0] - 1)) / (columns - 1)),
      Math.round((row * (resolution[1] - 1)) / (rows - 1)),
    );
  const sample = thinned(heightAt);
  const heights = new Float32Array(columns * rows);
  for (let index = 0; index < heights.length; index++) {
    heights[index] = sample(index % columns, Math.floor(index / columns));
  }
  const primitive = fieldPrimitive({ columns, rows, ...footprint(bounds), heights });
  if (!holeAt) return new Mesh(gl, primitive, [columns, rows]);
  const indices = gridTriangles([columns, rows], 1, { isOpen: thinned(holeAt) });
  return new Mesh(gl, { ...primitive, indices });
}

// The cover around the camera, placed a block at a time on the ground that is shown.

import { Batches } from "./batches.js";
import { coverInstances, drawnRange, firstTexel } from "./cover.js";
import { modelLod } from "./lod.js";
import { dataOf } from "./manifest.js";
import { readRgbaPng } from "./read/png.js";
import { add, distanceTo, leaning, scale, sightTest, turnAboutY } from "./vector.js";

/** @import { Batch, Lens } from "./batches.js" */
/** @import { CoverRule, DensityMap } from "./cover.js" */
/** @import { Read } from "./files.js" */
/** @import { Mesh } from "./mesh.js" */
/** @import { Models } from "./models.js" */
/** @import { Context, Patch } from "./tiles.js" */
/** @import { Bounds } from "./vector.js" */
/**
 * @typedef {object} Block
 * @property {Bounds} bounds Around its instances' feet.
 * @property {Float32Array[]} floats For each variation its instances, from the lowest rank.
 *
 * @typedef {{ rule: CoverRule, map: DensityMap, mesh: Mesh }} BlockSource
 * @typedef {BlockSource & { blocks: Map<string, Block> }} Placed By column and row.
 * @typedef {{ rule: CoverRule, range: number, patch: Patch, batches: Batch[] }} TileCover
 */

/** A position, a scale, a quaternion, the ground's normal, a rank, and its mesh's colour. */
export const COVER_FLOATS = 16;
const RANK = 11;
const CELLS_A_BLOCK = 24;

export class CoverBlocks {
  /** @type {Map<string, Placed>} By the file of the density map. */
  #placed = new Map();

  /**
   * What is in sight. The blocks that are out of range are forgotten.
   * @type {(context: Context, models: Models, ground: Patch[], lens: Lens) => TileCover[]}
   */
  want(context, models, ground, lens) {
    const earlier = this.#placed;
    this.#placed = new Map();
    return (context.manifest.cover ?? []).flatMap((rule) => {
      const range = drawnRange(rule);
      const near = ground.filter(({ bounds }) => distanceTo(bounds, lens.eye) < range);
      return near.flatMap((patch) => {
        const file = mapFile(context, rule, patch);
        const map = file && wantMap(context, file, firstTexel(rule, patch.bounds));
        if (!map) return [];
        const known = earlier.get(file);
        const isSame = known?.rule === rule && known.map === map && known.mesh === patch.mesh;
        const placed = isSame ? known : { rule, map, mesh: patch.mesh, blocks: new Map() };
        this.#placed.set(file, placed);
        const blocks = blocksInRange(placed, range, lens);
        return [{ rule, range, patch, batches: batchesOf(blocks, { rule, range, models }, lens) }];
      });
    });
  }
}

/** @type {(context: Context, rule: CoverRule, patch: Patch) => string | undefined} */
function mapFile({ manifest }, { name }, { dataTile, maps }) {
  if (!maps) return undefined;
  return dataOf(manifest, "cover", dataTile).find(({ names }) => names?.includes(name))?.file;
}

/** @type {(context: Context, file: string, first: number[]) => DensityMap | undefined} */
function wantMap({ files }, file, first) {
  /** @param {Read} read */
  const load = async (read) => ({ ...(await readRgbaPng(await read(file))), first, dispose() {} });
  return files.want(file, load, String(first));
}

/** @type {(placed: Placed, range: number, lens: Lens) => Block[]} The nearest come first. */
function blocksInRange(placed, range, { eye }) {
  const side = CELLS_A_BLOCK * placed.rule.cell;
  const { min, max } = placed.mesh.surface.bounds;
  const [columns, rows] = [0, 2].map((axis) => ({
    first: Math.floor(Math.max(eye[axis] - range, min[axis]) / side),
    last: Math.floor(Math.min(eye[axis] + range, max[axis]) / side),
  }));
  const blocks = new Map();
  for (let row = rows.first; row <= rows.last; row++) {
    for (let column = columns.first; column <= columns.last; column++) {
      const from = [column * side, row * side];
      const to = [(column + 1) * side, (row + 1) * side];
      const box = { min: [from[0], min[1], from[1]], max: [to[0], max[1], to[1]] };
      if (distanceTo(box, eye) >= range) continue;
      const key = `${column} ${row}`;
      blocks.set(key, placed.blocks.get(key) ?? placeBlock(placed, from, to));
    }
  }
  placed.blocks = blocks;
  return [...blocks.values()].sort((a, b) => distanceTo(a.bounds, eye) - distanceTo(b.bounds, eye));
}

/** @type {(source: BlockSource, from: number[], to: number[]) => Block} */
function placeBlock({ rule, map, mesh }, from, to) {
  const bounds = { min: [from[0], Infinity, from[1]], max: [to[0], -Infinity, to[1]] };
  /** @type {number[][]} */
  const values = Array.from({ length: rule.variations }, () => []);
  for (const instance of coverInstances(rule, map, from, to).sort((a, b) => a.rank - b.rank)) {
    const { x, z, rotation, rank } = instance;
    const ground = mesh.sample(x, z);
    if (!ground) continue;
    const { height, normal, color } = ground;
    const up = add(scale(normal, rule.align), [0, 1 - rule.align, 0]);
    const turn = leaning(turnAboutY(rotation), up);
    values[instance.variation].push(x, height, z, instance.scale, ...turn);
    values[instance.variation].push(...normal, rank, ...color, 1);
    bounds.min[1] = Math.min(bounds.min[1], height);
    bounds.max[1] = Math.max(bounds.max[1], height);
  }
  return { bounds, floats: values.map((own) => new Float32Array(own)) };
}

/** @type {(blocks: Block[], of: { rule: CoverRule, range: number, models: Models }, lens: Lens) => Batch[]} */
function batchesOf(blocks, { rule, range, models }, { rows, eye, pixelsAt }) {
  const isInSight = sightTest(rows);
  const batches = new Batches();
  const [, largest] = rule.scale;
  for (const { bounds, floats } of blocks) {
    const distance = distanceTo(bounds, eye);
    const pixels = largest * pixelsAt(distance);
    for (const [number, all] of floats.entries()) {
      const variation = models.variation(rule.model, number);
      if (!variation || all.length === 0) continue;
      models.want(variation, pixels);
      if (!isInSight(bounds, largest * variation.radius)) continue;
      batches.add(variation, modelLod(variation, pixels), below(all, (range / distance - 1) / 3));
    }
  }
  return batches.list();
}

/** @type {(floats: Float32Array, rank: number) => Float32Array} The instances of a lower rank. */
function below(floats, rank) {
  let end = 0;
  while (end < floats.length && floats[end + RANK] < rank) end += COVER_FLOATS;
  return floats.subarray(0, end);
}

// The cover around the cameras, placed a block at a time on the ground that is shown.

import { INSTANCE_FLOATS } from "#view/clusters.js";
import { coverInstances, drawnRange, firstTexel } from "#view/cover.js";
import { add, distanceTo, leaning, scale, turnAboutY } from "#view/vector.js";
import { filesOf } from "../ground/node_files.js";
import { groundAt } from "../ground/sampling.js";
import { sum } from "../loading/requests.js";
import { isPending } from "../loading/store.js";
import { SLACK_METRES, leastDistance } from "../view.js";
import { ballOf } from "./instances.js";

/** @import { CoverRule } from "#view/cover.js" */
/** @import { RgbaImage } from "#view/read/png.js" */
/** @import { MaterialEntry } from "#view/shaders/ground.js" */
/** @import { Bounds } from "#view/vector.js" */
/** @import { Piece } from "../ground/piece.js" */
/** @import { Context } from "../stream.js" */
/** @import { View } from "../view.js" */
/** @import { Variation, Variations } from "./variations.js" */
/**
 * @typedef {object} Field One rule on one tile.
 * @property {CoverRule} rule
 * @property {number} range
 * @property {Piece} piece
 * @property {RgbaImage} [map] While a rebuilt one loads, the blocks stay as they are.
 * @property {MaterialEntry[]} materials
 * @property {(Variation | undefined)[]} variations
 */
/**
 * @typedef {object} Block
 * @property {Field} field
 * @property {number[]} from Its least x and z.
 * @property {number[]} to
 * @property {Bounds} bounds Around its instances' feet.
 * @property {Float32Array[]} floats For each variation its instances, from the lowest rank. Their x
 *   and z are relative to `from`.
 * @property {Field} [placedOn]
 */

/** A position, a scale, a quaternion, the ground's normal, a rank, and the ground's colour. */
const COVER_FLOATS = 16;
const RANK = INSTANCE_FLOATS + 3;
const CELLS_A_BLOCK = 20;

export class Cover {
  /** It changes whenever a block has been placed. */
  revision = 0;
  /** @type {Map<string, Block>} */
  #blocks = new Map();
  /** @type {Block[]} The nearest is last. */
  #unplaced = [];

  get isBusy() {
    return this.#unplaced.length > 0;
  }

  get bytes() {
    return sum(
      [...this.#blocks.values()].flatMap(({ floats }) => floats.map((it) => it.byteLength)),
    );
  }

  /**
   * @param {Context} context
   * @param {Piece[]} pieces
   * @param {Variations} variations
   * @param {number} margin The metres that a camera may move before the next call.
   */
  want(context, pieces, variations, margin) {
    const earlier = this.#blocks;
    this.#blocks = new Map();
    for (const field of wantFields(context, pieces, variations, margin)) {
      for (const { column, row, ...area } of blocksInRange(field, context.views, margin)) {
        const key = `${field.piece.node.address} ${field.rule.name} ${field.rule.cell} ${column} ${row}`;
        this.#blocks.set(
          key,
          Object.assign(earlier.get(key) ?? { ...area, floats: [] }, { field }),
        );
      }
    }
    this.#unplaced = [...this.#blocks.values()]
      .filter(needsPlacing)
      .map((block) => ({ block, distance: leastDistance(context.views, block.bounds) }))
      .sort((a, b) => b.distance - a.distance)
      .map(({ block }) => block);
  }

  /** @param {number} deadline Until then it places blocks, and at least one. */
  work(deadline) {
    for (let block; (block = this.#unplaced.pop());) {
      place(block);
      this.revision++;
      if (performance.now() > deadline) return;
    }
  }

  /** @type {(views: View[], origin: number[]) => void} Adds what is in sight to its batches. */
  addSeen(views, origin) {
    for (const block of this.#blocks.values()) {
      if (block.floats.length > 0 && isInSight(block, views)) addBlock(block, views, origin);
    }
  }
}

/** @type {(context: Context, pieces: Piece[], variations: Variations, margin: number) => Field[]} */
function wantFields(context, pieces, variations, margin) {
  const { store, manifest, settings, views } = context;
  return manifest.cover.flatMap((rule, index) => {
    const range = Math.min(drawnRange(rule), settings.coverDistance, settings.viewDistance);
    const near = pieces.filter(({ node }) => leastDistance(views, node.bounds) < range + margin);
    const { name, model, ground_color } = rule;
    return (range > 0 ? near : []).flatMap((piece) => {
      const request = filesOf(piece.node, manifest).cover[index];
      if (!request) return [];
      const drawn = Array.from({ length: rule.variations }, (_, number) =>
        variations.find(context, { name, model, number, cover: { range, ground_color } }),
      );
      const map = drawn.some(Boolean) ? store.want(request) : undefined;
      if (!map?.value && !isPending(map)) return [];
      for (const variation of drawn) if (variation) variation.pixels = Number.MAX_VALUE;
      return {
        rule,
        range,
        piece,
        map: map?.value,
        materials: manifest.materials,
        variations: drawn,
      };
    });
  });
}

/**
 * @param {Field} field
 * @param {View[]} views
 * @param {number} margin
 */
function* blocksInRange({ rule, range, piece }, views, margin) {
  const side = CELLS_A_BLOCK * rule.cell;
  const { min, max } = piece.node.bounds;
  const reach = range + margin;
  for (const { eye } of views) {
    const [columns, rows] = [0, 2].map((axis) => ({
      first: Math.floor(Math.max(eye[axis] - reach, min[axis]) / side),
      end: Math.ceil(Math.min(eye[axis] + reach, max[axis]) / side),
    }));
    for (let row = rows.first; row < rows.end; row++) {
      for (let column = columns.first; column < columns.end; column++) {
        const from = [column * side, row * side];
        const to = [(column + 1) * side, (row + 1) * side];
        const bounds = { min: [from[0], min[1], from[1]], max: [to[0], max[1], to[1]] };
        if (distanceTo(bounds, eye) < reach) yield { column, row, from, to, bounds };
      }
    }
  }
}

/** @type {(block: Block) => boolean} */
function needsPlacing({ field, placedOn }) {
  const { rule, piece, map } = field;
  return (
    Boolean(map) && (placedOn?.rule !== rule || placedOn.piece !== piece || placedOn.map !== map)
  );
}

/** @param {Block} block */
function place(block) {
  const { field, from, to } = block;
  const { rule, piece, map, materials } = field;
  if (!map) return;
  const density = { ...map, first: firstTexel(rule, piece.node.bounds) };
  /** @type {number[][]} */
  const values = Array.from({ length: rule.variations }, () => []);
  const bounds = { min: [from[0], Infinity, from[1]], max: [to[0], -Infinity, to[1]] };
  for (const instance of coverInstances(rule, density, from, to).sort((a, b) => a.rank - b.rank)) {
    const { x, z, rotation, rank } = instance;
    const ground = groundAt(piece, materials, x, z);
    if (!ground) continue;
    const { height, normal, color } = ground;
    const up = add(scale(normal, rule.align), [0, 1 - rule.align, 0]);
    const turn = leaning(turnAboutY(rotation), up);
    const place = [x - from[0], height, z - from[1]];
    values[instance.variation].push(
      ...place,
      instance.scale,
      ...turn,
      ...normal,
      rank,
      ...color,
      1,
    );
    bounds.min[1] = Math.min(bounds.min[1], height);
    bounds.max[1] = Math.max(bounds.max[1], height);
  }
  const isBare = bounds.min[1] === Infinity;
  block.floats = isBare ? [] : values.map((own) => new Float32Array(own));
  block.bounds = isBare ? block.bounds : bounds;
  block.placedOn = field;
}

/** @type {(block: Block, views: View[]) => boolean} */
function isInSight({ bounds, field }, views) {
  const ball = ballOf(bounds);
  const radius = field.rule.scale[1] * Math.max(...field.variations.map((it) => it?.radius ?? 0));
  return views.some((view) => view.ballOutside(ball) < ball.spread + radius);
}

/** @type {(block: Block, views: View[], origin: number[]) => void} */
function addBlock({ field, from, bounds, floats: all }, views, origin) {
  const distance = Math.max(leastDistance(views, bounds) - SLACK_METRES, 0);
  const pixels = field.rule.scale[1] * Math.max(...views.map((view) => view.pixelsAt(distance)));
  const mostRank = (field.range / distance - 1) / 3;
  const [offsetX, offsetZ] = [from[0] - origin[0], from[1] - origin[2]];
  for (const [number, floats] of all.entries()) {
    const batch = field.variations[number]?.batchAt(pixels);
    if (!batch) continue;
    for (let at = 0; at < floats.length && floats[at + RANK] < mostRank; at += COVER_FLOATS) {
      batch.add(
        floats,
        at,
        offsetX + floats[at],
        floats[at + 1] - origin[1],
        offsetZ + floats[at + 2],
      );
    }
  }
}

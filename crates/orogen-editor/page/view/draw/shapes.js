// The triangles of each form of scatter, one metre high and wide.
//
// Foliage is a solid core among cards, which the shader cuts into leaves. Fewer cards are larger.

import { randomFrom } from "../random.js";
import { add, cross, normalize, scale, subtract } from "../vector.js";

/** @import { Species } from "../species.js" */
/** @import { Vector } from "../vector.js" */
/**
 * @typedef {number[]} Corner Its position, its normal, its place on a card from -1 to 1, and its
 *   shade, which is negative for bark.
 * @typedef {{ cards: number, sides: number, random: () => number }} Detail
 */

export const CORNER_FLOATS = 9;
const BARK = -1;
const UP = [0, 1, 0];
/** The turn from one branch to the next that spreads them most evenly. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** @type {Record<Species["form"], (detail: Detail) => Corner[]>} */
const FORMS = { conifer, broadleaf, palm, bush, rock, post };

/** @type {(form: Species["form"], cards: number) => Float32Array} */
export function shapeOf(form, cards) {
  const sides = cards < 20 ? 5 : 8;
  return new Float32Array(FORMS[form]({ cards, sides, random: randomFrom(7) }).flat());
}

/** @type {(detail: Detail) => Corner[]} */
function conifer({ cards, sides, random }) {
  const core = Math.min(0.14 + 2.2 / (cards + 4), 0.42);
  const width = 0.05 + 0.75 / Math.sqrt(cards + 1);
  const branches = Array.from({ length: cards }, (_, index) => {
    const share = 1 - Math.sqrt(1 - (index + 0.5) / cards);
    const out = around(index * GOLDEN_ANGLE);
    const reach = (0.56 * (1 - share) + 0.03) * (0.75 + 0.4 * random());
    const along = add(scale(out, reach / 2), UP, -0.02 - 0.16 * reach);
    const across = add(cross(out, UP), UP, 0.7 * (random() - 0.5));
    const center = add([0, 0.28 + 0.72 * share, 0], along);
    const normal = normalize(add(out, UP, 0.7));
    return card(
      center,
      [along, scale(across, width * (1.1 - share))],
      normal,
      0.7 + 0.6 * random(),
    );
  });
  const cone = lathe([0.15, core, 1, 0], sides, cards < 20 ? 0.85 : 0.5);
  return [...trunk(0.3, 0.028, sides), ...cone, ...branches.flat()];
}

/** @type {(detail: Detail) => Corner[]} */
function broadleaf(detail) {
  return [...trunk(0.55, 0.03, detail.sides), ...crown(0.61, 0.39, detail)];
}

/** @type {(detail: Detail) => Corner[]} */
function bush(detail) {
  return crown(0.4, 0.6, { ...detail, cards: Math.ceil(detail.cards / 2) });
}

/** @type {(middle: number, radius: number, detail: Detail) => Corner[]} */
function crown(middle, radius, { cards, sides, random }) {
  const size = 0.035 + 0.75 / Math.sqrt(cards + 4);
  const clumps = Array.from({ length: cards }, (_, index) => {
    const rise = 1 - (1.8 * (index + 0.5)) / cards;
    const out = add(scale(around(index * GOLDEN_ANGLE), Math.sqrt(1 - rise ** 2)), UP, rise);
    const lobe = Math.sin(5 * out[0] + 1) * Math.sin(6 * out[1]) + 0.6 * Math.sin(7 * out[2]);
    const reach = (1 - size) * (0.8 + 0.14 * lobe + 0.2 * random());
    const center = [0.5 * reach * out[0], middle + radius * reach * out[1], 0.5 * reach * out[2]];
    const normal = normalize(out.map((value) => value + 1.4 * (random() - 0.5)));
    const along = scale(normalize(cross(normal, [0.1, 1, 0])), size);
    const shade = 0.85 + 0.2 * lobe + 0.25 * rise;
    return card(center, [along, cross(normal, along)], normalize(add(out, normal, 0.5)), shade);
  });
  const core = cards < 20 ? 0.8 : 0.55;
  const rings = [-1, 0, -0.5, 0.45, 0.45, 0.42, 1, 0].map((value, index) =>
    index % 2 ? core * value : middle + core * radius * value,
  );
  return [...lathe(rings, sides, core), ...clumps.flat()];
}

/** @type {(detail: Detail) => Corner[]} */
function palm({ cards, sides, random }) {
  const fronds = Array.from({ length: Math.min(cards, 22) }, (_, index) => {
    const out = around(index * GOLDEN_ANGLE);
    const along = add(scale(out, 0.27), UP, 0.2 * (random() - 0.55));
    const across = add(scale(cross(out, UP), 0.08), UP, 0.03);
    return card(add([0, 0.85, 0], along), [along, across], normalize(add(UP, out, 0.5)), 1);
  });
  return [...trunk(0.86, 0.025, sides), ...fronds.flat()];
}

/** @type {(detail: Detail) => Corner[]} */
function rock({ sides }) {
  const corners = lathe([-0.5, 0.3, 0.15, 0.5, 0.7, 0.36, 0.95, 0], sides, 1).map((corner) => {
    const [x, y, z] = corner;
    const dent = 1 + 0.25 * Math.sin(17 * x + 5 * y) * Math.cos(13 * z + 3 * y);
    return [dent * x + 0.1 * y, dent * y, 0.8 * dent * z];
  });
  return corners.map((corner, index) => {
    const [a, b, c] = corners.slice(index - (index % 3));
    return [...corner, ...normalize(cross(subtract(b, a), subtract(c, a))), 0, 0, 1];
  });
}

/** @type {(detail: Detail) => Corner[]} */
function post({ sides }) {
  return lathe([-0.3, 0.4, 0.75, 0.4, 1, 0], sides, 1);
}

/** @type {(height: number, radius: number, sides: number) => Corner[]} */
function trunk(height, radius, sides) {
  return lathe([-0.15, 1.3 * radius, height, 0.6 * radius], sides - 2, BARK);
}

/** @type {(angle: number) => Vector} */
const around = (angle) => [Math.cos(angle), 0, -Math.sin(angle)];

/**
 * @param {number[]} rings The height and the radius of each, from below.
 * @param {number} sides
 * @param {number} shade
 * @returns {Corner[]}
 */
function lathe(rings, sides, shade) {
  const corners = [];
  for (let ring = 0; ring + 2 < rings.length; ring += 2) {
    const [low, lowRadius, high, highRadius] = rings.slice(ring);
    /** @type {(side: number, height: number, radius: number) => Corner} */
    const corner = (side, height, radius) => {
      const out = around((2 * Math.PI * side) / sides);
      const normal = normalize(add(scale(out, high - low), UP, lowRadius - highRadius));
      return [...add([0, height, 0], out, radius), ...normal, 0, 0, shade];
    };
    for (let side = 0; side < sides; side++) {
      const [a, b] = [side, side + 1].map((it) => corner(it, low, lowRadius));
      const [c, d] = [side, side + 1].map((it) => corner(it, high, highRadius));
      if (lowRadius > 0) corners.push(a, b, c);
      if (highRadius > 0) corners.push(b, d, c);
    }
  }
  return corners;
}

/** @type {(center: Vector, halves: Vector[], normal: Vector, shade: number) => Corner[]} */
function card(center, [along, across], normal, shade) {
  /** @type {(u: number, v: number) => Corner} */
  const corner = (u, v) => [...add(add(center, along, u), across, v), ...normal, u, v, shade];
  return [corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

// Places cover from a rule and a density map, as "Cover" in docs/spec/runtime.md specifies. It
// needs no DOM.

/**
 * @typedef {object} CoverRule An entry of the manifest's `cover`.
 * @property {string} name
 * @property {string} model
 * @property {number} variations
 * @property {number} seed
 * @property {number} cell
 * @property {number[]} texel
 * @property {number[]} scale
 * @property {number} align
 * @property {number} range
 * @property {number} ground_color
 *
 * @typedef {object} DensityMap The pixels of a `…_cover0.png`.
 * @property {number[]} first From `firstTexel`.
 * @property {number} width
 * @property {number} height
 * @property {ArrayLike<number>} pixels RGB or RGBA bytes, first row first.
 *
 * @typedef {object} CoverInstance
 * @property {number} x
 * @property {number} z
 * @property {number} rotation Degrees about +Y.
 * @property {number} scale
 * @property {number} variation
 * @property {number} rank From 0 up to 1. The lower it is, the farther away it is drawn.
 */

/** A rule's range is shortened to so many of its cells, which bounds the work at any density. */
const MOST_CELLS_IN_RANGE = 400;

/** @type {(rule: CoverRule) => number} */
export const drawnRange = ({ range, cell }) => Math.min(range, MOST_CELLS_IN_RANGE * cell);

/** @type {(rule: CoverRule, bounds: { min: number[] }) => number[]} Of the tile with these bounds. */
export const firstTexel = ({ texel }, { min: [x, , z] }) => [
  Math.round(x / texel[0]),
  Math.round(z / texel[1]),
];

/**
 * Those on a tile's map whose x and z are at least `min` and less than `max`, by rows of cells.
 * @param {CoverRule} rule
 * @param {DensityMap} map
 * @param {number[]} min
 * @param {number[]} max
 */
export function coverInstances(rule, map, min, max) {
  const [columns, rows] = [map.width, map.height].map((texels, axis) => {
    const from = Math.max(min[axis], (map.first[axis] - 1) * rule.texel[axis], 0);
    const to = Math.min(max[axis], (map.first[axis] + texels) * rule.texel[axis]);
    return { first: Math.floor(from / rule.cell), last: Math.floor(to / rule.cell) };
  });
  /** @type {CoverInstance[]} */
  const instances = [];
  for (let row = rows.first; row <= rows.last; row++) {
    for (let column = columns.first; column <= columns.last; column++) {
      const a = hash(hash(rule.seed ^ column) ^ row);
      const x = (column + (a & 0xffff) / 65536) * rule.cell;
      const z = (row + (a >>> 16) / 65536) * rule.cell;
      if (x < min[0] || x >= max[0] || z < min[1] || z >= max[1]) continue;

      const b = hash(a);
      if (255 * (b & 0xffff) >= densityAt(rule, map, x, z)) continue;

      const c = hash(b);
      const [smallest, largest] = rule.scale;
      instances.push({
        x,
        z,
        rotation: (360 * (c & 0xfff)) / 4096,
        scale: smallest + ((largest - smallest) * ((c >>> 12) & 0xfff)) / 4096,
        variation: ((c >>> 24) * rule.variations) >>> 8,
        rank: (b >>> 16) / 65536,
      });
    }
  }
  return instances;
}

/**
 * From 0 to 1, the factor on the scale of an instance at `distance` metres from the camera.
 * @type {(rule: CoverRule, rank: number, distance: number) => number}
 */
export function growth({ range }, rank, distance) {
  const reach = range / (1 + 3 * rank);
  return Math.min(Math.max(4 * (1 - distance / reach), 0), 1);
}

/** @type {(word: number) => number} */
function hash(word) {
  word = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  word = Math.imul(word ^ (word >>> 15), 0x735a2d97);
  return (word ^ (word >>> 15)) >>> 0;
}

/**
 * From 0 to 255 × 65536. It is 0 in a closed patch, and off the map.
 * @type {(rule: CoverRule, map: DensityMap, x: number, z: number) => number}
 */
function densityAt({ texel }, { first, width, height, pixels }, x, z) {
  const p = Math.floor((x / texel[0]) * 256);
  const q = Math.floor((z / texel[1]) * 256);
  const column = (p >> 8) - first[0];
  const row = (q >> 8) - first[1];
  if (column < 0 || column >= width - 1 || row < 0 || row >= height - 1) return 0;

  const u = p & 255;
  const v = q & 255;
  const channels = pixels.length / (width * height);
  const own = channels * (row * width + column);
  const patches = pixels[own + 1] + 256 * pixels[own + 2];
  if (((patches >> ((u >> 6) + 4 * (v >> 6))) & 1) === 0) return 0;

  const below = own + channels * width;
  const north = pixels[own] * (256 - u) + pixels[own + channels] * u;
  const south = pixels[below] * (256 - u) + pixels[below + channels] * u;
  return north * (256 - v) + south * v;
}

// Two tiling patterns, from which the shaders make all detail finer than the terrain's samples.
//
// Each has a value in red, a slope in green and blue, and a second value in alpha. All but the
// cracks average a half, so that their mipmaps fade the detail out with distance.

import { randomFrom } from "../random.js";
import { tilingTexture } from "./texture.js";

const SIDE = 256;
const STONES_A_SIDE = 14;

/** @param {WebGL2RenderingContext} gl */
export function grainTextures(gl) {
  const random = randomFrom(1);
  const clouds = fractal(random, 4, 0.72);
  const specks = fractal(random, 8, 0.95);
  return {
    softGrain: tilingTexture(gl, SIDE, soft(clouds, specks)),
    stonyGrain: tilingTexture(gl, SIDE, stony(random, clouds, specks)),
  };
}

/** @type {(clouds: Float32Array, specks: Float32Array) => Uint8ClampedArray} */
function soft(clouds, specks) {
  return paint((x, y) => [
    clouds[at(x, y)],
    2.5 * (clouds[at(x - 1, y)] - clouds[at(x + 1, y)]),
    2.5 * (clouds[at(x, y - 1)] - clouds[at(x, y + 1)]),
    specks[at(x, y)],
  ]);
}

/**
 * Warped Voronoi cells, each with a shade and a tilt of its own. Alpha is low in the cracks.
 * @type {(random: () => number, clouds: Float32Array, specks: Float32Array) => Uint8ClampedArray}
 */
function stony(random, clouds, specks) {
  const cells = STONES_A_SIDE;
  const stones = Array.from({ length: cells * cells }, () => Array.from({ length: 5 }, random));
  return paint((x, y) => {
    const u = (x * cells) / SIDE + 0.5 * clouds[at(x, y)];
    const v = (y * cells) / SIDE + 0.5 * clouds[at(y + 99, x)];
    let [nearest, next, own] = [Infinity, Infinity, stones[0]];
    for (let row = Math.floor(v) - 1; row <= v + 1; row++) {
      for (let column = Math.floor(u) - 1; column <= u + 1; column++) {
        const stone = stones[((row + cells) % cells) * cells + ((column + cells) % cells)];
        const distance = Math.sqrt((column + stone[0] - u) ** 2 + (row + stone[1] - v) ** 2);
        next = Math.min(next, Math.max(distance, nearest));
        if (distance < nearest) [nearest, own] = [distance, stone];
      }
    }
    const solid = Math.min(9 * (next - nearest) + Math.max(0.35 + 2 * specks[at(x, y)], 0), 1);
    return [own[2] - 0.5, own[3] - 0.5, own[4] - 0.5, solid - 0.5];
  });
}

/**
 * Octaves of value noise, from about -0.5 to 0.5.
 * @param {() => number} random
 * @param {number} fewest The cells along a side in the first octave.
 * @param {number} persistence
 */
function fractal(random, fewest, persistence) {
  const sum = new Float32Array(SIDE * SIDE);
  let amplitude = 0.45 / Math.sqrt(1 + 2 * persistence ** 4);
  for (let cells = fewest; cells < SIDE; cells *= 2) {
    const knots = Float32Array.from({ length: cells * cells }, () => random() - 0.5);
    /** @type {(column: number, row: number) => number} */
    const knot = (column, row) => knots[(row % cells) * cells + (column % cells)];
    for (let index = 0; index < sum.length; index++) {
      const u = ((index % SIDE) * cells) / SIDE + 0.37;
      const v = (Math.floor(index / SIDE) * cells) / SIDE + 0.61;
      const column = Math.floor(u);
      const row = Math.floor(v);
      const above = ease(knot(column, row), knot(column + 1, row), u - column);
      const below = ease(knot(column, row + 1), knot(column + 1, row + 1), u - column);
      sum[index] += amplitude * ease(above, below, v - row);
    }
    amplitude *= persistence;
  }
  const mean = sum.reduce((total, value) => total + value) / sum.length;
  return sum.map((value) => value - mean);
}

/** @type {(from: number, to: number, share: number) => number} */
const ease = (from, to, share) => from + (to - from) * share * share * (3 - 2 * share);

/** @type {(x: number, y: number) => number} */
const at = (x, y) => (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));

/** @param {(x: number, y: number) => number[]} texel Four values from -0.5 to 0.5. */
function paint(texel) {
  const bytes = new Uint8ClampedArray(4 * SIDE * SIDE);
  for (let index = 0; index < SIDE * SIDE; index++) {
    const values = texel(index % SIDE, Math.floor(index / SIDE));
    for (const channel of [0, 1, 2, 3]) bytes[4 * index + channel] = 255 * (values[channel] + 0.5);
  }
  return bytes;
}

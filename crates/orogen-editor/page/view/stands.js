// A tile's scatter on the GPU, sorted into groves so that each can have a detail of its own.

import { areaOf, dataOf } from "./manifest.js";
import { TALLEST, speciesOf } from "./species.js";
import { clamp } from "./vector.js";

/** @import { Read } from "./files.js" */
/** @import { Species } from "./species.js" */
/** @import { Context } from "./tiles.js" */
/** @import { Bounds } from "./vector.js" */
/**
 * @typedef {object} Placement
 * @property {number[]} position
 * @property {number} rotation
 * @property {number} scale
 * @property {number[]} [orientation]
 */
/** @typedef {{ first: number, count: number, bounds: Bounds, height: number }} Grove */
/**
 * @typedef {Grove & { id: string, species: Species, buffer: WebGLBuffer, groves: Grove[] }} Stand
 *   One rule's placements in one tile: for each a position, a scale and a quaternion.
 */

export const PLACEMENT_FLOATS = 8;
const PLACEMENTS_A_GROVE = 48;
const MOST_GROVES_A_SIDE = 48;
/** A tile's scatter is loaded once a tree there takes so many pixels. Far beyond, it is let go. */
const LEAST_PIXELS = 1;

let standsMade = 0;

/** @type {(context: Context) => Stand[]} */
export function wantStands({ gl, files, manifest, pixelsAt }) {
  return dataOf(manifest, "scatter").flatMap(({ file, tile }) => {
    /** @param {Read} read */
    const load = async (read) => {
      /** @type {Record<string, Placement[]>} */
      const rules = JSON.parse(new TextDecoder().decode(await read(file)));
      const stands = Object.entries(rules)
        .filter(([, placements]) => placements.length > 0)
        .map(([rule, placements]) => plant(gl, speciesOf(rule), placements));
      return { stands, dispose: () => stands.forEach(({ buffer }) => gl.deleteBuffer(buffer)) };
    };
    const pixels = TALLEST * pixelsAt(areaOf(manifest, tile));
    if (pixels < LEAST_PIXELS / 8) files.drop(file);
    return pixels < LEAST_PIXELS ? [] : (files.want(file, load)?.stands ?? []);
  });
}

/** @type {(gl: WebGL2RenderingContext, species: Species, placements: Placement[]) => Stand} */
function plant(gl, species, placements) {
  const whole = groveOf(species, placements, 0);
  const floats = new Float32Array(PLACEMENT_FLOATS * placements.length);
  const groves = [];
  let next = 0;
  for (const members of sortIntoGroves(placements, whole.bounds)) {
    groves.push(groveOf(species, members, next));
    for (const { position, scale, rotation, orientation } of members) {
      const half = (rotation * Math.PI) / 360;
      const at = PLACEMENT_FLOATS * next++;
      floats.set(position, at);
      floats[at + 3] = scale;
      floats.set(orientation ?? [0, Math.sin(half), 0, Math.cos(half)], at + 4);
    }
  }
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, floats, gl.STATIC_DRAW);
  return { ...whole, id: `stand ${standsMade++}`, species, buffer, groves };
}

/** @type {(placements: Placement[], bounds: Bounds) => Placement[][]} */
function sortIntoGroves(placements, { min, max }) {
  const wanted = Math.round(Math.sqrt(placements.length / PLACEMENTS_A_GROVE));
  const side = clamp(wanted, 1, MOST_GROVES_A_SIDE);
  /** @type {(position: number[], axis: number) => number} */
  const cell = (position, axis) =>
    clamp(
      Math.floor((side * (position[axis] - min[axis])) / (max[axis] - min[axis] || 1)),
      0,
      side - 1,
    );
  /** @type {Placement[][]} */
  const groves = Array.from({ length: side * side }, () => []);
  for (const placement of placements) {
    groves[cell(placement.position, 2) * side + cell(placement.position, 0)].push(placement);
  }
  return groves.filter((members) => members.length > 0);
}

/** @type {(species: Species, placements: Placement[], first: number) => Grove} */
function groveOf(species, placements, first) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  let scales = 0;
  for (const { position, scale } of placements) {
    const reach = scale * Math.max(species.height, species.width);
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], position[axis] - reach / 2);
      max[axis] = Math.max(max[axis], position[axis] + (axis === 1 ? reach : reach / 2));
    }
    scales += scale;
  }
  const count = placements.length;
  return { first, count, bounds: { min, max }, height: (species.height * scales) / count };
}

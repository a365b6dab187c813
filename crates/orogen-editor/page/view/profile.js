// The surface of a profile: the highest edges of its mesh, seen along Z.

import { degrees } from "./vector.js";

/** @import { Reading, Surface } from "./surface.js" */
/** @typedef {{ west: number, east: number, heightAt(x: number): number, slope: number }} Edge */

export const SKYLINE_STEPS = 2048;

/** @type {(surface: Surface, x: number) => Reading | undefined} */
export function skylineAt(surface, x) {
  /** @type {Reading | undefined} */
  let top;
  for (const { heightAt, slope } of edgesBetween(surface, x, x)) {
    if (!top || heightAt(x) > top.point[1]) top = { point: [x, heightAt(x), 0], slope };
  }
  return top;
}

/** @type {(surface: Surface) => Uint8Array} Whole degrees, at even steps from west to east. */
export function skylineSlopes(surface) {
  const { min, max } = surface.bounds;
  const width = (max[0] - min[0]) / SKYLINE_STEPS;
  const tops = new Float32Array(SKYLINE_STEPS).fill(-Infinity);
  const slopes = new Uint8Array(SKYLINE_STEPS);
  for (const { west, east, heightAt, slope } of edgesBetween(surface, min[0], max[0])) {
    const last = (east - min[0]) / width - 0.5;
    for (let step = Math.ceil((west - min[0]) / width - 0.5); step <= last; step++) {
      const height = heightAt(min[0] + (step + 0.5) * width);
      if (height <= tops[step]) continue;
      tops[step] = height;
      slopes[step] = slope;
    }
  }
  return slopes;
}

/** @type {(surface: Surface, from: number, to: number) => Generator<Edge>} But no upright ones. */
function* edgesBetween({ positions, indices = new Uint32Array() }, from, to) {
  for (let corner = 0; corner < indices.length; corner++) {
    const start = 3 * indices[corner];
    const end = 3 * indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    const west = Math.min(positions[start], positions[end]);
    const east = Math.max(positions[start], positions[end]);
    if (west === east || west > to || east < from) continue;
    const grade = (positions[end + 1] - positions[start + 1]) / (positions[end] - positions[start]);
    /** @param {number} x */
    const heightAt = (x) => positions[start + 1] + grade * (x - positions[start]);
    yield { west, east, heightAt, slope: degrees(Math.atan(Math.abs(grade))) };
  }
}

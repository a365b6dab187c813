// The tools that open the ground, and add rock to it.

import { between, clamp, distance } from "../../plane.js";
import { list, number, point, record } from "../../recipe/node.js";
import { OUTLINES } from "./drawing.js";

/** @import { Drawing } from "./drawing.js" */

/** A cave whose far end lies within this grade of its mouth comes out there. */
const GENTLE = 0.2;

/** @type {Drawing} */
export const hole = {
  noun: "Hole",
  adds: "holes",
  forms: OUTLINES,
  make: ({ area }) => ({ list: ["holes"], item: area }),
};

/** @type {Drawing} */
export const cave = {
  noun: "Cave",
  adds: "Cave",
  forms: { Line: "Line" },
  hint: "Click its mouth, then its way under the hill. Click the last point again to finish.",
  make({ site, points, name }) {
    let run = 0;
    const runs = points.map((at, index) => (run += distance(points[index - 1] ?? at, at)));
    const [mouth, end] = [points[0], points[points.length - 1]].map((at) => site.heightAt(at));
    const grade = Math.abs(end - mouth) <= GENTLE * run ? (end - mouth) / run : 0;
    const floor = points.map(([x, z], index) => ({
      tuple: [x, site.roundHeight(mouth + grade * runs[index]), z].map(number),
    }));
    // The grid must be able to show its mouth.
    const size = number(Math.ceil(Math.max(6, 2 * site.spacing)));
    const fields = { name, points: list(floor), width: size, height: size };
    return { list: ["solids"], item: record("Cave", fields) };
  },
};

/** @type {Drawing} */
export const arch = {
  noun: "Arch",
  adds: "Arch",
  forms: { Span: "Span" },
  hint: "Drag from one foot to the other.",
  make({ site, points: [from, to], name }) {
    const span = distance(from, to);
    const feet = (site.heightAt(from) + site.heightAt(to)) / 2;
    const hump = Math.max(site.heightAt(between(from, to, 0.5)) - feet, 0);
    const height = number(Math.round(clamp(hump + span / 3, 1, 500)));
    const thickness = number(Math.round(clamp(Math.max(span / 7, site.spacing), 2, 100)));
    const fields = { name, from: point(from), to: point(to), height, thickness };
    return { list: ["solids"], item: record("Arch", fields) };
  },
};

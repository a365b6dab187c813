// The tools that shape land and water.

import { list, number, point, record } from "../../recipe/node.js";
import { ensuring } from "../../things/addition.js";
import { OUTLINES } from "./drawing.js";

/** @import { Drawing } from "./drawing.js" */

/** @type {Drawing} */
export const river = {
  noun: "River",
  adds: "River",
  forms: { Line: "Line" },
  make({ site, points, name }) {
    const runsUphill = site.heightAt(points[0]) < site.heightAt(points[points.length - 1]);
    const course = runsUphill ? points.toReversed() : points;
    const width = Math.ceil(Math.max(8, 3 * site.spacing));
    const size = { width: number(width), depth: number(Math.ceil(width / 5)) };
    return {
      // It is dry in a recipe without `water`.
      preparation: ensuring(site.root, ["water"]),
      list: ["layers"],
      item: record("River", { name, points: list(course.map(point)), ...size }),
    };
  },
};

export const ridge = relief("Ridge", 1 / 20);
export const valley = relief("Valley", -1 / 40);

/**
 * It goes into `shape`, so that a landscape weathers it and roads follow it.
 * @type {(noun: string, rise: number) => Drawing} `rise` is a share of the terrain's side.
 */
function relief(noun, rise) {
  return {
    noun,
    adds: noun,
    forms: { Line: "Line" },
    make({ site, points, name }) {
      const metres = Math.sign(rise) * site.lengthFor(Math.abs(rise));
      const heights = points.map((place) => site.roundHeight(site.heightAt(place) + metres));
      const line = { points: list(points.map(point)), heights: list(heights.map(number)) };
      const width = number(site.lengthFor(1 / 4));
      return { list: ["shape"], item: record(noun, { name, ...line, width }) };
    },
  };
}

/** @type {Drawing} */
export const pad = {
  noun: "Pad",
  adds: "Flatten",
  forms: OUTLINES,
  make: ({ site, area, name }) => ({
    list: ["layers"],
    item: record("Flatten", { name, area, blend: number(site.lengthFor(1 / 40, 4)) }),
  }),
};

/** @type {Drawing} */
export const lake = {
  noun: "Lake",
  adds: "lakes",
  forms: OUTLINES,
  make: ({ site, area, name }) => ({
    preparation: ensuring(site.root, ["water"]),
    list: ["water", "lakes"],
    item: { fields: { name, area, depth: number(site.lengthFor(1 / 200)) } },
  }),
};

/** @type {Drawing} */
export const fall = {
  noun: "Waterfall",
  adds: "falls",
  forms: { Point: "Point" },
  hint: "Click on a stream.",
  make: ({ site, points, name }) => ({
    preparation: [["water"], ["water", "rivers"]].flatMap((path) => ensuring(site.root, path)),
    list: ["water", "falls"],
    item: { fields: { name, at: point(points[0]), height: number(8) } },
  }),
};

// The tool that says what the level needs.

import { number, point, record } from "../../recipe/node.js";

/** @import { Drawing } from "./drawing.js" */

/** @type {Drawing} */
export const check = {
  noun: "Check",
  adds: "Reachable",
  forms: { "A way leads there": "Span", "The ground is gentle": "Circle" },
  make({ form, points: [from, to], area, name }) {
    const item =
      form === "Span"
        ? record("Reachable", { name, from: point(from), to: point(to), max_slope: number(35) })
        : record("Gentle", { name, area, max_slope: number(10) });
    return { list: ["checks"], item };
  },
};

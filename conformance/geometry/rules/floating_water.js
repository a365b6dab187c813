// The water's edge lies under its banks, except at the terrain's border and in holes.

import { walk } from "../face.js";

const TOLERANCE = 0.01;
/** Ground that lies so many metres below is the floor of a cave under a hole. */
const CAVE_DEPTH = 30;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "floating_water",
  unit: "m",
  extentUnit: "m",
  *find({ levels, water, cell, contains, isNearRock }) {
    for (const { at, length } of water.rim().flatMap((edge) => [...walk(edge, cell / 4)])) {
      if (!contains(at)) continue;
      // A coarse level of rock may stand back by all its error.
      for (const { name, ground } of isNearRock(at) ? levels.slice(0, 1) : levels) {
        const size = at[1] - (ground.top(at) ?? at[1]);
        if (size > TOLERANCE && size < CAVE_DEPTH) yield { level: name, at, size, extent: length };
      }
    }
  },
};

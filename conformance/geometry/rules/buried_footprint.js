// The ground does not rise into a prop on a pad, nor over a joint of a row, at any level.

import { basePoints, depths, joints } from "../footprints.js";

const TOLERANCE = 0.05;
/** Where a pad shares samples with a road or another pad, a build warns from here on. */
const PAD_TOLERANCE = 0.3;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "buried_footprint",
  unit: "m",
  extentUnit: "placements",
  *find({ levels, props }) {
    for (const prop of props.filter(({ pad, joined }) => pad || joined)) {
      const points = prop.pad ? basePoints(prop) : joints(prop);
      for (const level of levels) {
        const size = Math.max(...depths(prop, points, level));
        if (size > (prop.pad ? PAD_TOLERANCE : TOLERANCE))
          yield { level: level.name, at: prop.position, size, extent: 1 };
      }
    }
  },
};

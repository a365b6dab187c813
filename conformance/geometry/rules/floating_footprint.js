// No part of a prop's base hangs over the ground, at any level of detail, nor does a joint of a row.
// Skip this where a recipe gives a `lift` or a `height`.

import { basePoints, depths, joints } from "../footprints.js";

const TOLERANCE = 0.05;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "floating_footprint",
  unit: "m",
  extentUnit: "placements",
  *find({ levels, props }) {
    for (const prop of props) {
      const isFixed = prop.pad || prop.joined;
      const points = prop.joined && !prop.pad ? joints(prop) : basePoints(prop);
      for (const level of levels) {
        // Others follow the levels of detail, and only on their own tile.
        const own = level.tiles.find(({ entry }) => String([entry.x, entry.z]) === prop.tile);
        if (!isFixed && level !== levels[0] && level.lod === undefined) continue;
        /** @type {(at: number[]) => boolean} */
        const isOnTile = (at) =>
          !own ||
          [0, 2].every((i) => at[i] > own.entry.bounds.min[i] && at[i] < own.entry.bounds.max[i]);
        const size = -Math.min(...depths(prop, isFixed ? points : points.filter(isOnTile), level));
        if (size > TOLERANCE) yield { level: level.name, at: prop.position, size, extent: 1 };
      }
    }
  },
};

// No scatter and no piece of a row stands on a road or under a bridge, though it may over a tunnel.
// Skip this where a rule or a row asks for the road.

import { outline } from "../footprints.js";
import { feet, isInSpan } from "../roads.js";

const TOLERANCE = 0.06;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "placement_on_road",
  unit: "m",
  extentUnit: "placements",
  *find({ placements, roads }) {
    for (const placement of placements.filter(({ kind }) => kind !== "prop")) {
      const { position: at, kind } = placement;
      const points = kind === "row" ? [at, ...outline(placement)] : [at];
      const all = points.flatMap((point) => roads.flatMap((road) => feet(road, point)));
      const on = all.filter((foot) => foot.outside < -TOLERANCE && !isInSpan(foot, "tunnel", 0));
      const size = -Math.min(...on.map(({ outside }) => outside));
      if (on.length > 0) yield { level: "placements", at, size, extent: 1 };
    }
  },
};

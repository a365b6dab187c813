// No piece of a row overlaps a prop or another piece, apart from those that it joins.

import { overlap, planArea, planDistance } from "../face.js";
import { outline } from "../footprints.js";

/** The metres of overlap along a side that count as touching. */
const TOLERANCE = 0.06;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "overlapping_pieces",
  unit: "m²",
  extentUnit: "pairs",
  *find({ props }) {
    const shapes = props.map((prop) => {
      const corners = outline(prop);
      const xs = corners.map(([x]) => x);
      return { prop, corners, west: Math.min(...xs), east: Math.max(...xs) };
    });
    shapes.sort((a, b) => a.west - b.west);
    for (const [index, { prop, corners, east }] of shapes.entries()) {
      for (let next = index + 1; shapes[next]?.west < east; next++) {
        const other = shapes[next];
        const areJoined = prop.joined && prop.name === other.prop.name;
        if (areJoined || (prop.kind === "prop" && other.prop.kind === "prop")) continue;
        const [own, theirs] = [corners, other.corners].map(([a, , c]) => planDistance(a, c));
        if (own === 0 || theirs === 0) continue;
        const size = Math.abs(planArea(overlap(corners, other.corners)));
        if (size > TOLERANCE * Math.min(own, theirs))
          yield { level: "placements", at: prop.position, size, extent: 1 };
      }
    }
  },
};

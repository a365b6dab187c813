// The pieces of a joined row meet exactly, or else leave an opening that is plainly meant.

import { joints } from "../footprints.js";

const TOLERANCE = 0.005;
/** Ends that lie farther apart in plan are those of an opening. */
const NARROWEST_OPENING = 0.2;

/**
 * How far apart single precision may put two positions that meet in plan at a point.
 * @type {(at: number[]) => number}
 */
const rounding = ([x, , z]) => Math.hypot(x, z) * 2 ** -23;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "open_joint",
  unit: "m",
  extentUnit: "ends",
  *find({ props }) {
    const pieces = props.filter(({ joined, pad }) => joined && !pad);
    const ends = pieces.flatMap((piece) => joints(piece).map((at) => ({ at, piece })));
    ends.sort((a, b) => a.at[0] - b.at[0]);
    /** @type {Map<(typeof ends)[number], number>} */
    const gaps = new Map();
    for (const [index, end] of ends.entries()) {
      for (let next = index + 1; ends[next]?.at[0] < end.at[0] + NARROWEST_OPENING; next++) {
        const other = ends[next];
        const [x, y, z] = other.at.map((value, axis) => value - end.at[axis]);
        if (other.piece.name !== end.piece.name || Math.hypot(x, z) > NARROWEST_OPENING) continue;
        for (const own of [end, other])
          gaps.set(own, Math.min(gaps.get(own) ?? Infinity, Math.hypot(x, y, z)));
      }
    }
    for (const [{ at }, size] of gaps)
      if (size > Math.max(TOLERANCE, rounding(at)))
        yield { level: "placements", at, size, extent: 1 };
  },
};

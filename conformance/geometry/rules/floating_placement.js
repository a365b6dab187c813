// A scattered placement stands on the finest level at its `position`, and on each level of detail at
// its entry in `heights`.

/** @import { Level } from "../terrain.js" */

const TOLERANCE = 0.01;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "floating_placement",
  unit: "m",
  extentUnit: "placements",
  *find({ levels, placements }) {
    const shown = levels.filter(({ lod }, index) => index === 0 || lod !== undefined);
    /** @type {(level: Level) => number} */
    const error = ({ tiles }) => Math.max(0, ...tiles.map((tile) => tile.error));
    // Levels usually come from fine to coarse, but need not.
    const finest = shown.filter((level, index) => index === 0 || error(level) < error(shown[0]));
    const scattered = placements.filter(({ kind }) => kind === "scatter");
    for (const { position: at, heights = [] } of shown.length > 0 ? scattered : []) {
      /** @type {(level: Level, height: number) => number} */
      const off = ({ ground }, height) =>
        Math.abs((ground.nearest([at[0], height, at[2]]) ?? height) - height);
      const sizes = shown.map((level, index) => off(level, heights[index] ?? at[1]));
      sizes[0] = Math.max(sizes[0], Math.min(...finest.map((level) => off(level, at[1]))));
      for (const [index, size] of sizes.entries())
        if (size > TOLERANCE) yield { level: shown[index].name, at, size, extent: 1 };
    }
  },
};

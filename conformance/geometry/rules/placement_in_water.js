// No scatter or row stands in water, at any level of detail. Skip this where a scatter rule asks for that.

const TOLERANCE = 0.01;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "placement_in_water",
  unit: "m",
  extentUnit: "placements",
  *find({ levels, placements, water }) {
    for (const { position: at } of placements.filter(({ kind }) => kind !== "prop")) {
      const surface = water.top(at);
      if (surface === undefined) continue;
      for (const { name, ground } of levels) {
        const size = surface - (ground.nearest(at) ?? surface);
        if (size > TOLERANCE) yield { level: name, at, size, extent: 1 };
      }
    }
  },
};

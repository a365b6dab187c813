// All scatter and every piece of a row has ground under it.

/** @type {import("../faults.js").Rule} */
export default {
  kind: "placement_in_hole",
  unit: "m of drop",
  extentUnit: "placements",
  *find({ levels, placements, cell, contains }) {
    // `quantize` may move the border of the terrain.
    const inside = placements.filter(
      ({ kind, position }) => kind !== "prop" && contains(position, cell / 10),
    );
    for (const { name, ground } of levels) {
      for (const { position: at } of inside)
        if (ground.top(at) === undefined) yield { level: name, at, size: Infinity, extent: 1 };
    }
  },
};

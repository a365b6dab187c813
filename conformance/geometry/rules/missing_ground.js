// Every level covers as much of a tile as the first does, so none has a crack, a fold or a hole of its own.

import { centroid, planArea } from "../face.js";

/** @import { TileMesh } from "../terrain.js" */

/** A share of a cell. */
const TOLERANCE = 0.25;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "missing_ground",
  unit: "m²",
  extentUnit: "tiles",
  *find({ levels, manifest: { spacing }, hasRock }) {
    // An overhang covers its ground three times, of which one looks down.
    const counted = hasRock ? Number : Math.abs;
    /** @type {(tile: TileMesh) => number} */
    const area = ({ faces }) => faces.reduce((sum, face) => sum + counted(planArea(face)), 0);
    const expected = levels[0]?.tiles.map(area);
    for (const { name, tiles } of levels.slice(1)) {
      for (const [index, tile] of tiles.entries()) {
        const size = Math.abs(area(tile) - expected[index]);
        const at = centroid([tile.entry.bounds.min, tile.entry.bounds.max]);
        if (size > TOLERANCE * spacing[0] * spacing[1]) yield { level: name, at, size, extent: 1 };
      }
    }
  },
};

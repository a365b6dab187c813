// Each edge of rock has a face on its other side, but on the world's border. So has each edge of a
// collider within its tile. Skip this where a recipe has `holes`.

import { lerp, openSides, sides } from "../face.js";

/** @import { Point } from "../face.js" */
/** @import { Bounds } from "../terrain.js" */

/** The metres by which `quantize` may move a side. */
const ROUNDING = 0.02;

/** @type {(edge: Point[], bounds: Bounds) => boolean} */
const liesOnSide = (edge, { min, max }) =>
  [0, 2].some((axis) =>
    [min, max].some((end) => edge.every((at) => Math.abs(at[axis] - end[axis]) < ROUNDING)),
  );

/** @type {import("../faults.js").Rule} */
export default {
  kind: "open_rock",
  unit: "m",
  extentUnit: "edges",
  *find({ levels, manifest, hasRock }) {
    for (const { name, lod, tiles } of hasRock ? levels : []) {
      const open = new Set(openSides(tiles.flatMap(({ faces }) => faces)).map(String));
      for (const { entry, faces, rock } of tiles) {
        const [own, bounds] = lod === undefined ? [faces, entry.bounds] : [rock, manifest.bounds];
        for (const edge of own.flatMap(sides)) {
          if (!open.has(String(edge)) || liesOnSide(edge, bounds)) continue;
          const size = Math.hypot(...edge[0].map((value, axis) => edge[1][axis] - value));
          yield { level: name, at: lerp(edge[0], edge[1], 0.5), size, extent: 1 };
        }
      }
    }
  },
};

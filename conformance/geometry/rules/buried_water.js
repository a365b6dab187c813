// No level of detail rises through the sea, a lake or a stream, other than in the shallows. Water
// goes on into rock, whose faces are its shore.

import { clipped, heightOn, planArea } from "../face.js";

/** @import { Vertex } from "../terrain.js" */

/** The depth in metres, as the mesh states it, at which the shallows end. */
const SHALLOWS = 0.3;
const TOLERANCE = 0.001;

/** @param {Vertex[]} face */
function deepPart(face) {
  const depths = face.map((vertex) => [vertex[0], vertex.depth ?? 0, vertex[2]]);
  return clipped(face, (at) => heightOn(depths, at) - SHALLOWS);
}

/** @type {import("../faults.js").Rule} */
export default {
  kind: "buried_water",
  unit: "m",
  extentUnit: "m²",
  *find({ levels, water, isNearRock }) {
    for (const polygon of water.faces.map(deepPart).filter(({ length }) => length > 2)) {
      for (const { name, ground } of levels) {
        for (const { part, at, depth } of ground.burials(polygon, TOLERANCE))
          if (!isNearRock(at)) yield { level: name, at, size: depth, extent: planArea(part) };
      }
    }
  },
};

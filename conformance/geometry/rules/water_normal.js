// Each normal of the water lies among those of the faces around its vertex, unless none of them
// has any depth to show.

import { normal } from "../face.js";

/** @import { Point } from "../face.js" */
/** @import { Vertex } from "../terrain.js" */

/** The degrees by which it may lie further from one of them than any other does. */
const TOLERANCE = 15;

/** @type {(a: Point, b: Point) => number} */
const angle = (a, b) =>
  (Math.acos(Math.min(a[0] * b[0] + a[1] * b[1] + a[2] * b[2], 1)) * 180) / Math.PI;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "water_normal",
  unit: "°",
  extentUnit: "vertices",
  *find({ water }) {
    /** @type {Map<string, { at: Vertex, faces: Vertex[][] }>} */
    const fans = new Map();
    for (const face of water.faces) {
      for (const at of face) {
        const others = fans.get(String(at))?.faces ?? [];
        fans.set(String(at), { at, faces: [...others, face] });
      }
    }
    for (const { at, faces } of fans.values()) {
      if (faces.flat().every(({ depth = 0 }) => depth <= 0)) continue;
      const normals = faces.map(normal);
      /** @type {(direction: Point) => number} */
      const farthest = (direction) => Math.max(...normals.map((own) => angle(own, direction)));
      const size = farthest(at.normal ?? [0, 0, 0]);
      if (size > TOLERANCE && size > Math.max(...normals.map(farthest)) + TOLERANCE)
        yield { level: "water", at, size, extent: 1 };
    }
  },
};

// No sample of the heightmap lies further from a mesh than the manifest says, unless rock takes its place.

const TOLERANCE = 0.002;

/** @type {import("../faults.js").Rule} */
export default {
  kind: "understated_error",
  unit: "m",
  extentUnit: "samples",
  *find({ levels, samples = [], heightField }) {
    const unchanged = samples.filter((at) => heightField.top(at) !== undefined);
    for (const { name, tiles, ground } of levels) {
      for (const { entry, error } of tiles) {
        const { min, max } = entry.bounds;
        for (const at of unchanged) {
          // A sample on a seam is under the meshes of two tiles.
          if (at[0] <= min[0] || at[0] >= max[0] || at[2] <= min[2] || at[2] >= max[2]) continue;
          const size = Math.abs((ground.nearest(at) ?? at[1]) - at[1]) - error;
          if (size > TOLERANCE) yield { level: name, at, size, extent: 1 };
        }
      }
    }
  },
};

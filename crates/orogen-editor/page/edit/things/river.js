// `River` layers.

import { list, number, point, record } from "../recipe/node.js";
import { layersOfKind } from "./layers.js";
import { lineShape } from "./line.js";
import { METRES, identify, nameField, numberField } from "./thing.js";

/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { LineKind, Thing } from "./thing.js" */

/** @type {LineKind} */
export const river = {
  noun: "River",
  findAll: (site) => layersOfKind(site, "River").map((path) => riverThing(site, path)),
  fromLine(site, points, name) {
    const runsUphill = site.heightAt(points[0]) < site.heightAt(points[points.length - 1]);
    const course = runsUphill ? points.toReversed() : points;
    const width = site.lengthFor(1 / 100, 4);
    return {
      list: ["layers"],
      item: record("River", {
        name,
        points: list(course.map(point)),
        width: number(width),
        depth: number(site.roundHeight(width / 4)),
      }),
    };
  },
};

/** @type {(site: Site, path: Path) => Thing} */
function riverThing(site, path) {
  return {
    ...identify(site, river.noun, path),
    ...lineShape(site, path, { fewest: 2, isCurved: true }),
    fields: [
      nameField(site, path),
      numberField(site, path, "width", METRES),
      numberField(site, path, "depth", METRES),
      numberField(site, path, "blend", METRES, 10),
    ],
  };
}

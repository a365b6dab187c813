// `Flatten` layers.

import { number, record } from "../recipe/node.js";
import { areaShape } from "./area.js";
import { layersOfKind } from "./layers.js";
import { METRES, identify, nameField, numberField, withLevel } from "./thing.js";

/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { AreaKind, Thing } from "./thing.js" */

/** @type {AreaKind} */
export const pad = {
  noun: "Pad",
  findAll: (site) => layersOfKind(site, "Flatten").map((path) => padThing(site, path)),
  fromArea: (site, area, name) => ({
    list: ["layers"],
    item: record("Flatten", { name, area, blend: number(site.lengthFor(1 / 40, 4)) }),
  }),
};

/** @type {(site: Site, path: Path) => Thing} */
function padThing(site, path) {
  const area = areaShape(site, [...path, "area"]);
  return {
    ...identify(site, pad.noun, path),
    lines: area.lines,
    handles: () => withLevel(site, area.handles(), "Height", [...path, "height"]),
    fields: [
      nameField(site, path),
      ...area.fields,
      numberField(site, path, "height", METRES, "the ground's"),
      numberField(site, path, "blend", METRES, 0),
    ],
  };
}

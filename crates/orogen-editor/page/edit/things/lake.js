// The `lakes` of `water`.

import { set } from "../recipe/change.js";
import { entriesAt, find, list, number } from "../recipe/node.js";
import { areaShape } from "./area.js";
import { METRES, identify, nameField, numberField, withLevel } from "./thing.js";

/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { AreaKind, Thing } from "./thing.js" */

const LAKES = ["water", "lakes"];

/** @type {AreaKind} */
export const lake = {
  noun: "Lake",
  targets: [LAKES],
  findAll: (site) => entriesAt(site.root, LAKES).map(({ path }) => lakeThing(site, path)),
  fromArea(site, area, name) {
    const isWaterOff = find(site.root, ["water"])?.word === "None";
    return {
      preparation: isWaterOff ? [set(["water"], { fields: { lakes: list([]) } })] : [],
      list: LAKES,
      item: { fields: { name, area, depth: number(site.lengthFor(1 / 200)) } },
    };
  },
};

/** @type {(site: Site, path: Path) => Thing} */
function lakeThing(site, path) {
  const area = areaShape(site, [...path, "area"]);
  return {
    ...identify(site, lake.noun, path),
    lines: area.lines,
    handles: () => withLevel(site, area.handles(), "Level", [...path, "level"]),
    fields: [
      nameField(site, path),
      ...area.fields,
      numberField(site, path, "depth", METRES, 5),
      numberField(site, path, "level", METRES, "the shore's"),
    ],
  };
}

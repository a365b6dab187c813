// The masks of `holes`.

import { entriesAt, find } from "../recipe/node.js";
import { maskShape } from "./area.js";
import { identify } from "./thing.js";

/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { AreaKind, Thing } from "./thing.js" */

/** @type {AreaKind} */
export const hole = {
  noun: "Hole",
  findAll: (site) => entriesAt(site.root, ["holes"]).map(({ path }) => holeThing(site, path)),
  fromArea: (_site, area) => ({ list: ["holes"], item: area }),
};

/** @type {(site: Site, path: Path) => Thing} */
function holeThing(site, path) {
  const maskName = find(site.root, [...path, 0])?.text;
  const shape = maskShape(site, path);
  return { ...identify(site, hole.noun, path, maskName), ...shape, paths: [path, ...shape.paths] };
}

// `Raise` and `Smooth` layers whose mask has an outline, as the brush leaves them.

import { find } from "../recipe/node.js";
import { maskShape } from "./area.js";
import { layersOfKind } from "./layers.js";
import { METRES, identify, numberField } from "./thing.js";

/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Field, Kind, Thing } from "./thing.js" */

/** @type {Kind} */
export const stroke = {
  noun: "Stroke",
  findAll(site) {
    const raised = layersOfKind(site, "Raise").map((path) => raiseThing(site, path));
    const smoothed = layersOfKind(site, "Smooth").map((path) => smoothThing(site, path));
    return [...raised, ...smoothed].filter((thing) => thing.lines.length > 0);
  },
};

/** @type {(site: Site, path: Path) => Thing} */
function raiseThing(site, path) {
  const lowers = (find(site.root, [...path, "height"])?.number ?? 0) < 0;
  const height = numberField(site, path, "height", METRES);
  return strokeThing(site, lowers ? "Lower" : "Raise", path, height);
}

/** @type {(site: Site, path: Path) => Thing} */
function smoothThing(site, path) {
  const radius = { ...numberField(site, path, "radius", METRES), label: "smoothing radius" };
  return strokeThing(site, "Smooth", path, radius);
}

/** @type {(site: Site, noun: string, path: Path, strength: Field) => Thing} */
function strokeThing(site, noun, path, strength) {
  const shape = maskShape(site, [...path, "mask"]);
  return {
    ...identify(site, noun, path),
    ...shape,
    isStroke: true,
    paths: [path, ...shape.paths],
    fields: [strength, ...shape.fields],
  };
}

// A `Circle`.

import { distance, plus, ring } from "../plane.js";
import { set } from "../recipe/change.js";
import { number, point, record } from "../recipe/node.js";
import { METRES, centerParts, numberField } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Handle, Shape } from "./thing.js" */

/** @type {(site: Site, path: Path) => Shape} */
export function circleShape(site, path) {
  const center = centerParts(site, path);
  const field = numberField(site, path, "radius", METRES);
  const radius = Number(field.value ?? 0);
  /** @type {Handle} */
  const rim = {
    label: "Radius",
    role: "size",
    at: plus(center.at, [radius, 0]),
    moveTo: (to) => [set([...path, "radius"], number(site.roundLength(distance(center.at, to))))],
  };
  return {
    lines: [ring(center.at, radius)],
    handles: () => [center.handle, rim],
    fields: [...center.fields, field],
  };
}

/** @type {(site: Site, center: Point, rim: Point) => Node} */
export function newCircle(site, center, rim) {
  const radius = site.roundLength(distance(center, rim));
  return record("Circle", { center: point(center), radius: number(radius) });
}

// Whatever has a `center` and a `radius`.

import { distance, plus, ring } from "../plane.js";
import { set } from "../recipe/change.js";
import { number, point, record } from "../recipe/node.js";
import { numberAt, placeHandle } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Handle, Shape } from "./thing.js" */

/** @type {(site: Site, path: Path) => Shape} */
export function circleShape(site, path) {
  const center = placeHandle(site, "Move", [...path, "center"]);
  const radius = numberAt(site, path, "radius") ?? 0;
  /** @type {Handle} */
  const rim = {
    label: "Radius",
    role: "size",
    at: plus(center.at, [radius, 0]),
    moveTo: (to) => [set([...path, "radius"], number(site.roundLength(distance(center.at, to))))],
  };
  return { lines: [ring(center.at, radius)], handles: () => [center, rim] };
}

/** @type {(site: Site, center: Point, rim: Point) => Node} */
export function newCircle(site, center, rim) {
  const radius = site.roundLength(distance(center, rim));
  return record("Circle", { center: point(center), radius: number(radius) });
}

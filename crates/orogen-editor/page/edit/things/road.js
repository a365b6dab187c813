// A road, whose pins go with the points that they lie at.

import { distance, distanceToLine, plus } from "../plane.js";
import { remove, set } from "../recipe/change.js";
import { entriesAt, find, labelOf, point } from "../recipe/node.js";
import { lineShape, pointsOf } from "./line.js";
import { heightHandle, numberAt, placeHandle, pointAt } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Change } from "../recipe/change.js" */
/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Handle, Shape } from "./thing.js" */
/** @typedef {{ path: Path, at: Point }} Pin */

/** @type {(site: Site, path: Path) => Shape} */
export function roadShape(site, path) {
  const pins = entriesAt(site.root, [...path, "pins"]).map((pin) => ({
    path: pin.path,
    at: pointAt(site, pin.path, "at"),
  }));
  const points = pointsOf(site, path);
  const width = numberAt(site, path, "width") ?? 0;
  /** @type {(index: number) => Pin[]} */
  const pinsAt = (index) => pins.filter((pin) => distance(pin.at, points[index]) <= width);
  const [isClosed, isRouted] = ["closed", "route"].map(
    (flag) => find(site.root, [...path, flag])?.word === "true",
  );
  const line = lineShape(site, path, {
    fewest: isClosed ? 3 : 2,
    isClosed,
    isCurved: true,
    route: isRouted ? builtRoute(site, path, width) : undefined,
    onMove: (index, offset) => pinsAt(index).map((pin) => shiftPin(pin, offset)),
    onShift: (offset) => pins.map((pin) => shiftPin(pin, offset)),
    onRemove: (index) => removePins(pinsAt(index)),
  });
  return {
    lines: line.lines,
    handles: () => [...line.handles(), ...pins.flatMap((pin, at) => pinHandles(site, pin, at))],
  };
}

/** @type {(site: Site, path: Path, width: number) => Point[] | undefined} None while it is stale. */
function builtRoute(site, path, width) {
  const name = labelOf(find(site.root, path)) ?? null;
  const points = pointsOf(site, path);
  const ways = site.manifest?.ways?.filter((way) => way.kind === "road" && way.name === name) ?? [];
  const routes = ways.map((way) => way.points.map(([x, , z]) => /** @type {Point} */ ([x, z])));
  const reach = width + site.spacing;
  return routes.find((route) => points.every((place) => distanceToLine(place, route) <= reach));
}

/** @type {(pin: Pin, offset: Point) => Change} */
const shiftPin = (pin, offset) => set([...pin.path, "at"], point(plus(pin.at, offset)));

/** @type {(pins: Pin[]) => Change[]} The last goes first, so that the others keep their indices. */
const removePins = (pins) => pins.toReversed().map((pin) => remove(pin.path));

/** @type {(site: Site, pin: Pin, index: number) => Handle[]} */
function pinHandles(site, pin, index) {
  const height = heightHandle(site, `Pin ${index + 1}`, pin.at, [...pin.path, "height"]);
  const place = placeHandle(site, `Place of pin ${index + 1}`, [...pin.path, "at"]);
  return [height, place].map((handle) => ({ ...handle, removal: () => removePins([pin]) }));
}

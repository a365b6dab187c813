// A `Rectangle`.

import { between, minus, plus, turned } from "../plane.js";
import { set } from "../recipe/change.js";
import { point, record } from "../recipe/node.js";
import { DEGREES, centerParts, numberField, pairFields, pointAt } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Change } from "../recipe/change.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Handle, Shape } from "./thing.js" */

/** @type {Point[]} In shares of the size. */
const CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

/** @type {(site: Site, path: Path) => Shape} */
export function rectangleShape(site, path) {
  const center = centerParts(site, path);
  const size = pointAt(site, path, "size");
  const turnField = numberField(site, path, "turn", DEGREES, 0);
  const turn = Number(turnField.value ?? 0);
  /** @type {(share: Point) => Point} */
  const placeOf = ([x, z]) => plus(center.at, turned([x * size[0], z * size[1]], turn));
  /** @type {(to: Point) => Change[]} */
  const resize = (to) => [set([...path, "size"], point(to))];

  const corners = CORNERS.map(placeOf);
  /** @type {(at: Point, index: number) => Handle} The opposite corner stays. */
  const cornerHandle = (at, index) => ({
    label: `Corner ${index + 1}`,
    role: "size",
    at,
    moveTo: (to) => {
      const opposite = corners[(index + 2) % 4];
      const corner = site.round(to);
      const middle = between(site.round(opposite), corner, 0.5);
      return [
        set([...path, "center"], point(middle)),
        ...resize(sizeBetween(site, opposite, corner, turn)),
      ];
    },
  });
  /** @type {Handle} */
  const turnHandle = {
    label: "Turn",
    role: "size",
    at: placeOf([0.75, 0]),
    moveTo: (to) => turnField.change(degreesOf(minus(to, center.at))),
  };
  return {
    lines: [[...corners, corners[0]]],
    handles: () => [center.handle, ...corners.map(cornerHandle), turnHandle],
    fields: [...center.fields, ...pairFields("size ", size, resize), turnField],
  };
}

/** @type {(site: Site, corner: Point, opposite: Point) => Node} */
export function newRectangle(site, corner, opposite) {
  return record("Rectangle", {
    center: point(between(corner, opposite, 0.5)),
    size: point(sizeBetween(site, corner, opposite, 0)),
  });
}

/** @type {(site: Site, corner: Point, opposite: Point, turn: number) => Point} */
function sizeBetween(site, corner, opposite, turn) {
  const [x, z] = turned(minus(opposite, corner), -turn);
  return [site.roundLength(Math.abs(x)), site.roundLength(Math.abs(z))];
}

/** @type {(direction: Point) => number} */
const degreesOf = ([x, z]) => Math.round((Math.atan2(z, x) * 180) / Math.PI);

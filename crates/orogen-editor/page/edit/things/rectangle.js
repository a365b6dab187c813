// Whatever has a `center`, a `size` and a `turn`.

import { between, minus, plus, turned } from "../plane.js";
import { set } from "../recipe/change.js";
import { point, record } from "../recipe/node.js";
import { numberAt, placeHandle, pointAt, turnHandle } from "./thing.js";

/** @import { Point } from "../plane.js" */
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
  const center = placeHandle(site, "Move", [...path, "center"]);
  const size = pointAt(site, path, "size");
  const turn = numberAt(site, path, "turn") ?? 0;
  /** @type {(share: Point) => Point} */
  const placeOf = ([x, z]) => plus(center.at, turned([x * size[0], z * size[1]], turn));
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
        set([...path, "size"], point(sizeBetween(site, opposite, corner, turn))),
      ];
    },
  });
  const turning = turnHandle(center.at, placeOf([0.75, 0]), [...path, "turn"]);
  return {
    lines: [[...corners, corners[0]]],
    handles: () => [center, ...corners.map(cornerHandle), turning],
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

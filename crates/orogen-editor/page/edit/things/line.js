// The `points` of a road, a ridge, a polygon or a stroke: moving, adding and removing them.

import { between, distance, middleOf, minus, plus } from "../plane.js";
import { insert, remove, set } from "../recipe/change.js";
import { find, itemsOf, point, pointOf } from "../recipe/node.js";
import { splineThrough } from "../spline.js";
import { coordinatesOf } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Change } from "../recipe/change.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Course } from "../spline.js" */
/** @import { Handle, Shape } from "./thing.js" */
/**
 * @typedef {object} Rules How a line behaves, and what else changes to stay in step with it.
 * @property {number} fewest
 * @property {boolean} [isClosed]
 * @property {boolean} [isCurved] It is a spline.
 * @property {Point[]} [route] The way that it was built along, in place of its spline.
 * @property {(place: Point, index: number, isNew?: boolean) => Node} [spell] In place of `(x, z)`.
 * @property {number[]} [heights] Those of its points, unless they lie on the ground.
 * @property {(index: number, offset: Point) => Change[]} [onMove]
 * @property {(offset: Point) => Change[]} [onShift] When all points move.
 * @property {(index: number) => Change[]} [onInsert]
 * @property {(index: number) => Change[]} [onRemove]
 */
/** @typedef {Rules & Required<Pick<Rules, "spell">> & { site: Site, path: Path, points: Point[] }} Line */

const CURVE_SHARES = Array.from({ length: 12 }, (_, part) => (part + 1) / 12);

/** @type {(site: Site, owner: Path) => Point[]} */
export const pointsOf = (site, owner) =>
  itemsOf(find(site.root, [...owner, "points"])).map(pointOf);

/** @type {(site: Site, owner: Path, rules: Rules) => Shape} */
export function lineShape(site, owner, rules) {
  const points = pointsOf(site, owner);
  const line = { spell: point, ...rules, site, path: [...owner, "points"], points };
  const course = rules.isClosed ? [...points, ...points.slice(0, 1)] : points;
  /** @type {Course} */
  let along = (leg, share) => between(course[leg], course[leg + 1], share);
  if (rules.isCurved) along = splineThrough(course, rules.isClosed ?? false);
  if (rules.route) along = alongRoute(rules.route, course);
  const legs = course.slice(1).map((_, leg) => leg);
  const shares = rules.isCurved ? CURVE_SHARES : [1];
  const drawn = legs.flatMap((leg) => shares.map((share) => along(leg, share)));
  const handles = () => [
    ...points.map((_, index) => pointHandle(line, index)),
    ...(points.length > 1 ? [shiftHandle(line, along)] : []),
    ...legs.map((leg) => addHandle(line, leg + 1, along(leg, 0.5))),
  ];
  return { lines: [rules.route ?? [...course.slice(0, 1), ...drawn]], handles };
}

/** @type {(route: Point[], course: Point[]) => Course} The route passes the course's points. */
function alongRoute(route, course) {
  const stops = [0];
  for (const place of course.slice(1)) {
    const from = stops[stops.length - 1];
    const gaps = route.slice(from).map((other) => distance(other, place));
    stops.push(from + gaps.indexOf(Math.min(...gaps)));
  }
  return (leg, share) => route[Math.round(stops[leg] + share * (stops[leg + 1] - stops[leg]))];
}

/** @type {(line: Line, index: number) => Handle} */
function pointHandle(line, index) {
  const path = [...line.path, index];
  const at = line.points[index];
  /** @type {(to: Point) => Change[]} */
  const move = (to) => [
    set(path, line.spell(to, index)),
    ...(line.onMove?.(index, minus(to, at)) ?? []),
  ];
  const removal = () => [remove(path), ...(line.onRemove?.(index) ?? [])];
  return {
    label: `Point ${index + 1}`,
    role: "point",
    at,
    height: line.heights?.[index],
    moveTo: (to) => move(line.site.round(to)),
    removal: line.points.length > line.fewest ? removal : undefined,
    coordinates: coordinatesOf(at, move),
  };
}

/** @type {(line: Line, index: number, at: Point) => Handle} */
function addHandle(line, index, at) {
  return {
    label: `Add a point after ${index}`,
    role: "add",
    at,
    moveTo: (to) => [
      insert(line.path, line.spell(line.site.round(to), index, true), index),
      ...(line.onInsert?.(index) ?? []),
    ],
    becomes: `Point ${index + 1}`,
  };
}

/** @type {(line: Line, along: Course) => Handle} */
function shiftHandle(line, along) {
  // An open line's middle may be where a point is, or where one is added.
  const isArea = line.isClosed && !line.isCurved;
  const at = isArea ? middleOf(line.points) : along(0, 0.25);
  /** @type {(offset: Point) => Change[]} */
  const shift = (offset) => [
    ...line.points.map((place, index) =>
      set([...line.path, index], line.spell(plus(place, offset), index)),
    ),
    ...(line.onShift?.(offset) ?? []),
  ];
  return { label: "Move", role: "move", at, moveTo: (to) => shift(line.site.round(minus(to, at))) };
}

// The `points` of a road, a ridge, a polygon or a stroke: moving, adding and removing them.

import { between, middleOf, minus, plus } from "../plane.js";
import { insert, remove, set } from "../recipe/change.js";
import { find, itemsOf, point, pointOf } from "../recipe/node.js";
import { splineThrough } from "../spline.js";
import { pairFields } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Change } from "../recipe/change.js" */
/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Course } from "../spline.js" */
/** @import { Handle, Shape } from "./thing.js" */
/**
 * @typedef {object} Rules How a line behaves, and what else changes to stay in step with it.
 * @property {number} fewest
 * @property {boolean} [isClosed]
 * @property {boolean} [isCurved] It is a spline.
 * @property {number[]} [heights] Those of its points, unless they lie on the ground.
 * @property {(index: number, offset: Point) => Change[]} [onMove]
 * @property {(offset: Point) => Change[]} [onShift] When all points move.
 * @property {(index: number) => Change[]} [onInsert]
 * @property {(index: number) => Change[]} [onRemove]
 */
/** @typedef {Rules & { site: Site, path: Path, points: Point[] }} Line */

const CURVE_SHARES = Array.from({ length: 12 }, (_, part) => (part + 1) / 12);

/** @type {(site: Site, owner: Path) => Point[]} */
export const pointsOf = (site, owner) =>
  itemsOf(find(site.root, [...owner, "points"])).map(pointOf);

/** @type {(site: Site, owner: Path, rules: Rules) => Shape} */
export function lineShape(site, owner, rules) {
  const points = pointsOf(site, owner);
  const line = { ...rules, site, path: [...owner, "points"], points };
  const course = rules.isClosed ? [...points, ...points.slice(0, 1)] : points;
  /** @type {Course} */
  const along = rules.isCurved
    ? splineThrough(course, rules.isClosed ?? false)
    : (leg, share) => between(course[leg], course[leg + 1], share);
  const legs = course.slice(1).map((_, leg) => leg);
  const shares = rules.isCurved ? CURVE_SHARES : [1];
  const drawn = legs.flatMap((leg) => shares.map((share) => along(leg, share)));
  const handles = () => [
    ...points.map((_, index) => pointHandle(line, index)),
    ...(points.length > 1 ? [shiftHandle(line, along)] : []),
    ...legs.map((leg) => addHandle(line, leg + 1, along(leg, 0.5))),
  ];
  return { lines: [[...course.slice(0, 1), ...drawn]], handles, fields: [] };
}

/** @type {(line: Line, index: number) => Handle} */
function pointHandle(line, index) {
  const path = [...line.path, index];
  const at = line.points[index];
  /** @type {(to: Point) => Change[]} */
  const move = (to) => [set(path, point(to)), ...(line.onMove?.(index, minus(to, at)) ?? [])];
  const removal = () => [remove(path), ...(line.onRemove?.(index) ?? [])];
  return {
    label: `Point ${index + 1}`,
    role: "point",
    at,
    height: line.heights?.[index],
    moveTo: (to) => move(line.site.round(to)),
    removal: line.points.length > line.fewest ? removal : undefined,
    fields: pairFields("", at, move),
  };
}

/** @type {(line: Line, index: number, at: Point) => Handle} */
function addHandle(line, index, at) {
  return {
    label: `Add a point after ${index}`,
    role: "add",
    at,
    moveTo: (to) => [
      insert(line.path, point(line.site.round(to)), index),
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
    ...line.points.map((place, index) => set([...line.path, index], point(plus(place, offset)))),
    ...(line.onShift?.(offset) ?? []),
  ];
  return { label: "Move", role: "move", at, moveTo: (to) => shift(line.site.round(minus(to, at))) };
}

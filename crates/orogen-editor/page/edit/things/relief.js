// Lines with a height at each point: ridges, valleys and caves.

import { insert, remove } from "../recipe/change.js";
import { find, itemsOf, number } from "../recipe/node.js";
import { lineShape, pointsOf } from "./line.js";
import { heightHandle } from "./thing.js";

/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Rules } from "./line.js" */
/** @import { Shape } from "./thing.js" */

/** @type {(site: Site, path: Path) => Shape} */
export function reliefShape(site, path) {
  const rules = inStep(site, [[...path, "heights"]]);
  return withHeights(site, path, rules, (index) => [...path, "heights", index]);
}

/** @type {(site: Site, path: Path) => Shape} Each of its points is `(x, y, z)`. */
export function caveShape(site, path) {
  /** @type {(index: number) => Path} */
  const heightPath = (index) => [...path, "points", index, 1];
  /** @type {(index: number) => number} */
  const heightOf = (index) => find(site.root, heightPath(index))?.number ?? 0;
  /** @type {Rules["spell"]} */
  const spell = ([x, z], index, isNew) => {
    const height = isNew ? (heightOf(index - 1) + heightOf(index)) / 2 : heightOf(index);
    return { tuple: [x, height, z].map(number) };
  };
  const sizes = ["widths", "heights"].map((field) => [...path, field]);
  return withHeights(site, path, { ...inStep(site, sizes), spell }, heightPath);
}

/** @type {(site: Site, lists: Path[]) => Partial<Rules>} Lists keep one number for each point. */
function inStep(site, lists) {
  const written = lists.filter((list) => itemsOf(find(site.root, list)).length > 0);
  /** @type {(list: Path, index: number) => number} */
  const at = (list, index) => find(site.root, [...list, index])?.number ?? 0;
  /** @type {(list: Path, index: number) => number} */
  const before = (list, index) => site.roundHeight((at(list, index - 1) + at(list, index)) / 2);
  return {
    onInsert: (index) => written.map((list) => insert(list, number(before(list, index)), index)),
    onRemove: (index) => written.map((list) => remove([...list, index])),
  };
}

/** @type {(site: Site, path: Path, rules: Partial<Rules>, heightPath: (index: number) => Path) => Shape} */
function withHeights(site, path, rules, heightPath) {
  const points = pointsOf(site, path);
  const heights = points.map((_, index) => find(site.root, heightPath(index))?.number ?? 0);
  const line = lineShape(site, path, { fewest: 2, isCurved: true, heights, ...rules });
  const heightHandles = () =>
    points.map((at, index) => heightHandle(site, `Height ${index + 1}`, at, heightPath(index)));
  return { lines: line.lines, handles: () => [...line.handles(), ...heightHandles()] };
}

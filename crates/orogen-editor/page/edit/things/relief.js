// `Ridge` and `Valley` layers: lines with a height at each point.

import { insert, remove } from "../recipe/change.js";
import { find, itemsOf, list, number, point, record } from "../recipe/node.js";
import { layersOfKind } from "./layers.js";
import { lineShape, pointsOf } from "./line.js";
import { METRES, heightHandle, identify, nameField, numberField } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Addition, LineKind, Thing } from "./thing.js" */

/** @type {LineKind} */
export const ridge = {
  noun: "Ridge",
  findAll: (site) => layersOfKind(site, "Ridge").map((path) => reliefThing(site, "Ridge", path)),
  fromLine: (site, points, name) => newRelief(site, "Ridge", points, name, site.lengthFor(1 / 20)),
};

/** @type {LineKind} */
export const valley = {
  noun: "Valley",
  findAll: (site) => layersOfKind(site, "Valley").map((path) => valleyThing(site, path)),
  fromLine: (site, points, name) =>
    newRelief(site, "Valley", points, name, -site.lengthFor(1 / 40)),
};

/**
 * It goes into `shape`, so that a landscape weathers it and roads follow it.
 * @type {(site: Site, kind: string, points: Point[], name: Node, rise: number) => Addition}
 */
function newRelief(site, kind, points, name, rise) {
  const heights = points.map((place) => site.roundHeight(site.heightAt(place) + rise));
  return {
    list: ["shape"],
    item: record(kind, {
      name,
      points: list(points.map(point)),
      heights: list(heights.map(number)),
      width: number(site.lengthFor(1 / 4)),
    }),
  };
}

/** @type {(site: Site, path: Path) => Thing} */
function valleyThing(site, path) {
  const thing = reliefThing(site, "Valley", path);
  return { ...thing, fields: [...thing.fields, numberField(site, path, "floor", METRES, 0)] };
}

/** @type {(site: Site, noun: string, path: Path) => Thing} */
function reliefThing(site, noun, path) {
  const heightsPath = [...path, "heights"];
  const heights = itemsOf(find(site.root, heightsPath)).map((height) => height.number ?? 0);
  /** @type {(index: number) => Node} */
  const heightBefore = (index) => {
    const sum = (heights[index - 1] ?? 0) + (heights[index] ?? 0);
    return number(site.roundHeight(sum / 2));
  };
  const line = lineShape(site, path, {
    fewest: 2,
    isCurved: true,
    heights,
    onInsert: (index) => [insert(heightsPath, heightBefore(index), index)],
    onRemove: (index) => [remove([...heightsPath, index])],
  });
  const heightHandles = () =>
    pointsOf(site, path).map((at, index) =>
      heightHandle(site, `Height ${index + 1}`, at, [...heightsPath, index]),
    );
  return {
    ...identify(site, noun, path),
    lines: line.lines,
    handles: () => [...line.handles(), ...heightHandles()],
    fields: [nameField(site, path), numberField(site, path, "width", METRES)],
  };
}

// The outlines in an area or a mask, also those that it reaches through `Named`.

import { entriesAt, find } from "../recipe/node.js";
import { circleShape } from "./circle.js";
import { lineShape } from "./line.js";
import { rectangleShape } from "./rectangle.js";
import { METRES, keyOf, numberField } from "./thing.js";

/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Shape } from "./thing.js" */

/** @type {Map<string | undefined, (site: Site, path: Path) => Shape>} */
const SHAPES = new Map([
  ["Circle", circleShape],
  ["Rectangle", rectangleShape],
  ["Polygon", (site, path) => lineShape(site, path, { fewest: 3, isClosed: true })],
  ["Path", pathShape],
]);

/** @type {(site: Site, path: Path) => Shape} */
function pathShape(site, path) {
  const fields = [numberField(site, path, "radius", METRES)];
  return { ...lineShape(site, path, { fewest: 1 }), fields };
}

/** @type {(site: Site, path: Path) => Shape} */
export function areaShape(site, path) {
  const shapeOf = SHAPES.get(find(site.root, path)?.name);
  if (!shapeOf) {
    return { lines: [], handles: () => [], fields: [] };
  }
  const shape = shapeOf(site, path);
  const warp = shapeOf === pathShape ? [] : [numberField(site, path, "warp", METRES, 0)];
  return { ...shape, fields: [...shape.fields, ...warp] };
}

/** @type {(site: Site, path: Path) => Shape & { paths: Path[] }} All outlines of a mask as one. */
export function maskShape(site, path) {
  const paths = areasIn(site.root, path, new Set());
  const shapes = paths.map((area, index) => {
    const shape = areaShape(site, area);
    const fields = [...shape.fields, numberField(site, area, "blend", METRES, 0)];
    return numbered({ ...shape, fields }, paths.length > 1 ? ` (area ${index + 1})` : "");
  });
  return {
    paths,
    lines: shapes.flatMap((shape) => shape.lines),
    handles: () => shapes.flatMap((shape) => shape.handles()),
    fields: shapes.flatMap((shape) => shape.fields),
  };
}

/** @type {(shape: Shape, suffix: string) => Shape} */
function numbered({ lines, handles, fields }, suffix) {
  return {
    lines,
    handles: () =>
      handles().map((handle) => ({
        ...handle,
        label: handle.label + suffix,
        becomes: handle.becomes && handle.becomes + suffix,
      })),
    fields: fields.map((field) => ({ ...field, label: field.label + suffix })),
  };
}

/** @type {(root: Node, path: Path, seen: Set<string>) => Path[]} Names may form a circle. */
function areasIn(root, path, seen) {
  if (seen.has(keyOf(path))) {
    return [];
  }
  seen.add(keyOf(path));
  if (SHAPES.has(find(root, path)?.name)) {
    return [path];
  }
  return partsOf(root, path).flatMap((part) => areasIn(root, part, seen));
}

/** @type {(root: Node, path: Path) => Path[]} The masks that a mask is made of. */
export function partsOf(root, path) {
  const argument = [...path, 0];
  switch (find(root, path)?.name) {
    case "All":
    case "Any":
      return entriesAt(root, argument).map((entry) => entry.path);
    case "Not":
      return [argument];
    case "Named":
      return [["masks", find(root, argument)?.text ?? ""]];
    default:
      return [];
  }
}

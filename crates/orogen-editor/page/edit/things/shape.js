// The lines and handles of any value. They follow from the fields that the schema gives it.

import { distance, middleOf } from "../plane.js";
import { childOf, given, variantNameOf } from "../recipe/node.js";
import { circleShape } from "./circle.js";
import { controlShape } from "./control.js";
import { lineShape } from "./line.js";
import { markerShape, spanShape } from "./marker.js";
import { rectangleShape } from "./rectangle.js";
import { caveShape, reliefShape } from "./relief.js";
import { roadShape } from "./road.js";
import { heightHandle, joined, keyOf } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Path } from "../recipe/node.js" */
/** @import { Slot } from "../schema/schema.js" */
/** @import { Site } from "../site.js" */
/** @import { Handle, Shape } from "./thing.js" */

/** @type {Record<string, ((site: Site, path: Path) => Shape) | undefined>} By choice and variant. */
const PARTICULAR = {
  "Control Heights": controlShape,
  "Layer Road": roadShape,
  "Layer River": (site, path) => lineShape(site, path, { fewest: 2, isCurved: true }),
  "Layer Ridge": reliefShape,
  "Layer Valley": reliefShape,
  "Solid Cave": caveShape,
};

/** @type {(site: Site, slot: Slot) => Shape} Its own, and those of all areas and masks in it. */
export function shapeOf(site, slot) {
  const shapes = outlinesIn(site, slot, new Set());
  const whole = joined(shapes.map((shape, index) => (index > 0 ? numbered(shape, index) : shape)));
  const handles = () => {
    const all = whole.handles();
    return [...all, ...levelHandles(site, slot, all)];
  };
  return { lines: whole.lines, handles };
}

/** @type {(site: Site, slot: Slot, seen: Set<string>) => Shape[]} Names may form a circle. */
function outlinesIn(site, slot, seen) {
  const { path, node, type } = slot;
  const item = type.kind === "list" ? type.item : type;
  const canHoldOne = item.kind === "choice" || item.kind === "record";
  if (!given(node) || !canHoldOne || seen.has(keyOf(path))) return [];
  seen.add(keyOf(path));
  const named = node?.name === "Named" && ["masks", childOf(node, 0)?.text ?? ""];
  const definition = named && site.schema.slotAt(site.root, named);
  const inner = definition ? [definition] : site.schema.children(slot);
  // The pins of a road and the lakes of `water` have handles by other ways.
  const parts = inner.filter((part) => !part.field || part.type.kind === "choice");
  const own = ownShape(site, slot);
  return [...(own ? [own] : []), ...parts.flatMap((part) => outlinesIn(site, part, seen))];
}

/** @type {(site: Site, slot: Slot) => Shape | undefined} */
function ownShape(site, slot) {
  const { path, node, type } = slot;
  const particular = type.kind === "choice" && PARTICULAR[`${type.name} ${variantNameOf(node)}`];
  if (particular) return particular(site, path);
  /** @param {string} field */
  const hasPlaces = (field) => {
    const { node, type } = site.schema.child(slot, field) ?? {};
    const item = type?.kind === "list" ? type.item : type;
    return given(node) !== undefined && item?.kind === "tuple" && item.role === "position";
  };
  if (hasPlaces("center"))
    return (childOf(node, "size") ? rectangleShape : circleShape)(site, path);
  if (hasPlaces("at")) return markerShape(site, slot);
  if (hasPlaces("to")) return spanShape(site, slot);
  if (!hasPlaces("points")) return undefined;
  const points = site.schema.child(slot, "points")?.type;
  const isClosed = node?.name === "Polygon" || childOf(node, "closed")?.word === "true";
  const fewest = isClosed ? 3 : points?.kind === "list" ? points.fewest : 1;
  const isCurved = childOf(node, "smooth")?.word === "true";
  return lineShape(site, path, { fewest, isClosed, isCurved });
}

/** @type {(shape: Shape, index: number) => Shape} */
function numbered({ lines, handles }, index) {
  const suffix = ` (outline ${index + 1})`;
  /** @type {(handle: Handle) => Handle} */
  const relabelled = (handle) => ({
    ...handle,
    label: handle.label + suffix,
    becomes: handle.becomes && handle.becomes + suffix,
  });
  return { lines, handles: () => handles().map(relabelled) };
}

/** @type {(site: Site, slot: Slot, handles: Handle[]) => Handle[]} That of a pad or a lake. */
function levelHandles(site, slot, handles) {
  const middle = handles.find(({ role }) => role === "move")?.at;
  const level = site.schema.child(slot, "level") ?? site.schema.child(slot, "height");
  if (!middle || !level || !site.schema.child(slot, "area")) return [];
  const isLake = level.field?.name === "level";
  const handle = heightHandle(site, isLake ? "Level" : "Height", middle, level.path);
  const built = isLake ? builtLevel(site, middle) : undefined;
  return [{ ...handle, height: level.node?.number ?? built ?? handle.height, coordinates: [] }];
}

/** @type {(site: Site, middle: Point) => number | undefined} That of the nearest lake. */
function builtLevel(site, middle) {
  /** @type {(outline: number[][]) => number} */
  const gapTo = (outline) =>
    distance(middle, middleOf(outline.map((it) => [it[0], it[it.length - 1]])));
  const lakes = site.manifest?.lakes ?? [];
  return lakes.toSorted((a, b) => gapTo(a.outline) - gapTo(b.outline))[0]?.level;
}

// Strokes of paint: a `Path` that is added to one material's mask and cut out of later ones.

import { distanceToLine, subdivided } from "../plane.js";
import { insert, remove, set } from "../recipe/change.js";
import { call, entriesAt, find, itemsOf, labelOf, list, pointOf, spell } from "../recipe/node.js";
import { maskShape, partsOf } from "./area.js";
import { keyOf } from "./thing.js";

/** @import { Change } from "../recipe/change.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Field, Handle, Kind, Thing } from "./thing.js" */
/** @typedef {{ material: number, path: Path, isCut: boolean }} Copy One use of a stroke. */

/** @type {Kind} */
export const paint = {
  noun: "Paint",
  findAll(site) {
    /** @type {Map<string, Copy[]>} */
    const strokes = new Map();
    for (const copy of allCopies(site.root)) {
      const spelling = spell(find(site.root, copy.path));
      strokes.set(spelling, [...(strokes.get(spelling) ?? []), copy]);
    }
    return [...strokes.values()].map((copies, index) => paintThing(site, copies, index));
  },
};

/** @type {(root: Node) => string[]} */
export const materialsOf = (root) =>
  entriesAt(root, ["materials"]).map(({ node }) => labelOf(node) ?? "");

/** @type {(root: Node, material: number, stroke: Node) => Change[]} */
export function painting(root, material, stroke) {
  const masks = entriesAt(root, ["materials"]).map(({ path }) => [...path, "mask"]);
  const cuts = masks.slice(material + 1).map((mask) => joining(root, mask, "All", stroke));
  // The first material lies wherever no other does.
  return material === 0 ? cuts : [joining(root, masks[material], "Any", stroke), ...cuts];
}

/** @type {(root: Node, path: Path, joiner: "All" | "Any", stroke: Node) => Change} */
function joining(root, path, joiner, stroke) {
  const part = joiner === "All" ? call("Not", stroke) : stroke;
  const joint = jointFor(root, path, joiner, stroke);
  if (joint) {
    return insert([...joint, 0], part);
  }
  const mask = find(root, path);
  return set(path, call(joiner, list(mask ? [mask, part] : [part])));
}

/**
 * The `All` or `Any` that can take a stroke. The order of strokes that do not meet does not matter,
 * so it may lie under such ones, and masks nest only where paint goes over paint.
 * @type {(root: Node, path: Path, joiner: string, stroke: Node) => Path | undefined}
 */
function jointFor(root, path, joiner, stroke) {
  const kind = find(root, path)?.name;
  if (kind === joiner) {
    return path;
  }
  const [first, ...rest] = kind === "All" || kind === "Any" ? partsOf(root, path) : [];
  const others = rest.map((part) => (kind === "All" ? partsOf(root, part)[0] : part));
  const areStrokes = kind === "Any" || rest.every((part) => find(root, part)?.name === "Not");
  const isClear = areStrokes && others.every((other) => areApart(stroke, find(root, other)));
  return first && isClear ? jointFor(root, first, joiner, stroke) : undefined;
}

/** @type {(stroke: Node, other: Node | undefined) => boolean} False unless both are a `Path`. */
function areApart(stroke, other) {
  if (other?.name !== "Path") {
    return false;
  }
  const [ours, theirs] = [stroke, other].map(({ fields }) => ({
    points: itemsOf(fields?.points).map(pointOf),
    reach: (fields?.radius?.number ?? 0) + (fields?.blend?.number ?? 0),
  }));
  const reach = ours.reach + theirs.reach;
  // No place on our line is more than a tenth of the reach from one of these.
  const places = subdivided(ours.points, reach / 5);
  return places.every((place) => distanceToLine(place, theirs.points) > 1.1 * reach);
}

/** @type {(root: Node) => Copy[]} In the order of the text. */
function allCopies(root) {
  return entriesAt(root, ["materials"]).flatMap(({ path }, material) =>
    copiesIn(root, material, [...path, "mask"]),
  );
}

/** @type {(root: Node, material: number, path: Path) => Copy[]} */
function copiesIn(root, material, path) {
  const kind = find(root, path)?.name;
  if (kind === "Path") {
    return [{ material, path, isCut: find(root, path.slice(0, -1))?.name === "Not" }];
  }
  const parts = kind === "Named" ? [] : partsOf(root, path);
  return parts.flatMap((part) => copiesIn(root, material, part));
}

/** @type {(site: Site, copies: Copy[], index: number) => Thing} */
function paintThing(site, copies, index) {
  const [first] = copies;
  const material = materialsOf(site.root)[first.isCut ? 0 : first.material];
  const shape = maskShape(site, first.path);
  /** @type {(changes: Change[]) => Change[]} */
  const toAll = (changes) => copies.flatMap((copy) => moved(changes, first.path, copy.path));
  return {
    key: keyOf(first.path),
    title: `Paint ${material} #${index + 1}`,
    paths: copies.map((copy) => copy.path),
    isStroke: true,
    removal: erasing(site.root, copies),
    lines: shape.lines,
    handles: () => shape.handles().map((handle) => spreadHandle(handle, toAll)),
    fields: shape.fields.map((field) => spreadField(field, toAll)),
  };
}

/** @type {(changes: Change[], from: Path, to: Path) => Change[]} */
function moved(changes, from, to) {
  return changes.map((change) => ({ ...change, path: [...to, ...change.path.slice(from.length)] }));
}

/** @type {(field: Field, toAll: (changes: Change[]) => Change[]) => Field} */
const spreadField = (field, toAll) => ({ ...field, change: (to) => toAll(field.change(to)) });

/** @type {(handle: Handle, toAll: (changes: Change[]) => Change[]) => Handle} */
function spreadHandle({ moveTo, removal, fields, ...handle }, toAll) {
  return {
    ...handle,
    moveTo: moveTo && ((to) => toAll(moveTo(to))),
    removal: removal && (() => toAll(removal())),
    fields: fields?.map((field) => spreadField(field, toAll)),
  };
}

/** @type {(root: Node, copies: Copy[]) => Change[] | undefined} None if a mask would be empty. */
function erasing(root, copies) {
  const parts = copies.map(({ path, isCut }) => (isCut ? path.slice(0, -1) : path));
  const hasCompany = parts.every((part) => (find(root, part.slice(0, -1))?.list?.length ?? 0) > 1);
  return hasCompany ? parts.toReversed().map(remove) : undefined;
}

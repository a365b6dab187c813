// The parts of a recipe that can be selected, in the order of its schema.

import { distanceToLine } from "../plane.js";
import { childOf, entriesAt, itemsOf, pointOf, variantNameOf } from "../recipe/node.js";
import { nameOf } from "../schema/schema.js";
import { shapeOf } from "./shape.js";
import { SHAPELESS, keyOf } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Path } from "../recipe/node.js" */
/** @import { Slot } from "../schema/schema.js" */
/** @import { Site } from "../site.js" */
/** @import { Thing } from "./thing.js" */
/** @typedef {{ list?: Slot, things: Thing[], unlisted: number }} Section Or one field alone. */

/** Of the strokes of paint, only the newest are listed. */
const LISTED_STROKES = 12;
/** The fields that are things of their own, though they are no lists. */
const OWN_THINGS = ["control", "base", "curve", "landscape", "water", "output"];
/** @type {Record<string, string | undefined>} By list or variant, where its name would not do. */
const NOUNS = { Flatten: "Pad", falls: "Waterfall", paint: "Stroke" };

/** @type {(slot: Slot) => boolean} Whether it is listed, and so is left out of its holder's form. */
export const isListed = (slot) =>
  isSection(slot) || (slot.path.length === 1 && OWN_THINGS.includes(String(slot.path[0])));

/** @type {(slot: Slot) => boolean} */
function isSection({ path, type }) {
  if (type.kind !== "list" && type.kind !== "map") return false;
  const isTopLevel = path.length === 1 || (path.length === 2 && path[0] === "water");
  return isTopLevel && (type.item.kind === "choice" || type.item.kind === "record");
}

/** @type {(site: Site) => Section[]} */
export function sectionsOf(site) {
  const root = site.schema.rootOf(site.root);
  return [{ things: [thingIn(site, root)], unlisted: 0 }, ...sectionsIn(site, root)];
}

/** @type {(site: Site, holder: Slot) => Section[]} */
function sectionsIn(site, holder) {
  const listed = site.schema.children(holder).filter(isListed);
  return listed.flatMap((slot) => {
    if (!isSection(slot)) {
      return [{ things: [thingIn(site, slot)], unlisted: 0 }, ...sectionsIn(site, slot)];
    }
    const entries = entriesAt(site.root, slot.path);
    const shown = slot.path[0] === "paint" ? entries.slice(-LISTED_STROKES) : entries;
    const things = shown.flatMap(({ path }) => thingAt(site, path) ?? []);
    return [{ list: slot, things, unlisted: entries.length - shown.length }];
  });
}

/** @type {(site: Site, path: Path) => Thing | undefined} */
export function thingAt(site, path) {
  const slot = site.schema.slotAt(site.root, path);
  return slot && (slot.node || slot.field) && thingIn(site, slot);
}

/** @type {(site: Site, slot: Slot) => Thing} */
function thingIn(site, slot) {
  const { path, node, field } = slot;
  const isItem = path.length > 0 && !field;
  return {
    ...(site.isGrid && path.length > 0 ? shapeOf(site, slot) : SHAPELESS),
    path,
    key: keyOf(path),
    title: isItem ? titleOfItem(slot) : titleOfField(slot),
    isItem,
    isStroke: path[0] === "paint" || ["Raise", "Smooth"].includes(node?.name ?? ""),
  };
}

/** @type {(word: string) => string} */
export const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/** @type {(list: Path) => string} Such as "Material". */
export function nounFor(list) {
  const name = String(list.at(-1));
  return NOUNS[name] ?? capitalized(name.replace(/s$/, ""));
}

/** @param {Slot} slot */
function titleOfField({ field, node }) {
  if (!field) return "Terrain";
  return node?.name === "Heights" ? "Control heights" : capitalized(field.name);
}

/** @param {Slot} slot */
function titleOfItem(slot) {
  const { path, node, type } = slot;
  const isMask = type.kind === "choice" && type.name === "Mask";
  const variant = isMask ? undefined : variantNameOf(node);
  const isLowering = variant === "Raise" && (childOf(node, "height")?.number ?? 0) < 0;
  const noun = isLowering
    ? "Lower"
    : variant
      ? (NOUNS[variant] ?? variant)
      : nounFor(path.slice(0, -1));
  const name = nameOf(slot) ?? (isMask ? childOf(node, 0)?.text : undefined);
  const inks = path[0] === "paint" ? ["material", "scatter", "cover"] : [];
  const ink = inks.flatMap((field) => childOf(node, field)?.text ?? []);
  const eraser = childOf(node, "erase")?.word === "true" ? ["erasing"] : [];
  return [noun, ...eraser, ...ink, name ?? `#${Number(path.at(-1)) + 1}`].join(" ");
}

/** @type {(site: Site, place: Point) => Thing | undefined} The topmost stroke of paint there. */
export function strokeAt(site, place) {
  const index = itemsOf(childOf(site.root, "paint")).findLastIndex((stroke) => {
    const points = itemsOf(childOf(stroke, "points")).map(pointOf);
    return distanceToLine(place, points) <= (childOf(stroke, "radius")?.number ?? 0) + site.step;
  });
  return index < 0 ? undefined : thingAt(site, ["paint", index]);
}

// What every kind of thing gives the editor, and the parts that they build it from.

import { remove, set } from "../recipe/change.js";
import { find, labelOf, number, point, pointOf, text } from "../recipe/node.js";

/** @import { Point } from "../plane.js" */
/** @import { Change } from "../recipe/change.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */

/** @typedef {number | string | boolean | undefined} Value */
/**
 * @typedef {object} Field A number or a name to type over, or a flag to tick.
 * @property {string} label Unique in its thing or handle.
 * @property {string} unit
 * @property {Value} value As written.
 * @property {number | string} [fallback] What holds if it is left out. Without one, it is needed.
 * @property {(value: Value) => Change[]} change
 */
/**
 * @typedef {object} Handle
 * @property {string} label Unique in its thing.
 * @property {"point" | "add" | "move" | "size" | "height"} role
 * @property {Point} at
 * @property {number} [height] Without one, it lies on the ground.
 * @property {boolean} [isAbove] It is drawn a little higher, clear of another handle.
 * @property {(to: Point) => Change[]} [moveTo]
 * @property {(height: number) => Change[]} [liftTo]
 * @property {() => Change[]} [removal]
 * @property {string} [becomes] The handle that stands for it after it has been used.
 * @property {Field[]} [fields]
 */
/**
 * @typedef {object} Shape
 * @property {Point[][]} lines
 * @property {() => Handle[]} handles
 * @property {Field[]} fields
 */
/**
 * @typedef {object} Identity
 * @property {string} key
 * @property {string} title
 * @property {Path[]} paths The values that an edit of it can change.
 * @property {Change[]} [removal]
 * @property {boolean} [isStroke] There may be hundreds of those, so they are drawn faintly.
 */
/** @typedef {Identity & Shape} Thing */
/**
 * @typedef {object} Kind
 * @property {string} noun
 * @property {Path[]} [targets] Where a new one goes, if that may be an inherited value.
 * @property {(site: Site) => Thing[]} findAll
 */
/**
 * @typedef {object} Addition
 * @property {Path} list
 * @property {Node} item
 * @property {Change[]} [preparation] What has to be there first.
 */
/** @typedef {Kind & { fromLine: (site: Site, points: Point[], name: Node) => Addition }} LineKind */
/** @typedef {Kind & { fromArea: (site: Site, area: Node, name: Node) => Addition }} AreaKind */

export const METRES = "m";
export const DEGREES = "°";

/** @type {(path: Path) => string} */
export const keyOf = (path) => JSON.stringify(path);

/** @type {(site: Site, noun: string, path: Path, name?: string) => Identity} Of a list's item. */
export function identify(site, noun, path, name = labelOf(find(site.root, path))) {
  return {
    key: keyOf(path),
    title: `${noun} ${name ?? `#${Number(path.at(-1)) + 1}`}`,
    paths: [path],
    removal: [remove(path)],
  };
}

/**
 * A number of the record at `owner`, labelled as the recipe spells it.
 * @type {(site: Site, owner: Path, key: string, unit: string, fallback?: number | string) => Field}
 */
export function numberField(site, owner, key, unit, fallback) {
  const path = [...owner, key];
  const node = find(site.root, path);
  const clearing = node ? [remove(path)] : [];
  return {
    label: key,
    unit,
    value: node?.number,
    fallback,
    change: (value) => (value === undefined ? clearing : [set(path, number(Number(value)))]),
  };
}

/** @type {(site: Site, owner: Path, key: string) => Field} One that is false unless written. */
export function flagField(site, owner, key) {
  const path = [...owner, key];
  return {
    label: key,
    unit: "",
    value: find(site.root, path)?.word === "true",
    change: (value) => [value ? set(path, { word: "true" }) : remove(path)],
  };
}

/** @type {(site: Site, owner: Path) => Field} */
export function nameField(site, owner) {
  const path = [...owner, "name"];
  const name = labelOf(find(site.root, owner));
  const clearing = name === undefined ? [] : [remove(path)];
  return {
    label: "name",
    unit: "",
    value: name ?? "",
    fallback: "none",
    change: (value) => (value === undefined ? clearing : [set(path, text(String(value)))]),
  };
}

/** @type {(prefix: string, pair: Point, change: (pair: Point) => Change[]) => Field[]} */
export function pairFields(prefix, [x, z], change) {
  return [
    { label: `${prefix}x`, unit: METRES, value: x, change: (to) => change([Number(to), z]) },
    { label: `${prefix}z`, unit: METRES, value: z, change: (to) => change([x, Number(to)]) },
  ];
}

/** @type {(site: Site, owner: Path, key: string) => Point} */
export const pointAt = (site, owner, key) => pointOf(find(site.root, [...owner, key]));

/** @type {(site: Site, label: string, at: Point, path: Path) => Handle} For the height at `path`. */
export function heightHandle(site, label, at, path) {
  const height = find(site.root, path)?.number;
  /** @type {(to: number) => Change[]} */
  const change = (to) => [set(path, number(to))];
  return {
    label,
    role: "height",
    at,
    height: height ?? site.heightAt(at),
    isAbove: true,
    liftTo: (to) => change(site.roundHeight(to)),
    fields: [{ label: "height", unit: METRES, value: height, change: (to) => change(Number(to)) }],
  };
}

/** @type {(site: Site, owner: Path) => { at: Point, handle: Handle, fields: Field[] }} */
export function centerParts(site, owner) {
  const at = pointAt(site, owner, "center");
  /** @type {(to: Point) => Change[]} */
  const move = (to) => [set([...owner, "center"], point(to))];
  return {
    at,
    handle: { label: "Move", role: "move", at, moveTo: (to) => move(site.round(to)) },
    fields: pairFields("center ", at, move),
  };
}

/**
 * An area's handles, and one over its middle for the height at `path`.
 * @type {(site: Site, handles: Handle[], label: string, path: Path) => Handle[]}
 */
export function withLevel(site, handles, label, path) {
  const middle = handles.find((handle) => handle.role === "move");
  if (!middle) {
    return handles;
  }
  return [...handles, { ...heightHandle(site, label, middle.at, path), fields: [] }];
}

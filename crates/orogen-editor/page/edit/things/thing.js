// What the editor shows of one part of a recipe, and the pieces that handles are made from.

import { set } from "../recipe/change.js";
import { find, number, point, pointOf } from "../recipe/node.js";

/** @import { Point } from "../plane.js" */
/** @import { Change } from "../recipe/change.js" */
/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */

/** @typedef {{ label: string, value?: number, change: (metres: number) => Change[] }} Coordinate */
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
 * @property {Coordinate[]} [coordinates]
 */
/** @typedef {{ lines: Point[][], handles: () => Handle[] }} Shape */
/**
 * @typedef {object} Identity
 * @property {Path} path
 * @property {string} key Its path, as text.
 * @property {string} title
 * @property {boolean} isItem It is one of a list or a map, and not a field.
 * @property {boolean} isStroke There may be hundreds of those, so they are drawn faintly.
 */
/** @typedef {Identity & Shape} Thing */

/** @type {Shape} */
export const SHAPELESS = { lines: [], handles: () => [] };

/** @type {(path: Path) => string} */
export const keyOf = (path) => JSON.stringify(path);

/** @type {(shapes: Shape[]) => Shape} */
export const joined = (shapes) => ({
  lines: shapes.flatMap((shape) => shape.lines),
  handles: () => shapes.flatMap((shape) => shape.handles()),
});

/** @type {(site: Site, owner: Path, key: string) => Point} */
export const pointAt = (site, owner, key) => pointOf(find(site.root, [...owner, key]));

/** @type {(site: Site, owner: Path, key: string) => number | undefined} */
export const numberAt = (site, owner, key) => find(site.root, [...owner, key])?.number;

/** @type {(at: Point, move: (to: Point) => Change[]) => Coordinate[]} */
export const coordinatesOf = ([x, z], move) => [
  { label: "x", value: x, change: (to) => move([to, z]) },
  { label: "z", value: z, change: (to) => move([x, to]) },
];

/** @type {(site: Site, label: string, path: Path) => Handle} For the place at `path`. */
export function placeHandle(site, label, path) {
  return {
    label,
    role: label === "Move" ? "move" : "point",
    at: pointOf(find(site.root, path)),
    moveTo: (to) => [set(path, point(site.round(to)))],
  };
}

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
    coordinates: [{ label: "height", value: height, change }],
  };
}

/** @type {(center: Point, at: Point, path: Path) => Handle} For the degrees at `path`. */
export function turnHandle([x, z], at, path) {
  /** @type {(to: Point) => number} */
  const degreesTo = (to) => Math.round((Math.atan2(to[1] - z, to[0] - x) * 180) / Math.PI);
  return { label: "Turn", role: "size", at, moveTo: (to) => [set(path, number(degreesTo(to)))] };
}

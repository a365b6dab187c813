// What stands at one place, and what reaches from one place to another.

import { between, plus, ring, turned } from "../plane.js";
import { set } from "../recipe/change.js";
import { number } from "../recipe/node.js";
import { heightHandle, numberAt, placeHandle, turnHandle } from "./thing.js";

/** @import { Slot } from "../schema/schema.js" */
/** @import { Site } from "../site.js" */
/** @import { Handle, Shape } from "./thing.js" */

/** The metres from a marker to its ring. */
const RING = 6;

/** @type {(site: Site, slot: Slot) => Shape} For whatever has an `at`. */
export function markerShape(site, slot) {
  const { path } = slot;
  const place = placeHandle(site, "Move", [...path, "at"]);
  const radius = Math.max(RING, 2 * site.step);
  const lines = [ring(place.at, radius)];
  const handles = [place];
  if (site.schema.child(slot, "turn")) {
    const side = plus(place.at, turned([3 * radius, 0], numberAt(site, path, "turn") ?? 0));
    lines.push([place.at, side]);
    handles.push(turnHandle(place.at, side, [...path, "turn"]));
  }
  const height = site.schema.child(slot, "height");
  const isLifted = height?.type.kind === "number" && height.type.role === "elevation";
  const lifting = () => (isLifted ? [heightHandle(site, "Height", place.at, height.path)] : []);
  return { lines, handles: () => [...handles, ...lifting()] };
}

/** @type {(site: Site, slot: Slot) => Shape} For whatever has a `from` and a `to`. */
export function spanShape(site, slot) {
  const from = placeHandle(site, "From", [...slot.path, "from"]);
  const to = placeHandle(site, "To", [...slot.path, "to"]);
  const rise = site.schema.child(slot, "height");
  /** @returns {Handle[]} */
  const crown = () => {
    if (!rise) return [];
    const base = (site.heightAt(from.at) + site.heightAt(to.at)) / 2;
    const height = base + (rise.node?.number ?? 0);
    /** @param {number} top */
    const liftTo = (top) => [set(rise.path, number(site.roundHeight(top - base)))];
    return [{ label: "Crown", role: "height", at: between(from.at, to.at, 0.5), height, liftTo }];
  };
  return { lines: [[from.at, to.at]], handles: () => [from, to, ...crown()] };
}

// The tools that build roads, and place what stands beside them.

import { distanceToLine } from "../../plane.js";
import { set } from "../../recipe/change.js";
import { entriesAt, labelOf, list, number, point, record, text, word } from "../../recipe/node.js";
import { thingAt } from "../../things/sections.js";
import { OUTLINES } from "./drawing.js";

/** @import { Point } from "../../plane.js" */
/** @import { Node, Path } from "../../recipe/node.js" */
/** @import { Site } from "../../site.js" */
/** @import { Drawing } from "./drawing.js" */

/** @type {Record<string, Record<string, Node> | undefined>} How each model stands in a row. */
const IN_A_ROW = { House: { every: number(24), pad: word(true) }, Fence: {} };
/** Metres. */
const HALF_A_HOUSE = 5;
const APART = { every: number(10) };

/** @type {Drawing} */
export const road = {
  noun: "Road",
  adds: "Road",
  forms: { Line: "Line" },
  options: { surface: { choice: "Surface", value: "Gravel" } },
  make: ({ site, points, name, chosen }) => ({
    list: ["layers"],
    item: record("Road", {
      name,
      points: list(points.map(point)),
      width: number(Math.ceil(Math.max(6, 1.5 * site.spacing))),
      surface: word(chosen.surface),
      bridge_above: number(4),
    }),
  }),
};

/** @type {Drawing} */
export const pin = {
  noun: "Pin",
  adds: "pins",
  forms: { Point: "Point" },
  hint: "Click on a road, and then drag the pin to the height that the road must have there.",
  make({ site, points: [at] }) {
    const way = wayAt(site, at, ["Road"]);
    if (!way) return "A pin goes on a road.";
    const height = number(site.roundHeight(site.heightAt(at)));
    const item = { fields: { at: point(at), height } };
    return { list: [...way.path, "pins"], item, owner: way.path };
  },
};

/** @type {Drawing} */
export const prop = {
  noun: "Prop",
  adds: "Prop",
  forms: { Point: "Point" },
  options: { model: { choice: "Model", value: "House" } },
  make({ site, points, chosen: { model } }) {
    const fields = { name: text(site.freeName(model)), model: word(model), at: point(points[0]) };
    const pad = model === "House" && { pad: word(true) };
    return { list: ["layers"], item: record("Prop", { ...fields, ...pad }) };
  },
};

/** @type {Drawing} */
export const row = {
  noun: "Row",
  adds: "Row",
  forms: { "Along a road or river": "Point", "Along points": "Line" },
  options: { model: { choice: "Model", value: "House" } },
  hint: "Click the road or the river to line, or else the row's points and the last one again.",
  make({ site, form, points, name, chosen: { model } }) {
    /** @type {(line: Record<string, Node>) => Node} */
    const lining = (line) =>
      record("Row", { name, model: word(model), ...line, ...(IN_A_ROW[model] ?? APART) });
    if (form === "Line")
      return { list: ["layers"], item: lining({ points: list(points.map(point)) }) };
    const way = wayAt(site, points[0], ["Road", "River"]);
    if (!way) return "There is no road or river there.";
    const along = text(labelOf(way.node) ?? site.freeName(way.node.name ?? ""));
    const preparation = labelOf(way.node) ? [] : [set([...way.path, "name"], along)];
    // A pad shares no cell with the road, whose slope would tilt it.
    const clear = (way.node.fields?.width?.number ?? 0) / 2 + HALF_A_HOUSE + 1.5 * site.spacing;
    const offset = model === "House" && { offset: number(Math.ceil(clear)) };
    return { preparation, list: ["layers"], item: lining({ along, ...offset }) };
  },
};

/** @type {Drawing} */
export const wood = {
  noun: "Wood",
  adds: "wood",
  forms: OUTLINES,
  options: { model: { choice: "Model", value: "Broadleaf" } },
  make({ site, area, name, chosen }) {
    const edge = number(site.lengthFor(1 / 100));
    const mask = { ...area, fields: { ...area.fields, blend: edge, warp: edge } };
    return { list: ["scatter"], item: { fields: { ...scatterRule(name, chosen.model), mask } } };
  },
};

/** @type {(name: Node, model: string) => Record<string, Node>} */
export const scatterRule = (name, model) => ({
  name,
  model: word(model),
  density: number(150),
  scale: point([0.7, 1.3]),
});

/** @type {(site: Site, at: Point, kinds: string[]) => { node: Node, path: Path } | undefined} */
function wayAt(site, at, kinds) {
  const layers = ["shape", "layers"].flatMap((field) => entriesAt(site.root, [field]));
  const ways = layers.filter(({ node }) => kinds.includes(node.name ?? ""));
  const gaps = ways.map(({ node, path }) => {
    const [line = []] = thingAt(site, path)?.lines ?? [];
    return distanceToLine(at, line) - (node.fields?.width?.number ?? 0) / 2;
  });
  const least = Math.min(...gaps);
  return least <= site.span / 50 ? ways[gaps.indexOf(least)] : undefined;
}

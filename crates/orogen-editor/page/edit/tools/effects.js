// What a stroke of each brush that shapes the ground does to the recipe.

import { call, list, number, record } from "../recipe/node.js";
import { adding } from "../things/addition.js";

/** @import { Change } from "../recipe/change.js" */
/** @import { Node } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Setting } from "./tool.js" */
/**
 * @typedef {object} Effect
 * @property {string} name
 * @property {boolean} [isPaint] It moves no ground, and has a harder edge.
 * @property {(site: Site) => Setting[]} settings Its strength, or what it paints.
 * @property {(site: Site, strokes: Record<string, Node>[]) => Change[]} changes
 * @property {(site: Site) => string | undefined} [obstacle] Why it cannot be used.
 * @property {(site: Site) => void} [conclude] Called as a stroke on that site is saved.
 */

export const raise = () =>
  layerEffect("Raise", "height", heightFor, (height, mask) =>
    record("Raise", { height: number(height), mask }),
  );

export const lower = () =>
  layerEffect("Lower", "depth", heightFor, (depth, mask) =>
    record("Raise", { height: number(-depth), mask }),
  );

export const smooth = () =>
  layerEffect("Smooth", "smoothing radius", smoothingFor, (radius, mask) =>
    record("Smooth", { radius: number(radius), mask }),
  );

/** @type {(site: Site) => number} */
const heightFor = (site) => site.lengthFor(1 / 100);

/** @type {(site: Site) => number} `Smooth` reaches 256 samples at most. */
const smoothingFor = (site) => Math.min(site.lengthFor(1 / 60, 3), site.lengthFor(0, 32));

/**
 * @param {string} name
 * @param {string} label That of its strength.
 * @param {(site: Site) => number} fallback
 * @param {(metres: number, mask: Node) => Node} layer
 * @returns {Effect}
 */
function layerEffect(name, label, fallback, layer) {
  /** @type {number | undefined} */
  let metres;
  return {
    name,
    settings: (site) => [
      { label, value: metres ?? fallback(site), set: (it) => (metres = Math.abs(Number(it))) },
    ],
    changes(site, strokes) {
      const paths = strokes.map((fields) => record("Path", fields));
      const mask = paths.length === 1 ? paths[0] : call("Any", list(paths));
      const item = layer(metres ?? fallback(site), mask);
      return adding(site.root, { list: ["layers"], item }).changes;
    },
  };
}

// What a stroke of each brush does to the recipe.

import { entriesAt, number, record } from "../recipe/node.js";
import { adding } from "../things/addition.js";
import { materialsOf, painting } from "../things/paint.js";

/** @import { Change } from "../recipe/change.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Setting } from "./tool.js" */
/**
 * @typedef {object} Effect
 * @property {string} name
 * @property {(site: Site) => Setting} setting Its strength, or its material.
 * @property {(site: Site, mask: Node) => Change[]} changes
 * @property {(site: Site) => string | undefined} [obstacle] Why it cannot be used.
 * @property {(site: Site) => Path[]} [targets]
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
    setting: (site) => ({
      label,
      value: metres ?? fallback(site),
      set: (value) => (metres = Math.abs(Number(value))),
    }),
    changes(site, mask) {
      const item = layer(metres ?? fallback(site), mask);
      return adding(site.root, { list: ["layers"], item }).changes;
    },
  };
}

/** @returns {Effect} */
export function paint() {
  let chosen = "";
  /** @param {Site} site */
  const indexIn = ({ root }) => {
    const names = materialsOf(root);
    return names.includes(chosen) ? names.indexOf(chosen) : names.length - 1;
  };
  return {
    name: "Paint",
    setting(site) {
      const choices = materialsOf(site.root);
      const value = choices[indexIn(site)] ?? "";
      return { label: "material", value, choices, set: (name) => (chosen = String(name)) };
    },
    obstacle: ({ root }) =>
      materialsOf(root).length < 2
        ? "To paint, give the recipe two `materials` or more."
        : undefined,
    changes: (site, mask) => painting(site.root, indexIn(site), mask),
    targets: (site) =>
      entriesAt(site.root, ["materials"])
        .slice(Math.max(indexIn(site), 1))
        .map(({ path }) => path),
  };
}

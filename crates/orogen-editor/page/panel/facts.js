// The chosen terrain's figures.

import { byId, element, setText } from "./dom.js";

/** @import { Viewer } from "../view/viewer.js" */

const FINEST = "The triangles of all tiles, each at its finest level of detail.";
const DRAWN =
  "The triangles drawn for this view. Tiles out of sight are left out, and far ones are " +
  "drawn at a coarser level of detail.";

/** @param {Viewer} viewer */
export function attachFacts(viewer) {
  const size = addRow("Size");
  const height = addRow("Height");
  const samples = addRow("Samples");
  const tiles = addRow("Tiles");
  const files = addRow("Files");
  addRow("Triangles");
  const finest = addRow("at full detail", FINEST);
  const drawn = addRow("in this view", DRAWN);

  viewer.addEventListener("frame", () => setText(drawn, figure(viewer.triangles)));
  viewer.addEventListener("loaded", () => {
    const { manifest } = viewer;
    byId("facts").hidden = !manifest;
    if (!manifest) return;
    const { min, max } = manifest.bounds;
    const bytes = sum(manifest.files.map((file) => file.bytes));
    const most = manifest.tiles.map(({ lods }) => Math.max(0, ...lods.map((it) => it.triangles)));
    setText(size, `${figure(max[0] - min[0], 1)} × ${figure(max[2] - min[2], 1)} m`);
    setText(height, `${figure(min[1], 1)} to ${figure(max[1], 1)} m`);
    setText(samples, manifest.resolution?.join(" × ") ?? "–");
    setText(tiles, manifest.tiles.length > 0 ? figure(manifest.tiles.length) : "no meshes");
    setText(files, bytes < 1e6 ? `${figure(bytes / 1e3)} kB` : `${figure(bytes / 1e6, 1)} MB`);
    setText(finest, sum(most) > 0 ? figure(sum(most)) : "–");
  });
}

/**
 * @param {string} name
 * @param {string} [explanation]
 * @returns {HTMLElement} The place for its value.
 */
function addRow(name, explanation) {
  const term = element("dt", "", name);
  const value = element("dd");
  if (explanation) {
    term.title = explanation;
    value.title = explanation;
  }
  const row = element("div");
  row.append(term, value);
  byId("facts").append(row);
  return value;
}

/** @param {number[]} values */
function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * @param {number} value
 * @param {number} [decimals]
 */
function figure(value, decimals = 0) {
  return value.toLocaleString("en", { maximumFractionDigits: decimals });
}

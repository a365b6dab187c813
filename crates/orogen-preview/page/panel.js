// The text around the view. Names and messages only ever become text nodes.

import { MODE, RAMP } from "./shaders.js";

/** @import { Manifest } from "./terrain.js" */
/**
 * @typedef {{ revision: number, progress: number | null, messages: string[] }} State
 * @typedef {{ terrains: Record<string, State>, messages: string[] }} Board
 */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tag: string, textContent: string, className?: string) => HTMLElement} */
const element = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });

/** @type {(message: string) => string} */
const severity = (message) => (message.startsWith("warning") ? "warning" : "error");

/** @type {(value: number, digits?: number) => string} */
const number = (value, digits = 0) => value.toLocaleString("en", { maximumFractionDigits: digits });

/** @param {string[]} messages */
export function showMessages(messages) {
  byId("messages").replaceChildren(
    ...messages.map((message) => element("pre", message, severity(message))),
  );
}

/**
 * @param {Board} board
 * @param {string | undefined} chosen
 */
export function showBoard({ terrains, messages }, chosen) {
  const links = Object.entries(terrains).map(([name, state]) => {
    const link = element(
      "a",
      name,
      state.progress === null ? state.messages.map(severity).join(" ") : "building",
    );
    link.setAttribute("href", `#${encodeURIComponent(name)}`);
    if (name === chosen) link.setAttribute("aria-current", "page");
    return link;
  });
  byId("terrains").replaceChildren(...links);
  const state = chosen === undefined ? undefined : terrains[chosen];
  showMessages([...messages, ...(state?.messages ?? [])]);
  const bar = byId("progress");
  bar.hidden = (state?.progress ?? null) === null;
  if (state?.progress) bar.setAttribute("value", String(state.progress));
  else bar.removeAttribute("value");
}

/**
 * @param {Manifest | undefined} manifest
 * @param {number} triangles
 */
export function showFacts(manifest, triangles) {
  if (!manifest) return byId("facts").replaceChildren();
  const {
    bounds: { min, max },
    resolution,
    tiles,
    files,
  } = manifest;
  const facts = [
    ["Size", `${number(max[0] - min[0], 1)} × ${number(max[2] - min[2], 1)} m`],
    ["Height", `${number(min[1], 1)} to ${number(max[1], 1)} m`],
    ...(resolution ? [["Samples", resolution.join(" × ")]] : []),
    ["Tiles", tiles.length > 0 ? number(tiles.length) : "no meshes"],
    ["Triangles", number(triangles)],
    ["Files", `${number(files.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6, 1)} MB`],
  ];
  byId("facts").replaceChildren(
    ...facts.flatMap(([name, value]) => [element("dt", name), element("dd", value)]),
  );
}

/**
 * @param {number} mode
 * @param {number} levels
 */
export function showLegend(mode, levels) {
  const bands = RAMP.map((_, band) => (band < 5 ? `${10 * band}–${10 * band + 10}°` : "50°+"));
  const names =
    mode === MODE.slope
      ? bands
      : mode === MODE.detail
        ? RAMP.slice(0, levels).map((_, level) => `Level ${level}`)
        : [];
  const swatches = names.map((name) => element("span", name));
  swatches.forEach((swatch, index) => (swatch.style.background = `rgb(${RAMP[index]})`));
  byId("legend").replaceChildren(...swatches);
  byId("legend").hidden = names.length === 0;
}

/**
 * Shows a point of the ground, and copies it as a recipe spells it.
 * @param {{ point: number[], slope: number } | undefined} found
 * @param {boolean} isProfile
 */
export async function showProbe(found, isProfile) {
  const probe = byId("probe");
  probe.hidden = !found;
  if (!found) return;
  const [x, y, z] = found.point.map((metres) => Number(metres.toFixed(1)));
  const spelt = isProfile ? `(${x}, ${y})` : `(${x}, ${z})`;
  const text = isProfile
    ? `x ${x}   y ${y}`
    : `x ${x}   z ${z}   height ${y} m   slope ${found.slope.toFixed(1)}°`;
  probe.textContent = text;
  const isCopied = await navigator.clipboard.writeText(spelt).then(
    () => true,
    () => false,
  );
  probe.textContent = `${text}   ${isCopied ? "copied " : ""}${spelt}`;
}

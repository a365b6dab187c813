// The views, and what their colours mean.

/** @import { Manifest } from "./manifest.js" */
/** @typedef {keyof typeof MODES} Mode */
/** @typedef {{ label: string, color: string }} Swatch */

/** Their numbers in the shaders. */
export const MODES = { shaded: 0, wireframe: 1, slope: 2, detail: 3, tiles: 4 };
/** The colours of the slope view's bands of ten degrees, and of the levels of detail. */
export const RAMP = [
  [86, 168, 108],
  [164, 200, 96],
  [238, 216, 96],
  [240, 160, 72],
  [220, 88, 72],
  [168, 96, 176],
];

export const TOO_FINE_COLOR = [140, 168, 208];
export const WEIGHT_COLOR = [255, 64, 160];

/** @type {(mode: Mode, manifest: Manifest | undefined, hasWeights: boolean) => Swatch[]} */
export function legendOf(mode, manifest, hasWeights) {
  const weights = hasWeights ? [swatch("0", [110, 110, 110]), swatch("1", WEIGHT_COLOR)] : [];
  if (mode === "wireframe") {
    return [swatch("Too small to outline: zoom in", TOO_FINE_COLOR), ...weights];
  }
  if (hasWeights) return weights;
  const labels = labelsOf(mode, manifest?.tiles[0]?.lods.length ?? 0);
  return labels.map((label, index) => swatch(label, RAMP[index]));
}

/** @type {(label: string, color: number[]) => Swatch} */
const swatch = (label, color) => ({ label, color: `rgb(${color})` });

/** @type {(mode: Mode, levels: number) => string[]} */
function labelsOf(mode, levels) {
  if (mode === "slope") return ["0–10°", "10–20°", "20–30°", "30–40°", "40–50°", "50°+"];
  if (mode === "detail") return RAMP.slice(0, levels).map((_, level) => `Level ${level}`);
  return [];
}

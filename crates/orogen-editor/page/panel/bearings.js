// The compass, the scale bar and a walker's whereabouts.

import { byId, setText, showText } from "./dom.js";

/** @import { Viewer } from "../view/viewer.js" */

const LONGEST_PIXELS = 120;

/** @param {Viewer} viewer */
export function attachBearings(viewer) {
  const show = () => {
    showCompass(viewer);
    showScale(viewer);
    showWhereabouts(viewer);
  };
  viewer.addEventListener("frame", show);
  viewer.addEventListener("loaded", show);
}

/** @param {Viewer} viewer */
function showCompass({ manifest, bearing }) {
  const compass = byId("compass");
  const hasNorth = manifest !== undefined && manifest.kind !== "profile";
  compass.toggleAttribute("hidden", !hasNorth);
  if (!hasNorth) return;
  compass.ariaLabel = `Facing ${Math.round(bearing) % 360}° from north`;
  byId("needle").setAttribute("transform", `rotate(${-bearing})`);
}

/** @param {Viewer} viewer */
function showWhereabouts({ feet }) {
  const [x, y, z] = feet?.map((metres) => metres.toFixed(1)) ?? [];
  showText(byId("whereabouts"), feet && `You stand at x ${x}   z ${z}   height ${y} m`);
}

/** @param {Viewer} viewer */
function showScale(viewer) {
  const point = middleOfView(viewer);
  const metresPerPixel = point ? viewer.metresPerPixel(point) : 0;
  byId("scale").hidden = !(metresPerPixel > 0);
  if (byId("scale").hidden) return;
  const metres = roundLength(LONGEST_PIXELS * metresPerPixel);
  setText(byId("length"), metres < 1000 ? `${metres} m` : `${metres / 1000} km`);
  byId("ruler").style.width = `${metres / metresPerPixel}px`;
}

/**
 * The ground in the middle of the view. Against the sky, no scale is true.
 * @param {Viewer} viewer
 */
function middleOfView(viewer) {
  if (!viewer.manifest) return undefined;
  if (viewer.manifest.kind === "profile") return viewer.manifest.bounds.min;
  const view = byId("view");
  return viewer.pick(view.clientWidth / 2, view.clientHeight / 2)?.point;
}

/**
 * The greatest length up to `most` that is 1, 2 or 5 times a power of ten.
 * @param {number} most
 */
function roundLength(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  const digit = [5, 2].find((digit) => digit * power <= most) ?? 1;
  return Number((digit * power).toPrecision(1));
}

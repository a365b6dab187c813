// Says what the view's colours mean.

import { byId, element, setText } from "./dom.js";

/** @import { Viewer } from "../view/viewer.js" */

/** @type {Record<string, string>} */
const CAPTIONS = {
  shaded: "",
  wireframe: "The edges of the triangles. A full-resolution grid is thinned with distance.",
  slope: "The ground's steepness.",
  detail:
    "The level of detail that each tile is drawn at, in the order of the recipe's lods. " +
    "Coarser ones take over with distance.",
  tiles: "The tiles that the terrain is exported in.",
};

/** An overlay takes the place of their colours. */
const COVERED = ["slope", "detail"];

export class Legend {
  #viewer;
  #mode = "shaded";
  #overlay = "";

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.addEventListener("loaded", () => this.#show());
  }

  /** @param {string} mode */
  setMode(mode) {
    this.#mode = mode;
    this.#show();
  }

  /** @param {string} caption Empty if there is no overlay. */
  setOverlay(caption) {
    this.#overlay = caption;
    this.#show();
  }

  #show() {
    const isCovered = this.#viewer.hasWeights && COVERED.includes(this.#mode);
    const caption = `${isCovered ? "" : CAPTIONS[this.#mode]} ${this.#overlay}`.trim();
    const isShown = caption !== "" && this.#viewer.manifest !== undefined;
    byId("legend").hidden = !isShown;
    if (!isShown) return;
    setText(byId("caption"), caption);
    byId("swatches").replaceChildren(...this.#viewer.legend().map(swatch));
  }
}

/** @param {{ label: string, color: string }} entry */
function swatch({ label, color }) {
  const made = element("span", "", label);
  made.style.setProperty("--swatch", color);
  return made;
}

// The controls of the view: its mode, what it shows, the camera and the side panel.

import { SHOWN_AT_FIRST } from "../view/terrain.js";
import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";

/** @import { Viewer } from "../view/viewer.js" */
/** @import { Legend } from "./legend.js" */
/** @import { Readout } from "./readout.js" */

/**
 * @param {Viewer} viewer
 * @param {Legend} legend
 * @param {Readout} readout
 */
export function attachToolbar(viewer, legend, readout) {
  attachForm("modes", (choices) => {
    const mode = /** @type {Parameters<Viewer["setMode"]>[0]} */ (choices.get("mode"));
    viewer.setMode(mode);
    legend.setMode(mode);
  });
  attachForm("shown", (choices) => {
    const names = Object.keys(SHOWN_AT_FIRST);
    viewer.setShown(Object.fromEntries(names.map((name) => [name, choices.has(name)])));
  });
  attachCamera(viewer, readout);
  attachFold();
}

/**
 * Applies a form's choices now and whenever they change. They outlast a reload.
 * @param {string} id
 * @param {(choices: FormData) => void} apply
 */
function attachForm(id, apply) {
  const form = /** @type {HTMLFormElement} */ (byId(id));
  const inputs = [...form.querySelectorAll("input")];
  const ticks = recall(id) ?? [];
  for (const [index, input] of inputs.entries()) input.checked = ticks[index] ?? input.checked;
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = () => {
    const ticks = inputs.map((input) => input.checked);
    remember(id, ticks);
    apply(new FormData(form));
  };
  apply(new FormData(form));
}

/**
 * @param {Viewer} viewer
 * @param {Readout} readout
 */
function attachCamera(viewer, readout) {
  const walk = /** @type {HTMLButtonElement} */ (byId("walk"));
  walk.onclick = () => {
    const { point } = readout;
    viewer.walk(point && [point[0], point[2]], point?.[1]);
    byId("view").focus();
  };
  byId("fly").onclick = () => viewer.fly();
  byId("reset").onclick = () => viewer.reset();
  viewer.addEventListener("frame", () => {
    walk.disabled = viewer.manifest?.kind === "profile";
    walk.ariaPressed = String(viewer.isWalking);
    byId("fly").ariaPressed = String(!viewer.isWalking);
  });
}

function attachFold() {
  const sidebar = byId("sidebar");
  byId("fold").onclick = () => {
    sidebar.hidden = !sidebar.hidden;
    byId("fold").ariaExpanded = String(!sidebar.hidden);
  };
}

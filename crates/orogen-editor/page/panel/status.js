// What is going on: the link to the watcher, the build's progress, and why the view may be empty.

import { byId, setText, showText } from "./dom.js";

/** @import { Board, State } from "../net/news.js" */
/** @import { Viewer } from "../view/viewer.js" */

/** @param {boolean} isLive */
export function showLink(isLive) {
  setText(byId("link"), isLive ? "live" : "watcher stopped");
  byId("stopped").hidden = isLive;
  byId("link").classList.toggle("live", isLive);
}

/**
 * @param {Board} board
 * @param {string | undefined} name The chosen terrain.
 * @param {State | undefined} state
 */
export function showStatus(board, name, state) {
  showProgress(state);
  showHint(hintFor(board, name, state));
}

/** @param {string | undefined} hint */
export function showHint(hint) {
  showText(byId("hint"), hint);
}

/**
 * Shows what the viewer has to say of its picture.
 * @param {Viewer} viewer
 */
export function attachNotice(viewer) {
  const show = () => showText(byId("notice"), viewer.notice);
  viewer.addEventListener("loaded", show);
  viewer.addEventListener("frame", show);
}

/** @param {State | undefined} state */
function showProgress(state) {
  const isBuilding = state !== undefined && state.progress !== null;
  byId("progress").hidden = !isBuilding;
  if (!isBuilding) return;
  setText(byId("task"), state.task ? `Building: ${state.task.name}` : "Building");
  byId("bar").setAttribute("value", String(state.task?.progress ?? state.progress));
}

/**
 * @param {Board} board
 * @param {string | undefined} name
 * @param {State | undefined} state
 */
function hintFor(board, name, state) {
  if (state) return state.manifest === null ? hintForUnbuilt(name, state) : undefined;
  if (Object.keys(board.terrains).length > 0) {
    return `There is no recipe “${name}”. Choose a terrain from the list.`;
  }
  if (!board.idle) return undefined;
  if (board.messages.length > 0) return "There is no terrain to show. The message below says why.";
  return (
    "There are no recipes yet. Save a .ron file in the pipeline folder, or run “orogen init” " +
    "for an example, and it will appear here."
  );
}

/**
 * @param {string | undefined} name
 * @param {State} state
 */
function hintForUnbuilt(name, { progress, messages }) {
  if (progress !== null) return `“${name}” will appear when it is built.`;
  if (messages.some((message) => message.startsWith("error"))) {
    return `“${name}” has not been built. Mend the error below and save.`;
  }
  return `The files of “${name}” are gone. Run “orogen build”, or change its recipe.`;
}

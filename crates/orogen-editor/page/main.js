// Puts the page together: the viewer, the panels around it, the watcher's news and the editor.

import { Choice } from "./panel/choice.js";
import { followNews } from "./net/news.js";
import { tokenInAddress } from "./panel/address.js";
import { attachBearings } from "./panel/bearings.js";
import { byId } from "./panel/dom.js";
import { attachFacts } from "./panel/facts.js";
import { Legend } from "./panel/legend.js";
import { showTerrains } from "./panel/list.js";
import { showMessages } from "./panel/messages.js";
import { Overlay } from "./panel/overlay.js";
import { Pins } from "./panel/pins.js";
import { Readout } from "./panel/readout.js";
import { attachNotice, showHint, showLink, showStatus } from "./panel/status.js";
import { notify } from "./panel/toasts.js";
import { attachToolbar } from "./panel/toolbar.js";
import { Viewer } from "./view/viewer.js";

/** @import { News } from "./net/news.js" */

const viewer = createViewer();
const choice = new Choice(viewer);
const legend = new Legend(viewer);
const overlay = new Overlay(viewer, legend);
const pins = new Pins(viewer);
const readout = new Readout(viewer);
attachToolbar(viewer, legend, readout);
attachBearings(viewer);
attachFacts(viewer);
attachNotice(viewer);
const editor = await startEditor();

/** @type {News} */
let news = { isLive: false };
let toldToEditor = "";

followNews(takeNews);
addEventListener("hashchange", update);
viewer.addEventListener("loaded", () => {
  overlay.follow(viewer.manifest && choice.name);
  showChosenMessages();
});

function createViewer() {
  try {
    return new Viewer(/** @type {HTMLCanvasElement} */ (byId("view")));
  } catch (error) {
    showHint("This browser cannot draw with WebGL2. `orogen preview` draws pictures without it.");
    throw error;
  }
}

async function startEditor() {
  const token = tokenInAddress();
  if (!token) return undefined;
  document.body.classList.add("editing");
  const { startEditing } = await import("./edit/editor.js");
  return startEditing({ viewer, token, notify });
}

/** @param {News} newer */
function takeNews(newer) {
  const isBack = newer.isLive && !news.isLive && news.board !== undefined;
  // A watcher that has started again has no undo, so the editor must read its recipe again.
  if (isBack) toldToEditor = "";
  if (isBack) choice.forgetVersion();
  news = newer;
  showLink(news.isLive);
  update();
}

function update() {
  const { board } = news;
  if (!board) return;
  const before = choice.name;
  choice.follow(board);
  if (choice.name !== before) readout.clear();
  document.title = choice.name === undefined ? "Orogen" : `${choice.name} – Orogen`;
  showTerrains(board, choice.name);
  showStatus(board, choice.name, choice.state);
  showChosenMessages();
  tellEditor();
}

function showChosenMessages() {
  showMessages([...(news.board?.messages ?? []), ...(choice.state?.messages ?? [])], pins);
}

/** Progress alone is no news to the editor. */
function tellEditor() {
  const { name, state } = choice;
  const isBuilding = state?.progress !== null;
  const summary = JSON.stringify([name, { ...state, progress: isBuilding, task: null }]);
  if (summary === toldToEditor) return;
  toldToEditor = summary;
  editor?.follow(state && name, state);
}

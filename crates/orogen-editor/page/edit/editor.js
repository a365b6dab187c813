// Puts the editor together: the session, its tools, the marks over the view and the panels.

import { byId } from "../panel/dom.js";
import { attachKeys } from "./keys.js";
import { Marks } from "./marks.js";
import { createInspector } from "./panel/inspector.js";
import { createToolbar } from "./panel/toolbar.js";
import { middleOf } from "./plane.js";
import { attachPointer } from "./pointer.js";
import { Server } from "./recipe/server.js";
import { Session } from "./session.js";
import { Sight } from "./sight.js";
import { Toolbox } from "./tools/toolbox.js";

/** @import { State } from "../net/news.js" */
/** @import { Viewer } from "../view/viewer.js" */
/** @import { Notify } from "./session.js" */

/** @param {{ viewer: Viewer, token: string, notify: Notify }} page */
export function startEditing({ viewer, token, notify }) {
  const canvas = byId("view");
  const session = new Session(new Server(token), viewer, notify);
  const sight = new Sight(viewer, session);
  const toolbox = new Toolbox({ session, sight, viewer });
  const marks = new Marks(canvas, session, sight);
  const updateToolbar = createToolbar(session, toolbox);
  const updateInspector = createInspector(session, toolbox, choose);
  const drawSoon = onceAFrame(draw);
  let lastOutcome = "";

  attachPointer(byId("stage"), canvas, toolbox, drawSoon);
  attachKeys({ session, toolbox, canvas, showSelection });
  viewer.addEventListener("frame", draw);
  session.addEventListener("change", () => {
    updateToolbar();
    updateInspector();
    drawSoon();
  });
  addEventListener("focus", () => session.recipe?.reload());
  session.announce();

  function draw() {
    marks.draw(session.site && viewer.manifest && toolbox.tool.guides());
  }

  /** @param {string} key */
  function choose(key) {
    toolbox.take(toolbox.select);
    session.selection.choose(key);
    const pixels = session.selection.handles.map((handle) => sight.pixelOfHandle(handle));
    const isSeen = pixels.some((pixel) => pixel && isOnCanvas(pixel, canvas));
    if (!isSeen) showSelection();
  }

  function showSelection() {
    const { handle, handles } = session.selection;
    const places = (handle ? [handle] : handles).map(({ at }) => at);
    if (places.length > 0) viewer.lookAt(sight.pointAt(middleOf(places)));
  }

  /** @type {(name: string | undefined, state: State | undefined) => void} Takes the news. */
  function follow(name, state) {
    // Some text editors save by moving the file away, so a recipe that goes is not closed.
    if (name !== undefined && name !== session.recipe?.terrain) {
      toolbox.reset();
      session.open(name);
    }
    session.recipe?.reload();
    if (state?.progress !== null) return;
    const outcome = JSON.stringify([state.recipe, state.revision, state.manifest, state.messages]);
    if (outcome === lastOutcome) return;
    lastOutcome = outcome;
    session.drafts.concludeBuild();
  }

  return { follow };
}

/** @type {(pixel: number[], canvas: HTMLElement) => boolean} */
function isOnCanvas([x, y], { clientWidth, clientHeight }) {
  return x >= 0 && y >= 0 && x <= clientWidth && y <= clientHeight;
}

/** @type {(action: () => void) => () => void} */
function onceAFrame(action) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      action();
    });
  };
}

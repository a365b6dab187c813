// Puts the editor together: the session, its tools, the marks over the view and the panels.

import { byId } from "../panel/dom.js";
import { addThing } from "./commands.js";
import { attachKeys } from "./keys.js";
import { Marks } from "./marks.js";
import { createInspector } from "./panel/inspector.js";
import { pickVariant } from "./panel/swatches.js";
import { createToolbar } from "./panel/toolbar.js";
import { middleOf } from "./plane.js";
import { attachPointer } from "./pointer.js";
import { Server } from "./recipe/server.js";
import { Session } from "./session.js";
import { Sight } from "./sight.js";
import { Toolbox } from "./tools/toolbox.js";

/** @import { State } from "../net/news.js" */
/** @import { Viewer } from "../view/viewer.js" */
/** @import { Path } from "./recipe/node.js" */
/** @import { Slot } from "./schema/schema.js" */
/** @import { Notify } from "./session.js" */

/** @param {{ viewer: Viewer, token: string, notify: Notify }} page */
export function startEditing({ viewer, token, notify }) {
  const canvas = byId("view");
  const session = new Session(new Server(token), viewer, notify);
  const sight = new Sight(viewer, session);
  const toolbox = new Toolbox({ session, sight, viewer });
  const marks = new Marks(canvas, session, sight);
  const updateToolbar = createToolbar(session, toolbox);
  const updateInspector = createInspector({ session, toolbox, sight }, { choose, add });
  const drawSoon = onceAFrame(draw);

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
    marks.draw(session.site?.isGrid ? viewer.manifest && toolbox.tool.guides() : undefined);
  }

  /** @param {Slot} list What a tool can draw is drawn, and the rest starts in the view's middle. */
  async function add(list) {
    const { site } = session;
    const { type, path } = list;
    if (!site || (type.kind !== "list" && type.kind !== "map")) return;
    const name = String(path.at(-1));
    const variants = site.schema.variantsOf(type.item);
    const chosen =
      variants.length > 0 && (await pickVariant(session.server, `Add to ${name}`, "", variants));
    if (chosen === undefined) return;
    const isMask = type.item.kind === "choice" && type.item.name === "Mask";
    const tool = site.isGrid && !isMask && toolbox.toolThatAdds(chosen || name);
    toolbox.take(tool || toolbox.select);
    if (tool) return canvas.focus();
    const variant = variants.find((it) => it.name === chosen);
    addThing(session, list, sight.middle(), variant);
  }

  /** @param {Path} path */
  function choose(path) {
    toolbox.take(toolbox.select);
    session.selection.choose(path);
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
    session.follow(state);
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

// The panel beside the view: refused edits, details, the list of things and what was last saved.

import { byId, element, setText } from "../../panel/dom.js";
import { Details } from "./details.js";
import { createThings } from "./things.js";
import { createUnsaved } from "./unsaved.js";

/** @import { Session } from "../session.js" */
/** @import { Toolbox } from "../tools/toolbox.js" */

/**
 * @param {Session} session
 * @param {Toolbox} toolbox
 * @param {(key: string) => void} choose
 * @returns {() => void} What brings it up to date.
 */
export function createInspector(session, toolbox, choose) {
  const panel = byId("inspector");
  const updateUnsaved = createUnsaved(panel, session);
  const details = new Details(session, toolbox);
  panel.append(details.element);
  const updateThings = createThings(panel, session, choose);
  const status = element("p");
  status.id = "edit-status";
  status.role = "status";
  panel.append(status);

  return () => {
    const { recipe, drafts } = session;
    updateUnsaved();
    details.update();
    updateThings();
    setText(status, statusOf(session));
    status.classList.toggle("problem", drafts.problem !== undefined);
    panel.ariaBusy = String(Boolean(recipe?.isSaving || drafts.shown));
  };
}

/** @param {Session} session */
function statusOf({ recipe, drafts, report, isProposing }) {
  if (drafts.problem) return drafts.problem;
  if (recipe?.isSaving) return "Saving…";
  const draft = drafts.shown && (drafts.shown === "coarse" ? "a coarse draft" : "a draft");
  if (isProposing) return draft ? `Showing ${draft}. Esc cancels.` : "Esc cancels.";
  return draft && report ? `${report}. Showing ${draft} until it is built.` : report;
}

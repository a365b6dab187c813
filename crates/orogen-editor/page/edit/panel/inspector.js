// The panel beside the view: refused edits, details, the list of things and what was last saved.

import { byId, element, setText } from "../../panel/dom.js";
import { Details } from "./details.js";
import { createOutliner } from "./outliner.js";
import { createUnsaved } from "./unsaved.js";

/** @import { Session } from "../session.js" */
/** @import { Sight } from "../sight.js" */
/** @import { Toolbox } from "../tools/toolbox.js" */
/** @import { Actions } from "./outliner.js" */

/**
 * @param {{ session: Session, toolbox: Toolbox, sight: Sight }} parts
 * @param {Actions} actions
 * @returns {() => void} What brings it up to date.
 */
export function createInspector(parts, actions) {
  const { session } = parts;
  const panel = byId("inspector");
  const updateUnsaved = createUnsaved(panel, session);
  const details = new Details(parts);
  panel.append(details.element, details.doc);
  const updateOutliner = createOutliner(panel, session, actions);
  const status = element("p");
  status.id = "edit-status";
  status.role = "status";
  panel.append(status);

  return () => {
    const { recipe, drafts, build } = session;
    const problem = problemOf(session);
    updateUnsaved();
    details.update();
    updateOutliner();
    setText(status, problem ?? progressOf(session));
    status.classList.toggle("problem", problem !== undefined);
    panel.ariaBusy = String(Boolean(recipe?.isSaving || drafts.shown || build.isUnderWay));
  };
}

/** @param {Session} session */
function problemOf({ recipe, drafts, report, build, isProposing }) {
  const count = recipe?.waiting.length ?? 0;
  if (count > 0) {
    const edits = count === 1 ? "1 edit waits" : `${count} edits wait`;
    return `${edits} to be saved, so keep this page open. ${recipe?.problem}`;
  }
  if (drafts.problem) return drafts.problem;
  const { failure } = build;
  const isSettled = !build.isUnderWay && !isProposing && !recipe?.isSaving;
  return report && failure && isSettled ? `${report}, but the build fails: ${failure}` : undefined;
}

/** @param {Session} session */
function progressOf({ recipe, drafts, report, build, isProposing }) {
  if (recipe?.isSaving) return "Saving…";
  const draft = drafts.shown && (drafts.shown === "coarse" ? "a coarse draft" : "a draft");
  if (isProposing) return draft ? `Showing ${draft}. Esc cancels.` : "Esc cancels.";
  if (report && draft) return `${report}. Showing ${draft} until it is built.`;
  return report && build.isUnderWay ? `${report}. Building…` : report;
}

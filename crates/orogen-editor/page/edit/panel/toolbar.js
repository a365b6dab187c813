// The row of tools, with undo and redo.

import { byId, element } from "../../panel/dom.js";
import { button } from "./button.js";

/** @import { Session } from "../session.js" */
/** @import { Toolbox } from "../tools/toolbox.js" */

/** @type {(session: Session, toolbox: Toolbox) => () => void} Returns what brings it up to date. */
export function createToolbar(session, toolbox) {
  const bar = byId("edit-tools");
  /** @type {Map<string, HTMLButtonElement>} By the tool's key. */
  const buttons = new Map();
  for (const [name, tools] of Object.entries(toolbox.groups)) {
    for (const key of Object.keys(tools)) buttons.set(key, toolButton(toolbox, key));
    bar.append(
      group(
        name,
        Object.keys(tools).flatMap((key) => buttons.get(key) ?? []),
      ),
    );
  }
  const undo = button("Undo", () => toolbox.step("undo"));
  const redo = button("Redo", () => toolbox.step("redo"));
  bar.firstElementChild?.after(group("History", [undo, redo]));

  return () => {
    for (const [key, shown] of buttons) {
      shown.ariaPressed = String(toolbox.toolFor(key) === toolbox.tool);
      shown.disabled = !session.site?.isGrid;
    }
    const { outline, waiting = [] } = session.recipe ?? {};
    const [back, forth] = [outline?.undo, outline?.redo].map(
      (it) => it && session.describeStep(it),
    );
    const unsaved = session.isProposing ? "the last point" : waiting.at(-1)?.label;
    showStep(undo, unsaved ?? back, "Ctrl+Z");
    showStep(redo, forth, "Ctrl+Shift+Z");
  };
}

/** @type {(toolbox: Toolbox, key: string) => HTMLButtonElement} */
function toolButton(toolbox, key) {
  const name = toolbox.toolFor(key)?.name ?? "";
  const made = button(name, () => {
    toolbox.take(toolbox.toolFor(key) ?? toolbox.select);
    byId("view").focus();
  });
  const hasKey = key.length === 1;
  made.title = hasKey ? `${name} (${key})` : name;
  made.ariaKeyShortcuts = hasKey ? key : null;
  return made;
}

/** @type {(name: string, buttons: HTMLElement[]) => HTMLElement} */
function group(name, buttons) {
  const made = element("div", "segments");
  made.role = "group";
  made.ariaLabel = name;
  made.append(...buttons);
  return made;
}

/**
 * A disabled button would lose the focus.
 * @type {(shown: HTMLElement, label: string | null | undefined, keys: string) => void}
 */
function showStep(shown, label, keys) {
  shown.ariaDisabled = String(!label);
  shown.title = `${shown.textContent}${label ? ` ${label}` : ""} (${keys})`;
}

// The editor's keys.

/** @import { Session } from "./session.js" */
/** @import { Toolbox } from "./tools/toolbox.js" */
/**
 * @typedef {object} Parts
 * @property {Session} session
 * @property {Toolbox} toolbox
 * @property {HTMLElement} canvas
 * @property {() => void} showSelection Turns the camera to it.
 */

/** @param {Parts} parts */
export function attachKeys(parts) {
  const { session, toolbox, canvas } = parts;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (isTyping(event) || !(history(toolbox, event) || command(parts, event))) return;
    event.preventDefault();
    session.announce();
  };
  // On the way down, so that the camera gets only the keys that are left.
  addEventListener("keydown", onKey, { capture: true });
  canvas.addEventListener("keyup", ({ key }) => {
    if (key.startsWith("Arrow") || key === "Enter") toolbox.tool.keyUp?.();
  });
  canvas.addEventListener("blur", () => toolbox.tool.keyUp?.());
}

/** @type {(event: KeyboardEvent) => boolean} */
function isTyping({ target, ctrlKey, metaKey }) {
  if (document.querySelector("dialog")) return true;
  if (target instanceof HTMLSelectElement) return !ctrlKey && !metaKey;
  if (!(target instanceof HTMLInputElement) || target.type !== "text") return false;
  // Once a value is entered, undo is that of the recipe again.
  return !(ctrlKey || metaKey) || target.value !== target.defaultValue;
}

/** @type {(toolbox: Toolbox, event: KeyboardEvent) => boolean} */
function history(toolbox, { key, ctrlKey, metaKey, shiftKey, altKey }) {
  const letter = key.toUpperCase();
  if (!(ctrlKey || metaKey) || altKey || (letter !== "Z" && letter !== "Y")) return false;
  toolbox.step(letter === "Y" || shiftKey ? "redo" : "undo");
  return true;
}

/** @type {(parts: Parts, event: KeyboardEvent) => boolean} */
function command(parts, event) {
  const { session, toolbox, canvas, showSelection } = parts;
  // AltGr, with which many keyboards type [ and ], counts as Control and Alt.
  if (!session.site || event.metaKey || (event.ctrlKey && !event.altKey)) return false;
  const letter = event.altKey ? "" : event.key.toUpperCase();
  const tool = session.site.isGrid && toolbox.toolFor(letter);
  if (tool) {
    toolbox.take(tool);
    canvas.focus();
  } else if (letter === "F") {
    showSelection();
  } else if (event.key === "PageDown" || event.key === "PageUp") {
    return passToHandle(parts, event.key === "PageDown" ? 1 : -1);
  } else if (event.key === "Escape") {
    return escape(parts);
  } else {
    const isForTool = event.target === canvas || ["Delete", "[", "]"].includes(event.key);
    return isForTool && toolbox.tool.key(event, [canvas.clientWidth / 2, canvas.clientHeight / 2]);
  }
  return true;
}

/** @type {(parts: Parts, step: number) => boolean} */
function passToHandle({ session, toolbox, canvas }, step) {
  const { selection } = session;
  if (selection.handles.length === 0) return false;
  toolbox.tool.keyUp?.();
  const { handles, handle } = selection;
  const index = handle ? handles.indexOf(handle) + step : Math.min(step, 0);
  selection.chooseHandle(handles.at(index % handles.length)?.label);
  canvas.focus();
  return true;
}

/** @type {(parts: Parts) => boolean} Backs out of one thing at a time. */
function escape({ session: { selection }, toolbox }) {
  if (toolbox.tool.cancel()) return true;
  if (toolbox.tool !== toolbox.select) toolbox.take(toolbox.select);
  else if (selection.handle) selection.chooseHandle(undefined);
  else if (selection.thing) selection.choose(undefined);
  else return false;
  return true;
}

// Passing messages.

import { byId, element } from "./dom.js";

const LEAST_MILLISECONDS = { info: 3000, error: 8000 };
const MILLISECONDS_A_LETTER = 30;

/**
 * Shows a message for long enough to read it, in place of the last one of its kind.
 * @param {string} text
 * @param {"info" | "error"} [kind]
 */
export function notify(text, kind = "info") {
  const toast = element("p", `card ${kind}`, text);
  byId("toasts").querySelector(`.${kind}`)?.remove();
  byId("toasts").append(toast);
  setTimeout(() => toast.remove(), LEAST_MILLISECONDS[kind] + MILLISECONDS_A_LETTER * text.length);
}

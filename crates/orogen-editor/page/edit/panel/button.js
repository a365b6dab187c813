// A button.

import { element } from "../../panel/dom.js";

/** @type {(text: string, onClick: () => void, className?: string) => HTMLButtonElement} */
export function button(text, onClick, className = "") {
  const made = element("button", className, text);
  made.type = "button";
  made.onclick = onClick;
  return made;
}

// The list of the recipe's things.

import { KeyedList, element, setText } from "../../panel/dom.js";
import { button } from "./button.js";

/** @import { Session } from "../session.js" */

/**
 * @param {HTMLElement} parent
 * @param {Session} session
 * @param {(key: string) => void} choose
 * @returns {() => void} What brings it up to date.
 */
export function createThings(parent, session, choose) {
  const holder = element("nav");
  holder.id = "things";
  holder.ariaLabel = "Things in the recipe";
  holder.onkeydown = passFocus;
  parent.append(holder);
  const buttons = new KeyedList(holder, (key) => button("", () => choose(key)));

  return () => {
    const { things, selection } = session;
    const shown = buttons.update(things.map((thing) => thing.key));
    for (const [index, thing] of things.entries()) {
      setText(shown[index], thing.title);
      shown[index].ariaPressed = String(thing === selection.thing);
      // The list is one stop for Tab, however long it is.
      shown[index].tabIndex = thing === (selection.thing ?? things[0]) ? 0 : -1;
    }
  };
}

/** @param {KeyboardEvent} event */
function passFocus(event) {
  const from = /** @type {Element} */ (event.target);
  const to = { ArrowDown: from.nextElementSibling, ArrowUp: from.previousElementSibling }[
    event.key
  ];
  if (!(to instanceof HTMLElement)) return;
  event.preventDefault();
  to.focus();
}

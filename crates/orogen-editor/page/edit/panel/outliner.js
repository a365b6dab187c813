// The list of the recipe's things, with a button to add one to each of its lists.

import { KeyedList, element, setText } from "../../panel/dom.js";
import { capitalized } from "../things/sections.js";
import { keyOf } from "../things/thing.js";
import { button } from "./button.js";

/** @import { Path } from "../recipe/node.js" */
/** @import { Slot } from "../schema/schema.js" */
/** @import { Session } from "../session.js" */
/** @import { Section } from "../things/sections.js" */
/** @typedef {{ choose: (path: Path) => void, add: (list: Slot) => void }} Actions */
/** @typedef {{ key: string, text: string, kind: string, label?: string, act?: () => void }} Line */

/** @type {(parent: HTMLElement, session: Session, actions: Actions) => () => void} Gives its update. */
export function createOutliner(parent, session, actions) {
  const holder = element("nav");
  holder.id = "things";
  holder.ariaLabel = "Things in the recipe";
  holder.onkeydown = passFocus;
  parent.append(holder);
  /** @type {Map<string, Line>} */
  let lines = new Map();
  const buttons = new KeyedList(holder, (key) => button("", () => lines.get(key)?.act?.()));
  let lastSerial = 0;

  return () => {
    const { sections, selection } = session;
    const all = sections.flatMap((section) => linesOf(section, actions));
    lines = new Map(all.map((line) => [line.key, line]));
    const shown = buttons.update([...lines.keys()]);
    const selected = all.findIndex(({ key }) => key === selection.thing?.key);
    for (const [index, { text, kind, label }] of all.entries()) {
      setText(shown[index], text);
      Object.assign(shown[index], {
        className: kind,
        ariaLabel: label ?? null,
        title: label ?? "",
      });
      shown[index].ariaPressed = kind === "heading" ? null : String(index === selected);
      // The list is one stop for Tab, however long it is.
      shown[index].tabIndex = index === Math.max(selected, 0) ? 0 : -1;
    }
    if (selection.serial !== lastSerial) shown[selected]?.scrollIntoView({ block: "nearest" });
    lastSerial = selection.serial;
  };
}

/** @type {(section: Section, actions: Actions) => Line[]} */
function linesOf({ list, things, unlisted }, { choose, add }) {
  const kind = list ? "item" : "field";
  const lines = things.map(({ key, title, path }) => ({
    key,
    text: title,
    kind,
    act: () => choose(path),
  }));
  if (!list) return lines;
  const name = String(list.path.at(-1));
  const more = unlisted > 0 ? ` (${unlisted} more: click them on the ground)` : "";
  const heading = {
    key: `add ${keyOf(list.path)}`,
    text: capitalized(name) + more,
    kind: "heading",
  };
  return [{ ...heading, label: `Add to ${name}`, act: () => add(list) }, ...lines];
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

// The edits that were refused or overwritten, which wait here so that they are not lost.

import { KeyedList, element, setText } from "../../panel/dom.js";
import { describe } from "../recipe/change.js";
import { button } from "./button.js";

/** @import { Session, Unsaved } from "../session.js" */

const GONE = "What it changes is no longer in the recipe. Copy what you want of it.";

/** @type {(parent: HTMLElement, session: Session) => () => void} Returns what updates them. */
export function createUnsaved(parent, session) {
  const holder = element("div");
  holder.id = "unsaved";
  parent.append(holder);
  /** @type {(unsaved: Unsaved) => string} */
  const keyOf = ({ edit }) => JSON.stringify([edit.era, edit.label, edit.changes]);
  /** @type {Map<string, Unsaved>} */
  let shown = new Map();
  const cards = new KeyedList(holder, (key) =>
    card(session, /** @type {Unsaved} */ (shown.get(key))),
  );
  addEventListener("beforeunload", (event) => {
    if (session.hasUnsaved) event.preventDefault();
  });

  return () => {
    const here = session.unsaved.filter(({ terrain }) => terrain === session.recipe?.terrain);
    shown = new Map(here.map((unsaved) => [keyOf(unsaved), unsaved]));
    const elements = cards.update([...shown.keys()]);
    for (const [index, unsaved] of [...shown.values()].entries()) {
      const fits = session.changesFor(unsaved) !== undefined;
      setText(
        elements[index].getElementsByClassName("verdict")[0],
        fits || unsaved.edit.refactoring ? "" : GONE,
      );
      elements[index].getElementsByTagName("button")[0].hidden = !fits;
    }
  };
}

/** @type {(session: Session, unsaved: Unsaved) => HTMLElement} */
function card(session, unsaved) {
  const text = unsaved.edit.changes.map(describe).join("\n");
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    session.notify("Copied.");
  };
  const actions = element("div", "actions");
  actions.append(
    button("Apply again", () => session.retry(unsaved)),
    button("Copy", copy),
    button("Discard", () => session.discard(unsaved)),
  );
  const made = element("section", "unsaved");
  made.append(
    element("h2", "", unsaved.title),
    element("p", "", unsaved.reason),
    element("pre", "", text),
    element("p", "verdict"),
    actions,
  );
  return made;
}

// Errors and warnings: each with its advice first, and with the lines at fault folded away.

import { readMessage } from "../net/message.js";
import { KeyedList, byId, element, setHidden, setText, showText } from "./dom.js";

/** @import { Message } from "../net/message.js" */
/** @import { Pins } from "./pins.js" */

/** Cards are keyed by position, so that one keeps the focus when a save moves its line number. */
const cards = new KeyedList(byId("message-cards"), createCard);

/**
 * The message of a failed check gets a button that leads to its pin.
 * @param {string[]} texts As the terminal has them.
 * @param {Pins} pins
 */
export function showMessages(texts, pins) {
  const checks = [...pins.checks];
  const [errors, warnings] = ["error", "warning"].map((severity) =>
    texts.map(readMessage).filter((message) => message.severity === severity),
  );
  const messages = [...errors, ...warnings];
  const counts = [count(errors, "error"), count(warnings, "warning")];
  setText(byId("message-count"), counts.filter(Boolean).join(", "));
  setHidden(byId("messages"), messages.length === 0);
  for (const [index, card] of cards.update([...messages.keys()].map(String)).entries()) {
    const { severity, headline, advice, quotation } = messages[index];
    /** @type {(selector: string) => HTMLElement} */
    const part = (selector) => card.querySelector(selector) ?? card;
    card.className = `card message ${severity}`;
    setText(part("b"), headline);
    showText(part(".advice"), advice);
    setText(part("pre"), quotation);
    setText(part("summary"), quotation.match(/--> (.*)/)?.[1] ?? "More");
    setHidden(part("details"), quotation === "");
    const found = checks.findIndex(({ message }) => headline.includes(message));
    const check = found < 0 ? undefined : checks.splice(found, 1)[0];
    showText(part("button"), check && `Show check ${check.index + 1}`);
    part("button").onclick = () => check && pins.goTo(check.index);
  }
}

/** @type {(messages: Message[], noun: string) => string} */
const count = ({ length }, noun) => (length ? `${length} ${noun}${length > 1 ? "s" : ""}` : "");

function createCard() {
  const quotation = element("details");
  quotation.append(element("summary"), element("pre"));
  const card = element("div");
  card.append(element("button"), element("b"), element("p", "advice"), quotation);
  return card;
}

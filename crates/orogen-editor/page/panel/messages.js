// Errors and warnings, as the terminal has them.

import { KeyedList, byId, element, setText, showText } from "./dom.js";

/** @import { Pins } from "./pins.js" */

/** Cards are keyed by position, so that one keeps the focus when a save moves its line number. */
const cards = new KeyedList(byId("messages"), createCard);

/**
 * The message of a failed check gets a button that leads to its pin.
 * @param {string[]} messages
 * @param {Pins} pins
 */
export function showMessages(messages, pins) {
  const checks = [...pins.checks];
  const positions = [...messages.keys()].map(String);
  for (const [index, card] of cards.update(positions).entries()) {
    const text = messages[index];
    const [button, body] = /** @type {HTMLElement[]} */ ([...card.children]);
    card.className = `card message ${severity(text)}`;
    setText(body, text);
    const found = checks.findIndex(({ message }) => text.includes(message));
    const check = found < 0 ? undefined : checks.splice(found, 1)[0];
    showText(button, check && `Show check ${check.index + 1}`);
    button.onclick = () => check && pins.goTo(check.index);
  }
}

/** @param {string} message */
export function severity(message) {
  return message.startsWith("warning") ? "warning" : "error";
}

function createCard() {
  const card = element("div");
  card.append(element("button"), element("pre"));
  return card;
}

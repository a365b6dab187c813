// Errors and warnings, as the terminal has them.

import { KeyedList, byId, element, showText } from "./dom.js";

/** @import { Pins } from "./pins.js" */

const cards = new KeyedList(byId("messages"), createCard);

/**
 * The message of a failed check gets a button that leads to its pin.
 * @param {string[]} messages
 * @param {Pins} pins
 */
export function showMessages(messages, pins) {
  const checks = [...pins.checks];
  for (const [index, card] of cards.update(messages).entries()) {
    const found = checks.findIndex(({ message }) => messages[index].includes(message));
    const check = found < 0 ? undefined : checks.splice(found, 1)[0];
    const button = /** @type {HTMLElement} */ (card.querySelector("button"));
    showText(button, check && `Show check ${check.index + 1}`);
    button.onclick = () => check && pins.goTo(check.index);
  }
}

/** @param {string} message */
export function severity(message) {
  return message.startsWith("warning") ? "warning" : "error";
}

/** @param {string} message */
function createCard(message) {
  const card = element("div", `card message ${severity(message)}`);
  card.append(element("button"), element("pre", severity(message), message));
  return card;
}

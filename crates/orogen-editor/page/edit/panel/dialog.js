// Questions that have to be answered before the work goes on.

import { element } from "../../panel/dom.js";
import { button } from "./button.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string[]} lines
 * @property {string[]} [items] A list below them.
 * @property {string} [input] The label of a value to give.
 * @property {string[]} [choices] Without any, that value is typed.
 * @property {string[]} buttons
 */
/** @typedef {{ name: string, doc?: string, picture?: HTMLElement }} Card */

/** @type {(question: Question) => Promise<{ button: string, value: string } | undefined>} */
export function ask({ title, lines, items = [], input, choices = [], buttons }) {
  const list = element("ul");
  list.append(...items.map((item) => element("li", "", item)));
  const control = choices.length > 0 ? element("select") : element("input");
  control.append(...choices.map((choice) => new Option(choice, choice)));
  control.ariaLabel = input ?? null;
  const label = element("label", "", input);
  label.append(control);
  label.hidden = input === undefined;
  return show(title, (answer) => {
    const actions = buttons.map((text) =>
      button(text, () => answer({ button: text, value: control.value.trim() })),
    );
    control.onkeydown = (event) => {
      if (event.key !== "Enter" || choices.length > 0) return;
      event.preventDefault();
      actions[0].click();
    };
    return { body: [...lines.map((line) => element("p", "", line)), list, label], actions };
  });
}

/** @type {(title: string, cards: Card[]) => Promise<string | undefined>} The name of one. */
export function pick(title, cards) {
  return show(title, (answer) => {
    const grid = element("div", "cards");
    for (const { name, doc, picture } of cards) {
      const card = button("", () => answer(name));
      card.ariaLabel = name;
      card.append(...(picture ? [picture] : []), element("b", "", name), element("span", "", doc));
      grid.append(card);
    }
    return { body: [grid], actions: [] };
  });
}

/**
 * @template Answer
 * @param {string} title
 * @param {(answer: (value: Answer) => void) => { body: Element[], actions: Element[] }} fill
 * @returns {Promise<Answer | undefined>} Nothing if it is cancelled.
 */
function show(title, fill) {
  const dialog = element("dialog");
  dialog.ariaLabel = title;
  return new Promise((resolve) => {
    /** @param {Answer} [value] */
    const answer = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const { body, actions } = fill(answer);
    const footer = element("div", "actions");
    footer.append(
      ...actions,
      button("Cancel", () => answer()),
    );
    dialog.append(element("h2", "", title), ...body, footer);
    dialog.oncancel = () => answer();
    document.body.append(dialog);
    dialog.showModal();
  });
}

// Rows of labelled controls, and the doc of the one that is being looked at.

import { KeyedList, element, setText } from "../../panel/dom.js";
import { button } from "./button.js";
import { Control } from "./entry.js";
import { attachScrub } from "./scrub.js";

/** @import { Entry } from "./entry.js" */
/** @typedef {{ symbol: string, label: string, act: () => void }} Command A small button. */
/**
 * @typedef {object} Row
 * @property {string} key Unique in its form.
 * @property {string} label
 * @property {Entry[]} entries
 * @property {string} [doc]
 * @property {number} [depth] How many rows it lies within.
 * @property {Command[]} [commands]
 */

export class Form {
  element = element("div", "form");
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** @type {WeakMap<Element, Line>} */
  #lines = new WeakMap();
  #list = new KeyedList(this.element, (key) => this.#create(key));
  #explain;

  /** @param {(doc: string | undefined) => void} explain Takes that of a row which is looked at. */
  constructor(explain) {
    this.#explain = explain;
  }

  /**
   * @param {string} owner What the rows belong to.
   * @param {Row[]} rows
   */
  show(owner, rows) {
    /** @param {Row} row */
    const keyOf = ({ key, entries }) => JSON.stringify([owner, key, entries.map((it) => it.kind)]);
    this.#rows = new Map(rows.map((row) => [keyOf(row), row]));
    const shown = this.#list.update([...this.#rows.keys()]);
    for (const [index, line] of shown.entries()) this.#lines.get(line)?.show(rows[index]);
  }

  /** @param {string} key */
  #create(key) {
    const line = new Line(/** @type {Row} */ (this.#rows.get(key)));
    for (const event of ["pointerenter", "focusin"]) {
      line.element.addEventListener(event, () => this.#explain(line.row.doc));
    }
    this.#lines.set(line.element, line);
    return line.element;
  }
}

class Line {
  element = element("div", "row");
  #label = element("span", "name");
  #unit = element("span", "unit");
  #commands = element("span", "commands");
  #buttons = new KeyedList(this.#commands, (label) => this.#button(label));
  #controls;

  /** @param {Row} row */
  constructor(row) {
    this.row = row;
    this.#controls = row.entries.map((entry) => new Control(entry));
    const entries = element("span", "entries");
    entries.append(...this.#controls.map((control) => control.element));
    this.element.append(this.#label, entries, this.#commands, this.#unit);
    const isOneNumber = row.entries.length === 1 && row.entries[0].kind === "number";
    if (isOneNumber) attachScrub(this.#label, () => this.row.entries[0]);
  }

  /** @param {Row} row */
  show(row) {
    this.row = row;
    this.element.style.setProperty("--depth", String(row.depth ?? 0));
    setText(this.#label, row.label);
    setText(this.#unit, row.entries[0]?.number?.unit ?? "");
    for (const [index, control] of this.#controls.entries()) {
      control.show(row.entries[index]);
      control.element.ariaDescription = row.doc ?? null;
    }
    const commands = row.commands ?? [];
    const buttons = this.#buttons.update(commands.map(({ label }) => label));
    for (const [index, shown] of buttons.entries()) setText(shown, commands[index].symbol);
  }

  /** @param {string} label */
  #button(label) {
    const made = button("", () => this.row.commands?.find((it) => it.label === label)?.act());
    return Object.assign(made, { ariaLabel: label, title: label });
  }
}

// Rows of labelled values. What is being typed is left alone while the rest changes.

import { KeyedList, element, setText } from "../../panel/dom.js";

/** @import { Value } from "../things/thing.js" */
/**
 * @typedef {object} Row
 * @property {string} label
 * @property {string} unit
 * @property {Value} value Its type tells a flag and a name from a number.
 * @property {number | string} [fallback] Shown if it is empty. Without one, it may not be.
 * @property {string[]} [choices]
 * @property {() => (value: Value) => void} begin Called as typing begins. It gives what saves.
 */

/** The factor on a step of the arrow keys with Shift. */
const STRIDE = 10;

export class Form {
  element = element("div", "form");
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** @type {WeakMap<Element, Entry>} */
  #entries = new WeakMap();
  #list = new KeyedList(this.element, (key) => this.#create(key));

  /**
   * @param {string} owner What the rows belong to.
   * @param {Row[]} rows
   */
  show(owner, rows) {
    this.#rows = new Map(rows.map((row) => [JSON.stringify([owner, row.label, row.choices]), row]));
    const lines = this.#list.update([...this.#rows.keys()]);
    for (const [index, line] of lines.entries()) this.#entries.get(line)?.show(rows[index]);
  }

  /** @param {string} key */
  #create(key) {
    const entry = new Entry(/** @type {Row} */ (this.#rows.get(key)));
    this.#entries.set(entry.line, entry);
    return entry.line;
  }
}

class Entry {
  line = element("label");
  #unit = element("span", "unit");
  /** @type {((value: Value) => void) | undefined} Present while something is typed. */
  #save;
  #row;
  #control;

  /** @param {Row} row */
  constructor(row) {
    this.#row = row;
    this.#control = row.choices ? this.#menu(row.choices) : this.#input();
    this.#control.ariaLabel = row.label;
    this.line.append(element("span", "", row.label), this.#control, this.#unit);
  }

  /** @param {Row} row */
  show(row) {
    const control = this.#control;
    this.#row = row;
    setText(this.#unit, row.unit);
    if (this.#save) return;
    const text = String(row.value ?? "");
    if (control.value !== text) control.value = text;
    if (control instanceof HTMLSelectElement) return;
    control.defaultValue = text;
    control.checked = row.value === true;
    control.placeholder = String(row.fallback ?? "");
    control.ariaInvalid = null;
  }

  /** @param {string[]} choices */
  #menu(choices) {
    const menu = element("select");
    menu.append(...choices.map((choice) => new Option(choice, choice)));
    menu.onchange = () => this.#row.begin()(menu.value);
    return menu;
  }

  #input() {
    const input = element("input");
    if (typeof this.#row.value === "boolean") {
      input.type = "checkbox";
      input.onchange = () => this.#row.begin()(input.checked);
      return input;
    }
    input.autocomplete = "off";
    input.spellcheck = false;
    input.onfocus = () => input.select();
    input.oninput = () => (this.#save ??= this.#row.begin());
    input.onblur = () => this.#enter(input) || this.#revert();
    input.onkeydown = (event) => this.#press(input, event);
    input.onkeyup = ({ key }) => {
      if (key === "ArrowUp" || key === "ArrowDown") this.#enter(input);
    };
    return input;
  }

  /** @type {(input: HTMLInputElement, event: KeyboardEvent) => void} */
  #press(input, event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const from = this.#parse(input.value || input.placeholder);
    if (event.key === "Enter") {
      if (this.#enter(input)) input.select();
    } else if (event.key === "Escape") {
      if (this.#save) this.#revert();
      else document.getElementById("view")?.focus();
    } else if (step && typeof from === "number") {
      event.preventDefault();
      this.#save ??= this.#row.begin();
      input.value = String(Number((from + step * (event.shiftKey ? STRIDE : 1)).toFixed(3)));
    }
  }

  /** @type {(input: HTMLInputElement) => boolean} False if the text will not do. */
  #enter(input) {
    const save = this.#save;
    if (!save) return true;
    const value = this.#parse(input.value);
    const isCleared = input.value.trim() === "" && this.#row.fallback !== undefined;
    if (value === undefined && !isCleared) {
      input.ariaInvalid = "true";
      return false;
    }
    this.#save = undefined;
    save(value);
    return true;
  }

  #revert() {
    this.#save = undefined;
    this.show(this.#row);
  }

  /** @type {(typed: string) => Value} A number may have its unit, and a decimal comma. */
  #parse(typed) {
    const text = typed.trim();
    if (typeof this.#row.value === "string") return text || undefined;
    const digits = text.endsWith(this.#row.unit) ? text.slice(0, -this.#row.unit.length) : text;
    // "1,000" is as likely to be a thousand as to be one.
    const number = Number(digits.replace(/,(\d{1,2}\s*)$/, ".$1").replace("−", "-"));
    return digits.trim() !== "" && Number.isFinite(number) ? number : undefined;
  }
}

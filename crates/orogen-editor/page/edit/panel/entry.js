// One control of a form. What is being typed is left alone while the rest changes.

import { element, setText } from "../../panel/dom.js";

/** @import { NumberType } from "../schema/schema.js" */
/** @typedef {number | string | boolean | undefined} Value */
/**
 * @typedef {object} Saver
 * @property {(value: Value) => unknown} save
 * @property {(value: Value) => void} [propose] Shows a value that is being dragged.
 */
/**
 * @typedef {object} Entry
 * @property {"number" | "text" | "flag" | "menu" | "color" | "picture"} kind
 * @property {string} label Unique in its form.
 * @property {Value} value
 * @property {string} [fallback] Shown if it is empty. Without one, it may not be.
 * @property {NumberType} [number]
 * @property {string[]} [choices] Those of a menu.
 * @property {() => Promise<string | undefined>} [pick] Asks for another picture.
 * @property {() => Saver} begin Called as a change begins.
 */

/** The factor on a step of the arrow keys with Shift. */
const STRIDE = 10;

export class Control {
  /** @type {Saver | undefined} Present while something is typed. */
  #saver;

  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    this.element = this.#create();
    this.element.ariaLabel = entry.label;
  }

  /** @param {Entry} entry One of the same kind. */
  show(entry) {
    const control = this.element;
    this.entry = entry;
    if (this.#saver) return;
    const text = String(entry.value ?? "");
    if (control instanceof HTMLButtonElement)
      return setText(control, text || (entry.fallback ?? ""));
    if (control instanceof HTMLSelectElement) showChoices(control, entry);
    const shown = entry.kind === "color" ? text || "#808080" : text;
    if (control.value !== shown) control.value = shown;
    control.classList.toggle("unset", entry.value === undefined);
    if (control instanceof HTMLSelectElement) return;
    control.defaultValue = shown;
    control.checked = entry.value === true;
    control.placeholder = entry.fallback ?? "";
    control.ariaInvalid = null;
  }

  #create() {
    const { kind } = this.entry;
    if (kind === "picture") return this.#pictureButton();
    if (kind === "number" || kind === "text") return this.#textBox();
    const control = kind === "menu" ? element("select") : element("input");
    if (control instanceof HTMLInputElement) control.type = kind === "flag" ? "checkbox" : "color";
    control.onchange = () => {
      const isFlag = control instanceof HTMLInputElement && kind === "flag";
      this.entry.begin().save(isFlag ? control.checked : control.value || undefined);
    };
    return control;
  }

  #pictureButton() {
    const made = element("button", "picture");
    made.type = "button";
    made.onclick = async () => {
      const saver = this.entry.begin();
      const name = await this.entry.pick?.();
      if (name !== undefined) saver.save(name);
    };
    return made;
  }

  #textBox() {
    const input = element("input");
    input.autocomplete = "off";
    input.spellcheck = false;
    input.onfocus = () => input.select();
    input.oninput = () => (this.#saver ??= this.entry.begin());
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
      if (this.#saver) this.#revert();
      else document.getElementById("view")?.focus();
    } else if (step && typeof from === "number") {
      event.preventDefault();
      this.#saver ??= this.entry.begin();
      const unit = isSmall(this.entry.number) ? 0.01 : 1;
      input.value = String(Number((from + step * unit * (event.shiftKey ? STRIDE : 1)).toFixed(9)));
    }
  }

  /** @type {(input: HTMLInputElement) => boolean} False if the text will not do. */
  #enter(input) {
    const saver = this.#saver;
    if (!saver) return true;
    const value = this.#parse(input.value);
    const isCleared = input.value.trim() === "" && this.entry.fallback !== undefined;
    if (value === undefined && !isCleared) {
      input.ariaInvalid = "true";
      return false;
    }
    this.#saver = undefined;
    saver.save(value);
    return true;
  }

  #revert() {
    this.#saver = undefined;
    this.show(this.entry);
  }

  /** @type {(typed: string) => Value} A number may have its unit, and a decimal comma. */
  #parse(typed) {
    const text = typed.trim();
    if (this.entry.kind === "text") return text || undefined;
    const unit = this.entry.number?.unit;
    const digits = unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text;
    // "1,000" is as likely to be a thousand as to be one.
    const number = Number(digits.replace(/,(\d{1,2}\s*)$/, ".$1").replace("−", "-"));
    return digits.trim() !== "" && Number.isFinite(number) ? number : undefined;
  }
}

/** @type {(type: NumberType | undefined) => boolean} Whether its whole range is about 1. */
export const isSmall = (type) =>
  !type?.is_whole && (type?.range ? type.range[1] - type.range[0] <= 4 : false);

/** @type {(menu: HTMLSelectElement, entry: Entry) => void} */
function showChoices(menu, { value, fallback, choices = [] }) {
  const unknown = typeof value === "string" && !choices.includes(value) ? [value] : [];
  const options = [...choices, ...unknown].map((choice) => new Option(choice, choice));
  if (fallback !== undefined) options.unshift(new Option(fallback || "none", ""));
  const signature = JSON.stringify(options.map((option) => option.text));
  if (menu.dataset.options !== signature) menu.replaceChildren(...options);
  menu.dataset.options = signature;
}

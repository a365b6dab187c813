// Changing a number by dragging its label sideways.

import { clamp } from "../plane.js";
import { CLICK } from "../tools/tool.js";
import { isSmall } from "./entry.js";

/** @import { Entry } from "./entry.js" */

/** The pixels of one step. */
const NOTCH = 4;

/** @type {(label: HTMLElement, entryNow: () => Entry) => void} */
export function attachScrub(label, entryNow) {
  label.classList.add("scrub");
  label.onpointerdown = (press) => {
    const entry = entryNow();
    const saver = entry.begin();
    const fallback = Number.parseFloat(entry.fallback ?? "");
    const start =
      Number(entry.value ?? (Number.isNaN(fallback) ? entry.number?.example : fallback)) || 0;
    /** @type {number | undefined} */
    let value;
    label.setPointerCapture(press.pointerId);
    label.onpointermove = ({ clientX }) => {
      if (value === undefined && Math.abs(clientX - press.clientX) < CLICK) return;
      value = scrubbed(entry, start, clientX - press.clientX);
      saver.propose?.(value);
    };
    label.onlostpointercapture = () => {
      label.onpointermove = null;
      if (value !== undefined) saver.save(value);
    };
  };
}

/** @type {(entry: Entry, start: number, pixels: number) => number} */
function scrubbed({ number: type }, start, pixels) {
  const [least, most] = type?.range ?? [type?.is_whole ? 0 : -Infinity, Infinity];
  const ofSize = 10 ** Math.floor(Math.log10(Math.max(Math.abs(start), 1)) - 1);
  const step = isSmall(type) ? 0.01 : type?.unit === "°" ? 1 : ofSize;
  const steps = Math.round(pixels / (type?.is_whole ? 4 * NOTCH : NOTCH));
  const value = start + steps * (type?.is_whole ? Math.max(step, 1) : step);
  return clamp(Number(value.toFixed(3)), least, most);
}

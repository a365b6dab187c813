// Hands the pointer to the tool, and what the tool leaves to the camera.

import { distance } from "./plane.js";
import { CLICK } from "./tools/tool.js";

/** @import { Pixel } from "./sight.js" */
/** @import { Gesture } from "./tools/tool.js" */
/** @import { Toolbox } from "./tools/toolbox.js" */

/** The ring of the keyboard's focus is not for the pointer. */
const UNMARKED = { preventScroll: true, focusVisible: false };

/**
 * It listens on the way down to the canvas, and so before the camera does.
 * @type {(stage: HTMLElement, canvas: HTMLElement, toolbox: Toolbox, onChange: () => void) => void}
 */
export function attachPointer(stage, canvas, toolbox, onChange) {
  /** @type {{ start: Pixel, hasMoved: boolean, gesture?: Gesture } | undefined} */
  let press;

  /** @type {(type: string, handle: (event: PointerEvent, pixel: Pixel) => void) => void} */
  function on(type, handle) {
    /** @param {Event} event */
    const listener = (event) => {
      if (!(event instanceof PointerEvent) || !event.isPrimary) return;
      const { left, top } = canvas.getBoundingClientRect();
      handle(event, [event.clientX - left, event.clientY - top]);
      onChange();
    };
    stage.addEventListener(type, listener, { capture: true });
  }

  on("pointerdown", (event, pixel) => {
    if (event.button !== 0 || event.altKey || event.shiftKey) return;
    // A number that is still being typed is saved first.
    canvas.focus(UNMARKED);
    press = { start: pixel, hasMoved: false, gesture: toolbox.tool.press(pixel) };
    if (!press.gesture) return;
    event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event, pixel) => {
    if (press) press.hasMoved ||= distance(press.start, pixel) >= CLICK;
    if (press?.gesture) press.gesture.move(pixel);
    else if (event.buttons === 0) toolbox.tool.hover(pixel);
    else if (press?.hasMoved ?? true) toolbox.tool.hover(undefined);
  });
  on("pointerup", (event, pixel) => {
    if (!press) return;
    const { gesture, hasMoved } = press;
    press = undefined;
    if (gesture) gesture.release();
    else if (!hasMoved && toolbox.tool.click(pixel)) event.stopPropagation();
  });
  on("pointercancel", () => {
    if (press?.gesture) toolbox.tool.cancel();
    press = undefined;
  });
  on("pointerleave", () => press?.gesture || toolbox.tool.hover(undefined));
}

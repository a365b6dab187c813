// Mouse, touch and keys, as moves of the camera.

/** @import { Camera } from "./camera.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** A press that moves fewer pixels is a click. */
const CLICK = 4;
/** Wheel events less than so many milliseconds apart zoom towards one point. */
const GESTURE = 250;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {object} actions
 * @param {(move: (camera: Camera) => void) => void} actions.steer
 * @param {(event: MouseEvent) => number[] | undefined} actions.pointAt
 * @param {(event: MouseEvent) => void} actions.click
 */
export function attachControls(canvas, { steer, pointAt, click }) {
  let travelled = 0;
  let last = [0, 0];
  /** @type {{ time: number, point?: number[] }} */
  let wheel = { time: -GESTURE };

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    [travelled, last] = [0, [event.clientX, event.clientY]];
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const moved = [event.clientX - last[0], event.clientY - last[1]];
    [travelled, last] = [travelled + Math.hypot(...moved), [event.clientX, event.clientY]];
    const [right, down] = moved.map((pixels) => pixels / canvas.clientHeight);
    steer((camera) =>
      event.buttons === 1 && !event.shiftKey ? camera.orbit(right, down) : camera.pan(right, down),
    );
  };
  canvas.onpointerup = (event) => {
    if (event.button === 0 && travelled < CLICK) click(event);
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    wheel = {
      time: event.timeStamp,
      point: event.timeStamp - wheel.time < GESTURE ? wheel.point : pointAt(event),
    };
    steer((camera) =>
      camera.zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.04 : 0.0015)), wheel.point),
    );
  };
  canvas.onkeydown = ({ key }) => {
    if (key in ARROWS) steer((camera) => camera.pan(0.05 * ARROWS[key][0], 0.05 * ARROWS[key][1]));
    if (key === "+" || key === "-") steer((camera) => camera.zoom(key === "+" ? 0.8 : 1.25));
  };
}

// Mouse, touch and keys, as moves of the camera.

/** @import { Camera } from "./camera.js" */
/**
 * @typedef {object} Actions
 * @property {(move: (camera: Camera) => void) => void} steer
 * @property {(event: MouseEvent) => number[] | undefined} pointAt
 * @property {(event: MouseEvent) => void} click
 * @property {() => boolean} isWalking
 * @property {() => void} fly
 * @property {(right: number, ahead: number, turn: number) => void} step In metres and radians.
 */

/** @type {Record<string, number[]>} */
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 0.8, "=": 0.8, "-": 1.25 };
/** @type {Record<string, number[]>} To the right, ahead and turning, by the key's place. */
const STEPS = {
  KeyW: [0, 1, 0],
  KeyS: [0, -1, 0],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  ArrowLeft: [0, 0, -1],
  ArrowRight: [0, 0, 1],
};
/** Metres, metres and radians a second. */
const WALK = 5;
const RUN = 25;
const TURN = 1.6;
/** The seconds that one frame may count for. */
const LONGEST_STEP = 0.25;
/** A press that moves fewer pixels is a click. */
const CLICK = 4;
/** Wheel events less than so many milliseconds apart zoom towards one point. */
const GESTURE = 250;

/** @type {(canvas: HTMLCanvasElement, actions: Actions) => void} */
export function attachControls(canvas, actions) {
  attachPointer(canvas, actions);
  attachWheel(canvas, actions);
  attachFlyingKeys(canvas, actions);
  attachWalkingKeys(canvas, actions);
}

/** @type {(canvas: HTMLCanvasElement, actions: Actions) => void} */
function attachPointer(canvas, { steer, click }) {
  /** @type {{ last: PointerEvent, travelled: number } | undefined} */
  let press;
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    if (event.defaultPrevented || !event.isPrimary) return;
    press = { last: event, travelled: 0 };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (press?.last.pointerId !== event.pointerId) return;
    const right = event.clientX - press.last.clientX;
    const down = event.clientY - press.last.clientY;
    press = { last: event, travelled: press.travelled + Math.hypot(right, down) };
    const move = event.buttons === 1 && !event.shiftKey ? "turn" : "pan";
    steer((camera) => camera[move](right / canvas.clientHeight, down / canvas.clientHeight));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press && event.button === 0 && press.travelled < CLICK) click(event);
  });
  canvas.addEventListener("lostpointercapture", () => (press = undefined));
}

/** @type {(canvas: HTMLCanvasElement, actions: Actions) => void} */
function attachWheel(canvas, { steer, pointAt }) {
  let lastTime = -GESTURE;
  /** @type {number[] | undefined} */
  let point;
  /** @param {WheelEvent} event */
  const zoom = (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    if (event.timeStamp - lastTime >= GESTURE) point = pointAt(event);
    lastTime = event.timeStamp;
    const factor = Math.exp(event.deltaY * (event.deltaMode ? 0.04 : 0.0015));
    steer((camera) => camera.zoom(factor, point));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/** @type {(event: KeyboardEvent) => boolean} */
const isTaken = (event) => event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;

/** @type {(canvas: HTMLCanvasElement, actions: Actions) => void} */
function attachFlyingKeys(canvas, { steer, isWalking }) {
  canvas.addEventListener("keydown", (event) => {
    if (isWalking() || isTaken(event)) return;
    const { key } = event;
    if (key in PANS) {
      const [right, down] = PANS[key];
      const move = event.shiftKey ? "turn" : "pan";
      steer((camera) => camera[move](0.05 * right, 0.05 * down));
      event.preventDefault();
    } else if (key in ZOOMS) {
      steer((camera) => camera.zoom(ZOOMS[key]));
    }
  });
}

/** @type {(canvas: HTMLCanvasElement, actions: Actions) => void} */
function attachWalkingKeys(canvas, { isWalking, fly, step }) {
  /** @type {Set<string>} */
  const held = new Set();
  let isRunning = false;
  let isTicking = false;
  let lastTime = 0;

  function advance() {
    const now = performance.now();
    const seconds = Math.min((now - lastTime) / 1000, LONGEST_STEP);
    lastTime = now;
    if (held.size === 0) return;
    const [right, ahead, turn] = [0, 1, 2].map((axis) =>
      Math.sign([...held].reduce((sum, code) => sum + STEPS[code][axis], 0)),
    );
    const metres = (seconds * (isRunning ? RUN : WALK)) / (Math.hypot(right, ahead) || 1);
    step(right * metres, ahead * metres, turn * TURN * seconds);
  }

  function tick() {
    advance();
    isTicking = held.size > 0;
    if (isTicking) requestAnimationFrame(tick);
  }

  canvas.addEventListener("keydown", (event) => {
    if (!isWalking() || isTaken(event)) return;
    isRunning = event.shiftKey;
    if (event.key === "Escape") fly();
    if (!(event.code in STEPS)) return;
    event.preventDefault();
    advance();
    held.add(event.code);
    if (!isTicking) tick();
  });
  canvas.addEventListener("keyup", (event) => {
    advance();
    isRunning = event.shiftKey;
    held.delete(event.code);
  });
  canvas.addEventListener("blur", () => held.clear());
}

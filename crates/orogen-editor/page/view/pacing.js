// Keeps frames that nobody asked for, as of moving water, from crowding out the others.

/** Milliseconds. A frame that is done sooner is cheap enough to repeat at once. */
const SMOOTH = 50;
/** After a slower one, the GPU rests for so many times as long. */
const REST = 4;

export class Pacing {
  #gl;
  /** @type {{ fence: WebGLSync, started: number } | undefined} The frame that the GPU is on. */
  #pending;
  #restsUntil = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  get isResting() {
    return this.#pending !== undefined || performance.now() < this.#restsUntil;
  }

  /** Measures the frame that has just been sent to the GPU. */
  measure() {
    const gl = this.#gl;
    const fence = this.#pending ? null : gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) return;
    this.#pending = { fence, started: performance.now() };
    requestAnimationFrame(() => this.#poll());
  }

  #poll() {
    const gl = this.#gl;
    if (!this.#pending) return;
    const { fence, started } = this.#pending;
    if (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      requestAnimationFrame(() => this.#poll());
      return;
    }
    gl.deleteSync(fence);
    this.#pending = undefined;
    const now = performance.now();
    this.#restsUntil = now - started < SMOOTH ? now : now + REST * (now - started);
  }
}

// A page that holds only a Viewer, and ways to steer it and to read its pixels.

import path from "node:path";

/** @import { Page, Request } from "playwright-core" */

const SHOWN = { water: true, scatter: true, cover: true, shadows: true, markers: false };

const PAGE = `<!doctype html>
<body style="margin: 0">
<canvas id="view" tabindex="0" style="display: block; width: 100vw; height: 100vh"></canvas>
<script type="module">
  import { Viewer } from "/page/view/viewer.js";
  window.gl = view.getContext("webgl2", { preserveDrawingBuffer: true, antialias: false });
  window.draws = 0;
  const drawElements = gl.drawElements.bind(gl);
  gl.drawElements = (...values) => (draws++, drawElements(...values));
  const bufferData = gl.bufferData.bind(gl);
  gl.bufferData = (target, data, usage) => {
    if (usage === gl.STREAM_DRAW && data.length > 0) window.instances = [...data.slice(0, 8)];
    bufferData(target, data, usage);
  };
  window.viewer = new Viewer(view);
</script>`;

/** @type {(color: number[]) => number} */
export const brightness = ([red, green, blue]) => (red + green + blue) / 3;

export class View {
  /**
   * @param {Page} page
   * @param {string} url The watcher's.
   * @param {string} screenshots A folder.
   */
  static async open(page, url, screenshots) {
    const address = new URL("/view-alone", url).href;
    await page.route(address, (route) => route.fulfill({ contentType: "text/html", body: PAGE }));
    await page.goto(address);
    return new View(page, screenshots);
  }

  /**
   * @param {Page} page
   * @param {string} screenshots
   */
  constructor(page, screenshots) {
    this.page = page;
    this.screenshots = screenshots;
  }

  /** @type {(method: string, ...values: unknown[]) => Promise<any>} One of the Viewer's. */
  call(method, ...values) {
    return this.page.evaluate(`viewer.${method}(...${JSON.stringify(values)})`);
  }

  /** @type {(property: string) => Promise<any>} */
  get(property) {
    return this.page.evaluate(`viewer.${property}`);
  }

  /** @param {string} name It is shown afresh. */
  async show(name) {
    await this.call("show", name);
    await this.call("reset");
    await this.call("setMode", "shaded");
    await this.call("setShown", SHOWN);
    await this.call("refresh");
  }

  async idle() {
    await this.page.waitForFunction("!viewer.isBusy");
  }

  /** @type {(action: () => Promise<unknown>) => Promise<string[]>} The files that it loads. */
  async requestsOf(action) {
    /** @type {string[]} */
    const files = [];
    /** @param {Request} request */
    const note = (request) => files.push(path.basename(request.url()));
    this.page.on("request", note);
    await action();
    await this.idle();
    this.page.off("request", note);
    return files;
  }

  /** @param {{ target: number[], yaw: number, pitch: number, distance: number }} orbit */
  async orbit(orbit) {
    await this.call("restoreCamera", { isFlat: false, orbit });
  }

  /** @type {(target: number[], distance: number) => Promise<void>} */
  lookDown(target, distance) {
    return this.orbit({ target, yaw: 0, pitch: Math.PI / 2, distance });
  }

  /** @returns {Promise<number[]>} */
  async eye() {
    return (await this.call("ray", 0, 0)).origin;
  }

  /**
   * @param {string} condition On its `x`.
   * @returns {Promise<any>} Where the eye was at that moment.
   */
  async untilEye(condition) {
    const check = `(([x, y, z]) => ${condition} && [x, y, z])(viewer.ray(0, 0).origin)`;
    return (await this.page.waitForFunction(check)).jsonValue();
  }

  /** @type {(point: number[]) => Promise<{ point: number[], slope: number }>} */
  async click(point) {
    await this.idle();
    const { x, y } = await this.call("project", point);
    await this.page.evaluate(`void (window.picked = new Promise((resolve) => {
      viewer.addEventListener("pick", (event) => resolve(event.detail), { once: true });
    }))`);
    await this.page.mouse.click(x, y);
    return this.page.evaluate("picked");
  }

  /** @type {(point: number[], radius: number) => Promise<number[][]>} The colours around it. */
  async patch(point, radius) {
    await this.idle();
    const { x, y } = await this.call("project", point);
    const side = 2 * radius + 1;
    /** @type {number[]} */
    const bytes = await this.page.evaluate(`{
      const bytes = new Uint8Array(${4 * side * side});
      const corner = [${x - radius}, view.height - ${y + radius}];
      gl.readPixels(...corner, ${side}, ${side}, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      [...bytes];
    }`);
    return Array.from({ length: side * side }, (_, at) => bytes.slice(4 * at, 4 * at + 3));
  }

  /** @type {(point: number[], radius?: number) => Promise<number[]>} The mean around it. */
  async colorAt(point, radius = 0) {
    const colors = await this.patch(point, radius);
    /** @param {number} channel */
    const sum = (channel) => colors.reduce((total, color) => total + color[channel], 0);
    return [0, 1, 2].map((channel) => sum(channel) / colors.length);
  }

  /** @param {string} name */
  async save(name) {
    await this.idle();
    await this.page.screenshot({ path: path.join(this.screenshots, `seeing-${name}.png`) });
  }
}

// The live view: follows the watcher, and draws whenever something has changed.

import { Camera } from "./camera.js";
import { attachControls } from "./controls.js";
import { byId, showBoard, showFacts, showLegend, showMessages, showProbe } from "./panel.js";
import { Renderer } from "./renderer.js";
import { Terrain } from "./terrain.js";

/** @import { Board } from "./panel.js" */
/** @import { Frame, Overlay } from "./renderer.js" */
/** @import { Manifest } from "./terrain.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byId("view"));
const tools = /** @type {HTMLFormElement} */ (byId("tools"));
const context = canvas.getContext("webgl2");
if (!context) {
  showMessages(["error: this browser has no WebGL2. `orogen preview` draws pictures without it."]);
  throw new Error("no WebGL2");
}
const gl = context;
const renderer = new Renderer(gl);
/** @type {Map<string, Camera>} */
const cameras = new Map();
/** @type {Board} */
let board = { terrains: {}, messages: [] };
/** @type {Terrain | undefined} */
let terrain;
/** @type {Frame | undefined} */
let frame;
/** @type {number[][]} */
let probed = [];
let [revision, isDue] = [-1, false];

function redraw() {
  canvas.ariaBusy = "true";
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

function draw() {
  isDue = false;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((pixels) =>
    Math.round(pixels * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height || !terrain?.manifest)
    Object.assign(canvas, { width, height });
  const manifest = terrain?.manifest;
  if (!terrain || !manifest) return showFacts((frame = undefined), 0);

  const isFlat = manifest.kind === "profile";
  const kept = cameras.get(terrain.name);
  const camera =
    kept?.isFlat === isFlat ? kept : new Camera(manifest.bounds, isFlat, width / height);
  cameras.set(terrain.name, camera);
  const choices = new FormData(tools);
  const mode = Number(choices.get("mode"));
  frame = { camera, draws: terrain.select(camera), seaLevel: manifest.sea_level ?? -1e30 };
  showFacts(manifest, renderer.draw(frame, mode, overlays(manifest, choices)));
  showLegend(mode, manifest.tiles[0]?.lods.length ?? 0);
  canvas.ariaBusy = String(terrain.loading.size > 0);
}

/**
 * @param {Manifest} manifest
 * @param {FormData} choices
 * @returns {Overlay[]}
 */
function overlays({ control_points = [], ways = [], pads = [], failed_checks = [] }, choices) {
  /** @type {(shape: Overlay["shape"], ink: number[], points: number[][]) => Overlay} */
  const overlay = (shape, ink, points) => ({ shape, ink, points });
  const failures = failed_checks.map(({ at }) => at);
  const pole = (frame?.camera.distance ?? 0) / 20;
  const tops = failures.map(([x, y, z]) => [x, y + pole, z]);
  return [
    ...(choices.has("control") ? [overlay("POINTS", [1, 0.6, 0.1], control_points)] : []),
    ...(choices.has("ways")
      ? ways.map(({ kind, points }) =>
          overlay("LINE_STRIP", kind === "road" ? [1, 0.2, 0.7] : [0.1, 0.9, 1], points),
        )
      : []),
    ...(choices.has("pads")
      ? pads.map(({ outline }) => overlay("LINE_LOOP", [1, 1, 0.3], outline))
      : []),
    ...failures.map((at, index) => overlay("LINE_STRIP", [1, 0.1, 0.1], [at, tops[index]])),
    overlay("POINTS", [1, 0.1, 0.1], tops),
    overlay("POINTS", [1, 1, 1], probed),
  ];
}

/** Shows the terrain that the address names, or else stays with the one that is up, or takes the first. */
function follow() {
  const names = Object.keys(board.terrains);
  const name = [
    names.find((name) => `#${encodeURIComponent(name)}` === location.hash),
    terrain?.name,
    names[0],
  ].find((name) => name !== undefined && names.includes(name));
  showBoard(board, name);
  if (name !== terrain?.name) {
    terrain?.dispose();
    terrain = name === undefined ? undefined : new Terrain(gl, name, redraw);
    [revision, probed, document.title] = [-1, [], name ? `${name} – Orogen` : "Orogen"];
    showProbe(undefined, false);
    redraw();
  }
  if (terrain && board.terrains[terrain.name].revision !== revision) {
    revision = board.terrains[terrain.name].revision;
    terrain.refresh();
  }
}

/** @param {MouseEvent} event */
function probe({ offsetX, offsetY }) {
  const pixel = [offsetX, canvas.clientHeight - offsetY].map((pixels) =>
    Math.floor(pixels * devicePixelRatio),
  );
  return (
    frame && terrain && renderer.probe({ ...frame, draws: terrain.select(frame.camera) }, pixel)
  );
}

attachControls(canvas, {
  steer(move) {
    if (frame) move(frame.camera);
    redraw();
  },
  pointAt: (event) => probe(event)?.point,
  click(event) {
    const found = probe(event);
    probed = found ? [found.point] : [];
    showProbe(found, frame?.camera.isFlat ?? false);
    redraw();
  },
});
tools.onchange = redraw;
byId("reset").onclick = () => {
  cameras.delete(terrain?.name ?? "");
  redraw();
};
new ResizeObserver(redraw).observe(canvas);
addEventListener("hashchange", follow);
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());

const events = new EventSource("/events");
events.onopen = () => {
  // A watcher that has been restarted counts from the start again.
  revision = -1;
  Object.assign(byId("link"), { textContent: "live", className: "live" });
};
events.onerror = () =>
  Object.assign(byId("link"), { textContent: "watcher stopped", className: "" });
events.onmessage = (/** @type {MessageEvent<string>} */ { data }) => {
  board = JSON.parse(data);
  follow();
};

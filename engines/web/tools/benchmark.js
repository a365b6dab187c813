// Measures the showcase at 1080p in Chromium: `node tools/benchmark.js FOLDER`.
//
// FOLDER holds the showcase's outputs. For the sizes, build it with `quantize` and `compress`.

import path from "node:path";

import { withGame, withSession } from "../test/support/session.js";

const SIZE = [1920, 1080];
const VILLAGE = { eye: [3850, 5025], toward: [4040, 4940] };
/** From the sea over the village to the peaks, at 200 m/s and 60 frames a second. */
const FLIGHT = { from: [3600, 7800], to: [4700, 600], metresAFrame: 200 / 60, clearance: 60 };

const folder = path.resolve(process.argv[2]);
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
const print = (label, value) => console.log(`${`${label}:`.padEnd(55)}${value}`);

await withGame({ terrains: path.dirname(folder) }, (game) =>
  withSession("chromium", game, async (session) => {
    await measureDownloads(session);
    await measureVillage(session);
    await measureFlight(session);
    const logged = await session.run(() => game.logged);
    if (logged.length > 0) throw new Error(logged.join("\n"));
  }),
);

async function open(session) {
  await session.open(path.basename(folder), {}, "terrains");
  await session.call("resize", ...SIZE);
}

async function measureDownloads(session) {
  await open(session);
  await session.run(async () => {
    const { min, max } = game.terrain.bounds;
    const [x, z, side] = [(min.x + max.x) / 2, (min.z + max.z) / 2, max.z - min.z];
    game.aim([x, 0.7 * side, z + 0.9 * side], [x, 0, z + 0.1 * side]);
    while (!(await game.tick()).whole);
  });
  print("Fetched before the first whole view", megabytes(session.server.bytes));
  await session.call("settle");
  print("Fetched until a view of all from the air has settled", megabytes(session.server.bytes));
  print("That view", await countDrawing(session));
}

async function measureVillage(session) {
  await open(session);
  const { bytes } = await session.run(async ({ eye: [x, z], toward }) => {
    game.aim([x, 50, z], [toward[0], 50, toward[1]]);
    await game.settle();
    const y = game.terrain.heightAt(x, z) + 1.7;
    return game.look([x, y, z], [toward[0], y, toward[1]]);
  }, VILLAGE);
  print(
    "Fetched until the village has settled",
    `${megabytes(session.server.bytes)}, which take ${megabytes(bytes)}`,
  );
  print("The village at eye level", await countDrawing(session));
  await session.run(async () =>
    (await import("./daylight.js")).addDaylight(game.scene, game.renderer, [-0.6, 0.6, 0.5]),
  );
  print("The same with the example's two cascades of shadows", await countDrawing(session));
}

/** three.js does all its work, and only its calls to draw are left out. */
async function countDrawing(session) {
  const { calls, triangles } = await session.run(() => {
    const gl = game.renderer.getContext();
    gl.drawElements = gl.drawElementsInstanced = () => {};
    game.scene.background = null;
    // The first frame may also prepare the sky's light.
    game.renderer.render(game.scene, game.camera);
    game.renderer.render(game.scene, game.camera);
    return game.renderer.info.render;
  });
  return `${calls} draw calls, ${(triangles / 1e6).toFixed(2)} million triangles`;
}

/** Chromium's trace has every task of the page's thread, with workers' answers and garbage collection. */
async function measureFlight(session) {
  const { tracing } = session.browser.page;
  await session.call(
    "look",
    [FLIGHT.from[0], FLIGHT.clearance, FLIGHT.from[1]],
    [FLIGHT.to[0], 0, FLIGHT.to[1]],
  );
  await tracing.start({
    categories: ["-*", "disabled-by-default-devtools.timeline", "blink.user_timing"],
  });
  const frames = await session.run(fly, FLIGHT);
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await tracing.stop()));
  const [start, end] = ["takeoff", "landing"].map((mark) =>
    traceEvents.find(({ name }) => name === mark),
  );
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts }) =>
      name === "RunTask" && pid === start.pid && tid === start.tid && ts > start.ts && ts < end.ts,
  );
  /** @type {(field: "dur" | "tdur", rank: number) => string} */
  const milliseconds = (field, rank) => {
    const durations = tasks.map((task) => task[field] ?? 0).sort((a, b) => b - a);
    return `${(durations[rank] / 1000).toFixed(1)} ms`;
  };
  const describe = (rank) =>
    `${milliseconds("dur", rank)}, or ${milliseconds("tdur", rank)} of the processor's time`;
  print("The longest stall in flight, drawing aside", describe(0));
  print("The longest but for one frame in a hundred", describe(Math.floor(frames / 100)));
}

/** Runs in the page. */
async function fly({ from, to, metresAFrame, clearance }) {
  const frames = Math.hypot(to[0] - from[0], to[1] - from[1]) / metresAFrame;
  performance.mark("takeoff");
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    const [x, z] = from.map((start, axis) => start + ((to[axis] - start) * frame) / frames);
    const y = Math.max(game.terrain.heightAt(x, z) ?? 0, 0) + clearance;
    game.aim([x, y, z], [to[0], y, to[1] - 1000]);
    game.terrain.update(game.camera, game.renderer);
  }
  performance.mark("landing");
  return frames;
}

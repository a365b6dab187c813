// A whole level, from `orogen init`, with nothing but the page and its pointer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";

import { readPlacements } from "../../crates/orogen-editor/page/view/read/placements.js";
import { liveTest } from "../live/setting.js";
import { button, click, drag, drawPlainly, field, handle, look, press, saved } from "./setting.js";

const setting = {
  recipes: {},
  isInitialized: true,
  flags: ["--edit"],
  viewport: { width: 1300, height: 760 },
};

liveTest("a level gets a river, a bridge, a wood and a row of houses", setting, async (live) => {
  const { project, page } = live;
  await drawPlainly(page);
  for (const name of ["Scatter and props", "Cover", "Shadows"])
    await page.getByLabel(name, { exact: true }).uncheck();
  await page.locator("#facts:visible").waitFor();
  const at = await surveyValley(page);
  const draw = async (tool, ...pixels) => {
    await button(page, tool).click();
    for (const pixel of [...pixels, pixels.at(-1)]) await click(page, pixel);
    await saved(page);
  };

  await draw("River", at(0.5, 0), at(0.5, 0.5), at(0.5, 0.9));
  await draw("Road", at(0.3, 0.6), at(0.7, 0.6));
  const onRoad = await handle(page, "Move");
  await button(page, "Row").click();
  await click(page, onRoad);
  await saved(page);

  await press(page, "Wood", "model");
  await page.locator(".cards canvas.drawn").first().waitFor();
  await press(page, "Conifer");
  await drag(page, at(0.25, 0.3), at(0.35, 0.3));

  await press(page, "Add to materials", "surface", "Cobbles", "Paint");
  assert.equal(await field(page, "material").inputValue(), "material1");
  await drag(page, at(0.6, 0.7), at(0.65, 0.8));
  await look(page, "level");
  assert.equal(await page.locator(".message.error, .unsaved").count(), 0);

  const folder = path.join(project.folder, "assets/terrain/valley");
  const read = (file) => readFileSync(path.join(folder, file));
  const { ways, data, placements, materials } = JSON.parse(String(read("valley.json")));
  const [road, river] = ["road1", "river1"].map((name) => ways.find((way) => way.name === name));
  const bridges = road.spans.filter(({ kind }) => kind === "bridge");
  const deck = bridges.flatMap(({ from, to }) => road.points.slice(from, to + 1));
  const isOver = ([x, y, z], below) => Math.hypot(x - below[0], z - below[2]) < 8 && y > below[1];
  assert(
    deck.some((point) => river.points.some((below) => isOver(point, below))),
    "no bridge",
  );
  const files = (kind) => data.filter((it) => it.kind === kind).map(({ file }) => file);
  assert(files("water").length > 0 && files("roads").length > 0);

  const placed = files("scatter").flatMap((file) =>
    readPlacements(file, new Uint8Array(read(file)).buffer),
  );
  const count = (name) => placed.flatMap(([own, all]) => (own === name ? all : [])).length;
  const modelOf = (name) => placements.find((it) => it.name === name).model;
  assert.deepEqual(["row1", "wood1"].map(modelOf), ["house", "conifer"]);
  assert(count("row1") >= 10 && count("wood1") >= 100, `${count("row1")}, ${count("wood1")}`);
  assert.equal(materials.at(-1).surface, "cobbles");
});

/** Gives the pixel at shares of the way across the southern half of the valley, and down it. */
async function surveyValley(page) {
  await button(page, "Control heights").click();
  const [north, south] = [
    await handle(page, "Row 3, column 3"),
    await handle(page, "Row 5, column 3"),
  ];
  const [west, east] = [
    await handle(page, "Row 5, column 2"),
    await handle(page, "Row 5, column 4"),
  ];
  await page.keyboard.press("Escape");
  const along = (axis, across, down) =>
    north[axis] + down * (south[axis] - north[axis]) + (across - 0.5) * (east[axis] - west[axis]);
  return (across, down) => ({ x: along("x", across, down), y: along("y", across, down) });
}

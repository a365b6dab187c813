// Handles, drafts, undo and redo.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";

import { idle, pixels } from "../browser.js";
import {
  YARD,
  assertNear,
  button,
  click,
  drag,
  editTest,
  handle,
  hold,
  look,
  numbersIn,
  plain,
  saved,
  says,
  survey,
} from "./setting.js";

editTest(
  "a dragged pad is drafted, then saved as two numbers",
  { yard: YARD },
  async ({ project, page }) => {
    const at = await survey(page);
    await click(page, await middleOfFarm(page));
    await page.getByRole("heading", { name: "Pad farm" }).waitFor();
    const before = await pixels(page);
    await hold(page, await handle(page, "Move"), at(128, 64));
    await says(page, "Showing a draft");
    await look(page, "dragging");
    assert.notDeepEqual(await pixels(page), before);
    assert.equal(project.read("yard"), YARD);

    await page.mouse.up();
    await saved(page);
    const moved = project.read("yard");
    const [x, z] = numbersIn(moved, "center: (#,  #)");
    assertNear([x, z], [128, 64]);
    assert.equal(moved, YARD.replace("(64,  64)", `(${x},  ${z})`));

    await page.keyboard.press("Control+z");
    await says(page, "Undid your “Move Pad farm” in pipeline/yard.ron");
    assert.equal(project.read("yard"), YARD);
    await button(page, "Redo").click();
    await says(page, "Redid");
    assert.equal(project.read("yard"), moved);
  },
);

async function middleOfFarm(page) {
  await button(page, "Pad farm").click();
  const middle = await handle(page, "Move");
  await page.keyboard.press("Escape");
  return middle;
}

editTest(
  "a road's points are moved, added and removed",
  { yard: YARD },
  async ({ project, page }) => {
    const at = await survey(page);
    await click(page, at(128, 192));
    await drag(page, await handle(page, "Point 3"), at(192, 64));
    assertNear(numbersIn(project.read("yard"), "/* the gate */ (128, 192), (#, #)]"), [192, 64]);
    await drag(page, await handle(page, "Add a point after 2"), at(192, 192));
    const points = numbersIn(project.read("yard"), "(128, 192), (#, #), (#, #)]");
    assertNear(points, [192, 192, 192, 64]);
    await look(page, "road");

    for (const label of ["Point 4", "Point 3"]) {
      await click(page, await handle(page, label));
      await page.keyboard.press("Delete");
      await saved(page);
    }
    await click(page, await handle(page, "Point 2"));
    await page.keyboard.press("Delete");
    await page.getByText("cannot do without").waitFor();
    assert.equal(project.read("yard"), YARD.replace(", (192, 128)", ""));
  },
);

editTest(
  "Escape ends a drag, and a click on a handle moves nothing",
  { yard: YARD },
  async ({ project, page }) => {
    const at = await survey(page);
    await button(page, "Pad farm").click();
    await click(page, await handle(page, "Radius"));
    await hold(page, await handle(page, "Radius"), at(128, 128));
    await says(page, "Showing a draft");
    await page.keyboard.press("Escape");
    await page.mouse.move(at(128, 64).x, at(128, 64).y);
    await page.mouse.up();
    await saved(page);
    assert.equal(project.read("yard"), YARD);
  },
);

const WEATHERED = plain("\n    landscape: Hills(),").replace("levels: 4", "levels: 6");

editTest(
  "a control height under a landscape is drafted coarsely first, one request at a time",
  { hills: WEATHERED },
  async ({ project, page }) => {
    const requests = [];
    const gate = new EventEmitter();
    const opened = once(gate, "open");
    await page.route("**/draft", async (route) => {
      requests.push(route.request().postDataJSON());
      await opened;
      await route.continue();
    });
    await button(page, "Control heights").click();
    const from = await handle(page, "Row 3, column 3");
    await hold(page, from, { x: from.x, y: from.y - 60 });
    await idle(page);
    assert.deepEqual(
      requests.map(({ coarse }) => coarse),
      [true],
    );
    assertNear([(await handle(page, "Row 3, column 3")).y], [from.y - 60]);

    gate.emit("open");
    await says(page, "Showing a draft");
    await look(page, "control");
    assert.deepEqual(
      requests.map(({ coarse }) => coarse),
      [true, true, false],
    );
    await page.mouse.up();
    await saved(page);
    const level = "[20, 20, 20, 20, 20],";
    const rows = [level, "[20, 20, #, 20, 20],", level, level].join("\n        ");
    const [height] = numbersIn(project.read("hills"), `${rows}\n    ]`);
    assert(height > 40);
    assert.equal(height, requests[2].changes[0].value.number);
  },
);

const RIDGE = `Ridge(points: [(64, 64), (192, 64)], heights: [40, 60], width: 60)`;

editTest(
  "a ridge keeps one height for each point",
  { ridge: plain(`\n    shape: [${RIDGE}],`) },
  async ({ project, page }) => {
    await button(page, "Ridge #1").click();
    await click(page, await handle(page, "Add a point after 1"));
    await saved(page);
    numbersIn(project.read("ridge"), "[(64, 64), (128, 64), (192, 64)], heights: [40, 50, 60]");
    await look(page, "ridge");
    await click(page, await handle(page, "Point 1"));
    await button(page, "Remove point").click();
    await saved(page);
    numbersIn(project.read("ridge"), "[(128, 64), (192, 64)], heights: [50, 60]");
  },
);

const OUTLINES = plain(`
    water: (lakes: [(name: "pond", area: Polygon(points: [(64, 64), (128, 64), (64, 128)]))]),
    holes: [Rectangle(center: (160, 160), size: (64, 64))],`);

editTest(
  "the outlines of lakes and holes are dragged",
  { a: OUTLINES },
  async ({ project, page }) => {
    const at = await survey(page);
    await button(page, "Lake pond").click();
    await drag(page, await handle(page, "Point 2"), at(192, 64));
    assertNear(numbersIn(project.read("a"), "[(64, 64), (#, #), (64, 128)]"), [192, 64]);
    await button(page, "Hole #1").click();
    await drag(page, await handle(page, "Corner 4"), at(64, 192));
    const hole = numbersIn(project.read("a"), "center: (#, #), size: (#, #)");
    assertNear(hole, [128, 160, 128, 64]);
    await look(page, "outlines");
  },
);

const POND = plain(`
    water: (lakes: [(name: "pond", area: Circle(center: (128, 128), radius: 60), depth: 12)]),`);

editTest("a lake's handle starts at its surface", { a: POND }, async ({ project, page }) => {
  await button(page, "Lake pond").click();
  await click(page, await handle(page, "Level"));
  await page.keyboard.press("ArrowUp");
  await saved(page);
  assertNear(numbersIn(project.read("a"), "level: #"), [21], 1);
});

const DETOUR = plain(`
    layers: [
        Flatten(area: Circle(center: (128, 128), radius: 50), height: 20),
        Road(points: [(20, 128), (236, 128)], width: 6, route: true),
    ],`).replace("levels: 4", "levels: 5");

editTest("a routed road is picked where it runs", { a: DETOUR }, async ({ page }) => {
  const at = await survey(page);
  await button(page, "Road #2").click();
  const onRoute = await handle(page, "Add a point after 1");
  await page.keyboard.press("Escape");
  await click(page, at(128, 128));
  await page.getByRole("heading", { name: "Pad #1" }).waitFor();
  await click(page, onRoute);
  await page.getByRole("heading", { name: "Road #2" }).waitFor();
});

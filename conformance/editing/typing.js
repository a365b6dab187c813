// The inspector's numbers, inherited things, and the keyboard alone.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";

import {
  YARD,
  button,
  editTest,
  enter,
  field,
  look,
  numbersIn,
  plain,
  saved,
  says,
  type,
} from "./setting.js";

editTest("numbers are typed over, added and cleared", { yard: YARD }, async ({ project, page }) => {
  await button(page, "Road lane").click();
  const line = (name) =>
    page.locator(".row", { has: page.getByLabel(name, { exact: true }) }).innerText();
  assert.match(await line("width"), /m$/);
  assert.match(await line("max_slope"), /°$/);
  await type(page, "width", "10,5 m");
  await type(page, "max_slope", "7");
  assert.equal(project.read("yard"), YARD.replace("width: 8", "width: 10.5, max_slope: 7"));
  await type(page, "max_slope", "");
  const widened = YARD.replace("width: 8", "width: 10.5");
  assert.equal(project.read("yard"), widened);

  await type(page, "width", "wide");
  assert.equal(await field(page, "width").getAttribute("aria-invalid"), "true");
  await enter(page, "width", "-3");
  const reason = /was not saved\.\s-3 is out of range for `width`; write a number/;
  await page.locator("#toasts .error", { hasText: reason }).waitFor();
  assert.equal(await field(page, "width").inputValue(), "10.5");
  assert.equal(project.read("yard"), widened);

  await type(page, "name", `<b>"high"`);
  await page.getByRole("heading", { name: `Road <b>"high"` }).waitFor();
  assert.equal(project.read("yard"), widened.replace("lane", `<b>\\"high\\"`));
});

const VARIANT = `Grid(\n    extends: ["yard.ron"],\n)\n`;

editTest(
  "an inherited thing is changed where it is written",
  { winter: VARIANT, yard: YARD },
  async ({ project, page }) => {
    await button(page, "Pad farm").click();
    await page.getByText("Inherited from pipeline/yard.ron").waitFor();
    await type(page, "height", "31");
    await says(page, "Saved pipeline/yard.ron");
    await look(page, "inherited");
    const raised = YARD.replace("height: 26", "height: 31");
    assert.deepEqual([project.read("yard"), project.read("winter")], [raised, VARIANT]);

    await button(page, "Raise").click();
    await page.keyboard.press("Space");
    await saved(page);
    assert.equal(project.read("yard"), raised);
    assert.match(project.read("winter"), /Raise\(/);
  },
);

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await saved(page);
  }
}

editTest(
  "a thing is found, moved and typed over by keys alone",
  { yard: YARD },
  async ({ project, page }) => {
    while (!(await page.locator("#things :focus").count())) await page.keyboard.press("Tab");
    while (!(await page.locator(":focus", { hasText: "Road lane" }).count()))
      await page.keyboard.press("ArrowDown");
    await press(page, "Enter", "PageDown", "PageDown");
    await page.getByRole("heading", { name: "Point 2" }).waitFor();
    await press(page, "Shift+ArrowRight", "ArrowUp");
    const nudged = YARD.replace("(128, 192)", "(138, 191)");
    assert.equal(project.read("yard"), nudged);

    // A key that is held is one step to undo.
    for (let repeat = 0; repeat < 3; repeat += 1) await page.keyboard.down("ArrowLeft");
    await page.keyboard.up("ArrowLeft");
    await saved(page);
    numbersIn(project.read("yard"), "(135, 191)");
    await press(page, "Control+z");
    await says(page, "Undid");
    assert.equal(project.read("yard"), nudged);

    while (!(await page.locator("[aria-label=width]:focus").count()))
      await page.keyboard.press("Tab");
    await press(page, "9", "Enter", "ArrowUp");
    assert.equal(project.read("yard"), nudged.replace("width: 8", "width: 10"));
    assert.equal(await page.locator("[aria-label=width]:focus-visible").count(), 1);
    await look(page, "keyboard");
  },
);

editTest("a road is drawn by keys alone", { a: plain() }, async ({ project, page }) => {
  await press(page, "r");
  for (const key of ["Space", "ArrowRight", "ArrowRight", "ArrowRight", "Space", "Enter"]) {
    await page.keyboard.press(key);
  }
  await saved(page);
  const [fromX, , toX] = numbersIn(project.read("a"), "points: [(#, #), (#, #)]");
  assert(toX > fromX + 10);
});

editTest("a refused value does not refuse the next", { yard: YARD }, async ({ project, page }) => {
  await button(page, "Road lane").click();
  const gate = new EventEmitter();
  const isTyped = once(gate, "open");
  await page.route("**/edit/apply", async (route) => {
    await isTyped;
    await route.continue();
  });
  await enter(page, "width", "-3");
  await enter(page, "width", "7");
  gate.emit("open");
  await saved(page);
  assert.equal(project.read("yard"), YARD.replace("width: 8", "width: 7"));
  assert.equal(await page.locator(".unsaved").count(), 0);
});

// The recipes and the steps that the tests of the editor share.

import assert from "node:assert/strict";

import { idle, screenshot } from "../browser.js";
import { liveTest, middleOf } from "../live/setting.js";

const screenshots = process.argv[3];
const VIEWPORT = { width: 1180, height: 620 };
const ROW = "[20, 20, 20, 20, 20]";
/** The metres by which a place may miss the one that was aimed at: a pixel and its rounding. */
export const AIM = 2;

/** Level ground, whose control points are 64 m apart. */
export const plain = (more = "") => `// The yard.
Grid(
    size: (256, 256),
    control: Heights([
        ${Array(5).fill(`${ROW},`).join("\n        ")}
    ]),
    levels: 4,${more}
)
`;

export const YARD = plain(`
    layers: [
        // The barn stands here.
        Flatten(name: "farm", area: Circle(center: (64,  64), radius: 20), height: 26, blend: 12),
        Road(name: "lane", points: [(64, 192), /* the gate */ (128, 192), (192, 128)], width: 8),
    ],`);

/** A test on the first of its recipes. */
export function editTest(name, recipes, steps) {
  liveTest(name, { recipes, flags: ["--edit"], viewport: VIEWPORT }, async (live) => {
    await drawPlainly(live.page);
    await live.page.locator("#facts:visible").waitFor();
    await live.page.locator("#things button").first().waitFor();
    await idle(live.page);
    await steps(live);
  });
}

/** Shading in software would take most of each test's time. */
export async function drawPlainly(page) {
  await page.locator("#edit-tools button").first().waitFor();
  await page.locator("[value=slope]").evaluate((choice) => choice.click());
}

export const look = (page, name) => screenshot(page, screenshots, `editing-${name}`);

export const button = (page, name) =>
  page.locator("dialog, body:not(:has(dialog))").getByRole("button", { name, exact: true });

export const field = (page, name) => page.locator("#details").getByLabel(name, { exact: true });

export const says = (page, text) => page.locator("#edit-status", { hasText: text }).waitFor();

/** Where a handle of the selected thing is. */
export async function handle(page, label) {
  await idle(page);
  return middleOf(page, `#marks [data-label="${label}"]`);
}

/** Gives the pixel of a place on `plain`, at multiples of 64 m, from its control point's handle. */
export async function survey(page) {
  await button(page, "Control heights").click();
  await handle(page, "Row 1, column 1");
  const pixels = await page.locator("#marks .handle").evaluateAll((marks) =>
    marks.map((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return [mark.dataset.label, { x: x + width / 2, y: y + height / 2 }];
    }),
  );
  await page.keyboard.press("Escape");
  const byLabel = new Map(pixels);
  return (x, z) => byLabel.get(`Row ${z / 64 + 1}, column ${x / 64 + 1}`);
}

/** Presses at the first pixel and moves through the rest, but does not let go. */
export async function hold(page, from, ...through) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  for (const { x, y } of through) await page.mouse.move(x, y, { steps: 2 });
}

export async function drag(page, ...pixels) {
  await hold(page, ...pixels);
  await page.mouse.up();
  await saved(page);
}

export const click = (page, { x, y }) => page.mouse.click(x, y);

export async function enter(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press("Enter");
}

export async function type(page, name, text) {
  await enter(page, name, text);
  await saved(page);
}

/** Presses a button of the open dialog, or else of the page, and waits for what that saves. */
export async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
  await saved(page);
}

export const inOneLine = (text) =>
  text
    .replace(/([([])\s+/g, "$1")
    .replace(/,\s+([)\]])/g, "$1")
    .replace(/,\s+/g, ", ");

/** Waits until every edit is refused, or written and built. */
export async function saved(page) {
  await page.locator("#inspector[aria-busy=false]").waitFor();
  await idle(page);
}

/** Asserts that a text has `shape`, in which each # stands for a number, and gives the numbers. */
export function numbersIn(text, shape) {
  const escaped = shape.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const found = text.match(escaped.replaceAll("#", "(-?\\d+(?:\\.\\d)?)"));
  assert(found, `There is no\n${shape}\nin\n${text}`);
  return found.slice(1).map(Number);
}

export function assertNear(found, expected, tolerance = AIM) {
  const isNear = expected.every((value, index) => Math.abs(found[index] - value) <= tolerance);
  assert(isNear && found.length === expected.length, `${found} is not near ${expected}`);
}

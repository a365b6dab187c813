// New things, and the brushes.

import assert from "node:assert/strict";

import {
  YARD,
  assertNear,
  button,
  click,
  drag,
  editTest,
  field,
  handle,
  hold,
  inOneLine,
  look,
  numbersIn,
  plain,
  press,
  saved,
  says,
  survey,
  type,
} from "./setting.js";

const LINE = "points: [(#, #), (#, #)]";

editTest("a line of each kind is drawn", { a: plain() }, async ({ project, page }) => {
  const at = await survey(page);
  for (const kind of ["Road", "River", "Valley", "Ridge"]) {
    await button(page, kind).click();
    await click(page, at(64, 192));
    await click(page, at(192, 64));
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: `${kind} ${kind.toLowerCase()}1` }).waitFor();
    await saved(page);
    const text = inOneLine(project.read("a"));
    const points = numbersIn(text, `${kind}(name: "${kind.toLowerCase()}1", ${LINE}`);
    assertNear(points, [64, 192, 192, 64]);
    if (kind === "Ridge") await look(page, "drawn");
    await page.keyboard.press("Control+z");
    await says(page, "Undid");
    assert.equal(project.read("a"), plain());
    await page.locator("#facts", { hasText: "20 to 20 m" }).waitFor();
    await saved(page);
  }
});

editTest("an area of each kind and outline is drawn", { yard: YARD }, async ({ project, page }) => {
  const at = await survey(page);
  const read = () => inOneLine(project.read("yard"));
  await button(page, "Pad").click();
  await field(page, "outline").selectOption("Rectangle");
  await drag(page, at(128, 64), at(192, 128));
  const pad = numbersIn(read(), `"pad1", area: Rectangle(center: (#, #), size: (#, #))`);
  assertNear(pad, [160, 96, 64, 64]);
  assert(read().indexOf("pad1") < read().indexOf("Road("), "the road should meet the pad");

  await button(page, "Lake").click();
  await field(page, "outline").selectOption("Polygon");
  for (const pixel of [at(192, 192), at(256, 128), at(256, 192), at(192, 192)]) {
    await click(page, pixel);
  }
  await saved(page);
  const lake = numbersIn(read(), `"lake1", area: Polygon(points: [(#, #), (#, #), (#, #)])`);
  assertNear(lake, [192, 192, 256, 128, 256, 192]);

  await page.keyboard.press("h");
  await drag(page, at(64, 128), at(0, 128));
  assertNear(numbersIn(read(), "Circle(center: (#, #), radius: #)]"), [64, 128, 64]);
  await look(page, "areas");
  await button(page, "Delete Hole #1").click();
  await saved(page);
  assert.doesNotMatch(read(), /holes: \[\s*Circle/);
});

editTest("a stroke is one layer of a few points", { a: plain() }, async ({ project, page }) => {
  const at = await survey(page);
  const read = () => inOneLine(project.read("a"));
  await button(page, "Lower").click();
  await type(page, "depth", "3");
  await type(page, "radius", "6");
  await type(page, "blend", "14");
  await click(page, at(64, 192));
  await saved(page);
  const dab = "Raise(height: -3, mask: Path(points: [(#, #)], radius: 6, blend: 14)";
  assertNear(numbersIn(read(), dab), [64, 192]);

  await button(page, "Raise").click();
  await type(page, "height", "9");
  await hold(page, at(64, 64), at(128, 64), at(192, 64), at(192, 128), at(192, 192));
  await says(page, "Showing a draft");
  await look(page, "brush");
  await page.mouse.up();
  await saved(page);
  const corner = "Raise(height: 9, mask: Path(points: [(#, #), (#, #), (#, #)], radius: 6";
  assertNear(numbersIn(read(), corner), [64, 64, 192, 64, 192, 192]);
  await page.locator("#facts", { hasText: "17 to 29 m" }).waitFor();

  await page.keyboard.press("m");
  await page.keyboard.press("]");
  await drag(page, at(64, 128), at(128, 128));
  const smoothed = numbersIn(read(), `mask: Path(${LINE}, radius: 8, blend: 18)`);
  assertNear(smoothed, [64, 128, 128, 128]);
  assert.match(read(), /Smooth\(radius/);
});

const PAINTED = plain(`
    materials: [
        (name: "grass", color: (90, 130, 60)),
        (name: "sand", color: (220, 190, 120), mask: Slope(above: 30)),
        (name: "snow", color: (245, 245, 250), mask: Circle(center: (192, 128), radius: 50)),
    ],`);

async function weightsOf(project, material) {
  const weights = await fetch(new URL(`/weights?terrain=a&material=${material}`, project.url));
  const bytes = Buffer.from(await weights.arrayBuffer());
  const columns = bytes.readUInt32LE(0);
  return (x, z) => bytes[28 + ((z * columns + x) * (columns - 1)) / 256];
}

editTest(
  "a variant's paint goes in its own file, over every mask, and is erased",
  { a: `Grid(\n    extends: ["base.ron"],\n)\n`, base: PAINTED },
  async ({ project, page }) => {
    const at = await survey(page);
    await button(page, "Paint").click();
    await field(page, "material").selectOption("sand");
    await drag(page, at(64, 128), at(192, 128));
    await page.keyboard.press("v");
    await click(page, at(128, 128));
    await page.getByRole("heading", { name: "Stroke sand #1" }).waitFor();
    await type(page, "radius", "15");
    await look(page, "paint");
    const sandAt = await weightsOf(project, "sand");
    assert.deepEqual([sandAt(64, 140), sandAt(192, 140), sandAt(192, 168)], [255, 255, 0]);
    assert.equal(project.read("base"), PAINTED);

    await button(page, "Erase").click();
    await click(page, at(192, 128));
    await saved(page);
    assert.equal((await weightsOf(project, "snow"))(192, 128), 255);

    await button(page, "Plant").click();
    await drag(page, at(64, 64), at(128, 64));
    await drag(page, at(64, 192), at(128, 192));
    const text = inOneLine(project.read("a"));
    assert.equal(text.match(/model: Broadleaf.*?mask: Value\(0\)/g)?.length, 1);
    assert.equal(text.match(/\(scatter: "broadleaf1"/g)?.length, 2);
  },
);

editTest(
  "a stroke breaks where it leaves the ground",
  { a: PAINTED },
  async ({ project, page }) => {
    const at = await survey(page);
    await button(page, "Paint").click();
    const sky = (pixel) => ({ x: pixel.x, y: at(0, 0).y - 20 });
    await drag(page, at(64, 64), sky(at(64, 64)), sky(at(192, 64)), at(192, 64));
    assert.equal(project.read("a").match(/material: "snow"/g)?.length, 2);
  },
);

editTest("undo takes back a drawing's points", { a: plain() }, async ({ project, page }) => {
  const at = await survey(page);
  await button(page, "Road").click();
  for (const pixel of [at(64, 64), at(128, 128), at(192, 64), at(192, 192)])
    await click(page, pixel);
  for (const keys of ["Control+z", "Control+z", "Control+y", "Enter"])
    await page.keyboard.press(keys);
  await saved(page);
  const points = numbersIn(inOneLine(project.read("a")), "points: [(#, #), (#, #), (#, #)]");
  assertNear(points, [64, 64, 128, 128, 192, 64]);
});

editTest(
  "props, rows, pins, caves, arches and checks are drawn, and have handles",
  { yard: YARD },
  async ({ project, page }) => {
    const at = await survey(page);
    const written = (shape) => numbersIn(inOneLine(project.read("yard")), shape);
    const use = async (tool, ...pixels) => {
      await button(page, tool).click();
      for (const pixel of pixels) await click(page, pixel);
      await saved(page);
    };
    await use("Prop", at(192, 64));
    await drag(page, await handle(page, "Turn"), at(192, 128));
    assertNear(written("model: House, at: (#, #), pad: true, turn: #"), [192, 64, 90], 5);

    await use("Row", at(128, 192));
    written(`Row(name: "row1", model: House, along: "lane", offset: 15, every: 24, pad: true)`);

    await use("Pin", at(128, 192));
    await click(page, await handle(page, "Pin 1"));
    await type(page, "height of Pin 1", "22");
    assertNear(written("pins: [(at: (#, #), height: 22)]"), [128, 192]);

    await use("Arch", at(64, 128), at(128, 128));
    await drag(page, await handle(page, "To"), at(128, 64));
    assertNear(written("from: (#, #), to: (#, #), height"), [64, 128, 128, 64]);
    await press(page, "Delete Arch arch1");

    await use("Cave", at(64, 128), at(128, 128), at(128, 128));
    await click(page, await handle(page, "Add a point after 1"));
    await saved(page);
    const floor = written("points: [(#, 20, #), (#, 20, #), (#, 20, #)]");
    assertNear(floor, [64, 128, 96, 128, 128, 128]);

    await use("Check", at(64, 64), at(64, 192));
    await drag(page, await handle(page, "From"), at(128, 64));
    assertNear(written(`"check1", from: (#, #), to: (#, #)`), [128, 64, 64, 192]);
    await look(page, "objects");
  },
);

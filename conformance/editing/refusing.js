// A text editor and the page at work on one file.

import assert from "node:assert/strict";

import { PROFILE, liveTest, shows } from "../live/setting.js";
import {
  YARD,
  assertNear,
  button,
  drawPlainly,
  editTest,
  enter,
  field,
  handle,
  hold,
  look,
  numbersIn,
  plain,
  press,
  saved,
  says,
  survey,
  type,
} from "./setting.js";

const WIDER = YARD.replace("width: 8", "width: 12").replace("height: 26", "height: 33");
const refusal = (page, text) => page.locator(".unsaved", { hasText: text }).waitFor();

editTest(
  "a drag is saved beside a save that overtakes it and moves its road",
  { yard: YARD },
  async ({ project, page }) => {
    const at = await survey(page);
    const typed = WIDER.replace("// The barn stands here.", "Raise(height: 0),");
    await button(page, "Road lane").click();
    await hold(page, await handle(page, "Point 3"), at(192, 64));
    project.saveByRename("yard", typed);
    await shows(page, 33);
    await page.mouse.up();
    await saved(page);
    const [x, z] = numbersIn(project.read("yard"), "(#, #)], width: 12");
    assertNear([x, z], [192, 64]);
    assert.equal(project.read("yard"), typed.replace("(192, 128)", `(${x}, ${z})`));
    assert.equal(await page.locator(".unsaved").count(), 0);
  },
);

editTest(
  "a save of the same value wins, and the page's edit is kept",
  { yard: YARD },
  async ({ project, page }) => {
    /** @param {import("playwright-core").Route} route */
    const overtake = (route) => {
      project.save("yard", WIDER);
      return route.continue();
    };
    await page.route("**/edit/apply", overtake, { times: 1 });
    await button(page, "Road lane").click();
    await type(page, "width", "5");
    await refusal(page, "changed the same thing");
    await look(page, "refused");
    assert.equal(project.read("yard"), WIDER);
    assert.equal(await field(page, "width").inputValue(), "12");
    await button(page, "Copy").click();
    await page.getByText("Copied.").waitFor();
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), "layers[1].width: 5");
    await press(page, "Apply again");
    assert.equal(project.read("yard"), WIDER.replace("width: 12", "width: 5"));
  },
);

editTest(
  "what a stale buffer overwrites is offered again, beside what it brings",
  { yard: YARD },
  async ({ project, page }) => {
    await button(page, "Road lane").click();
    await type(page, "width", "5");
    const buffer = project.read("yard");
    await type(page, "width", "6");
    await button(page, "Raise").click();
    await page.keyboard.press("Space");
    await saved(page);
    const edited = project.read("yard");

    project.saveByRename("yard", buffer.replace("height: 26", "height: 33"));
    await refusal(page, "Overwritten by a save");
    await press(page, "Apply again");
    assert.equal(project.read("yard"), edited.replace("height: 26", "height: 33"));

    project.saveByRename("yard", edited.replace("height: 26", "height: 40"));
    await shows(page, 40);
    assert.equal(await page.locator(".unsaved").count(), 0);
  },
);

editTest(
  "undo tells whose edit it takes back, and keeps the selection",
  { yard: YARD.replace(`name: "lane", `, "") },
  async ({ project, context, page }) => {
    const other = await context.newPage();
    await other.goto(page.url());
    await drawPlainly(other);
    await other.locator("#facts:visible").waitFor();
    await button(other, "Raise").click();
    await other.keyboard.press("Space");
    await says(other, "Saved");
    await other.close();

    await button(page, "Road #3").click();
    await button(page, "Undo").click();
    await says(page, "Undid another tab’s “Raise stroke”");
    await page.getByRole("heading", { name: "Road #2" }).waitFor();
    assert.doesNotMatch(project.read("yard"), /Raise/);
  },
);

const LAKES = plain(`
    water: (lakes: [
        (name: "west", area: Circle(center: (64, 128), radius: 30)),
        (name: "east", area: Circle(center: (192, 128), radius: 30)),
    ]),`);

editTest("an edit that breaks the build says so", { a: LAKES }, async ({ page }) => {
  await button(page, "Lake east").click();
  await type(page, "area center x", "80");
  await says(page, /Saved pipeline.a\.ron, but the build fails: .*overlap/);
  await look(page, "broken");
  await press(page, "Undo");
  assert.doesNotMatch(await page.locator("#edit-status").innerText(), /fails/);
});

editTest(
  "undo does not take back what a text editor saved",
  { yard: YARD },
  async ({ project, page }) => {
    await button(page, "Road lane").click();
    await type(page, "width", "5");
    const lifted = project.read("yard").replace("height: 26", "height: 33");
    project.save("yard", lifted);
    await shows(page, 33);
    await button(page, "Undo").click();
    await page.locator("#toasts .error", { hasText: "cannot undo" }).waitFor();
    assert.equal(project.read("yard"), lifted);
  },
);

editTest(
  "the selection and half-typed text outlast a save",
  { yard: YARD },
  async ({ project, page }) => {
    await button(page, "Road lane").click();
    await field(page, "ease").fill("1");
    project.save("yard", WIDER.replace("// The barn stands here.", "Raise(height: 0),"));
    await shows(page, 33);
    await page.waitForFunction(() => {
      const field = document.querySelector("[aria-label=width]");
      return field instanceof HTMLInputElement && field.value === "12";
    });
    await page.keyboard.type("5\n");
    await saved(page);
    assert.match(project.read("yard"), /Raise\(height: 0\)[^]*width: 12, ease: 15/);
  },
);

editTest("an invalid stroke is refused, and kept", { yard: YARD }, async ({ project, page }) => {
  await button(page, "Raise").click();
  await enter(page, "height", "1e12");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Space");
  await refusal(page, "out of range for `height`");
  assert.equal(project.read("yard"), YARD);
  await button(page, "Discard").click();
  await page.locator(".unsaved").waitFor({ state: "detached" });
});

editTest(
  "edits wait for a watcher that has stopped, and are saved when it is back",
  { yard: YARD },
  async ({ project, page }) => {
    await button(page, "Road lane").click();
    await project.stopWatching();
    await button(page, "Side panel").click();
    await page.getByText("No watcher answers").waitFor();
    for (const name of ["width", "ease", "camber"]) await enter(page, name, "5");
    await says(page, "3 edits wait to be saved");
    await button(page, "Undo").click();
    await says(page, "2 edits wait");
    const lifted = YARD.replace("height: 26", "height: 33");
    project.save("yard", lifted);

    await project.watch(["--edit"]);
    await saved(page);
    assert.equal(project.read("yard"), lifted.replace("width: 8", "width: 5, ease: 5"));
  },
);

liveTest(
  "a profile has its forms, and no tools",
  { recipes: { a: PROFILE }, flags: ["--edit"] },
  async ({ project, page }) => {
    await button(page, "Terrain").click();
    await type(page, "depth", "4");
    assert.match(project.read("a"), /depth: 4/);
    assert(await button(page, "Road").isDisabled());
  },
);

liveTest("without --edit there are no tools", { recipes: { yard: YARD } }, async ({ page }) => {
  await shows(page, 26);
  assert.equal(await page.locator("#marks, #edit-tools button").count(), 0);
});

editTest(
  "an open page edits on after the watcher has started again, and one without the token only looks",
  { yard: YARD },
  async ({ project, context, page }) => {
    await button(page, "Road lane").click();
    await project.stopWatching();
    await page.getByText("watcher stopped").waitFor();
    await project.watch(["--edit"]);
    await page.locator("#link.live").waitFor();
    await type(page, "width", "5");
    await saved(page);
    assert.equal(project.read("yard"), YARD.replace("width: 8", "width: 5"));

    const stranger = await context.newPage();
    await stranger.goto(new URL(project.url).origin);
    await stranger.locator("#link.live").waitFor();
    assert.equal(await stranger.locator("body.editing").count(), 0);
  },
);

// The list of terrains, and what the view holds for each.

import assert from "node:assert/strict";
import { renameSync, rmSync } from "node:fs";

import { pixels } from "../browser.js";
import { PROFILE, entry, lists, liveTest, look, orbit, ramp, shows } from "./setting.js";

/** Markup in a name, as far as every file system allows it, must stay text. */
const ODD_NAME = "&lt;b&gt; #1 100%";

liveTest(
  "an empty pipeline has a hint, and a recipe that never built its error and no terrain",
  { recipes: {} },
  async ({ project, page }) => {
    await page.getByText("There are no recipes yet").waitFor();
    await look(page, "empty");
    const empty = await pixels(page);

    project.save("good", ramp(64));
    await shows(page, 64);
    assert(!(await pixels(page)).equals(empty));
    assert(await page.locator("#hint").isHidden());

    project.save("bad", ramp(32, "sede: 1,"));
    await entry(page, "bad").click();
    await page.locator(".message.error", { hasText: "sede" }).waitFor();
    await page.getByText("“bad” has not been built").waitFor();
    assert((await pixels(page)).equals(empty));
    assert(await page.locator("#facts").isHidden());
    await look(page, "never-built");

    project.save("bad", ramp(32));
    await shows(page, 32);
  },
);

liveTest(
  "the terrain and the camera outlast a reload and a rename, and the list follows",
  { recipes: { b: ramp(64), a: ramp(32), broken: "Grid(", twin: ramp(64) } },
  async ({ project, page }) => {
    await shows(page, 64);
    await orbit(page, 60);
    const place = await pixels(page);

    await page.reload();
    await shows(page, 64);
    assert((await pixels(page)).equals(place), "after a reload");

    rmSync(project.recipePath("broken"));
    renameSync(project.recipePath("b"), project.recipePath("z"));
    await lists(page, ["a", "twin", "z"]);
    await page.waitForURL(/#z$/);
    await shows(page, 64);
    assert((await pixels(page)).equals(place), "after a rename");

    rmSync(project.recipePath("z"));
    await page.getByText("There is no recipe “z”").waitFor();
    await lists(page, ["a", "twin"]);
    project.save("z", ramp(64));
    await shows(page, 64);
    assert((await pixels(page)).equals(place), "after the recipe came back");
  },
);

liveTest(
  "a click on the list selects, whatever news comes while the button is down",
  { recipes: { a: ramp(64), [ODD_NAME]: PROFILE } },
  async ({ project, page }) => {
    await shows(page, 64);
    await entry(page, ODD_NAME).hover();
    await page.mouse.down();
    project.save("a", ramp(32));
    project.save(ODD_NAME, PROFILE.replace("(0, 9)", "(0, 12)"));
    project.save("new", ramp(16));
    await lists(page, [ODD_NAME, "a", "new"]);
    await shows(page, 32);
    await page.mouse.up();
    await page.getByText("60 × 0 m").waitFor();
    assert.equal(await entry(page, ODD_NAME).getAttribute("aria-current"), "page");
    assert(await page.locator("#compass").isHidden(), "a profile has no north");
    await look(page, "profile");
  },
);

liveTest(
  "a terrain that is picked while the watcher is stopped shows once it is back",
  { recipes: { a: ramp(64), b: ramp(32) } },
  async ({ project, page }) => {
    await shows(page, 64);
    // The next watcher then has the same to say of both as this one.
    await project.stopWatching();
    project.run("build");
    await project.watch(["--serve"]);
    await page.reload();
    await shows(page, 64);
    await project.stopWatching();
    await entry(page, "b").click();
    await page.locator("#facts").waitFor({ state: "hidden" });
    await project.watch(["--serve"]);
    await shows(page, 32);
  },
);

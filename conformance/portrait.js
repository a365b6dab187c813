// Takes the manual's picture of the editor, with one thing selected.
//
//     node portrait.js OROGEN RECIPE TITLE FILE.png

import { readFileSync } from "node:fs";
import path from "node:path";

import { idle, withLiveView } from "./browser.js";

/** Milliseconds. A large shaded view is slow to draw in software. */
const PATIENCE = 300_000;

const [orogen, recipe, title, file] = process.argv.slice(2);
const name = path.basename(recipe, ".ron");
const setting = {
  orogen,
  recipes: { [name]: readFileSync(recipe, "utf8") },
  flags: ["--edit"],
  viewport: { width: 1280, height: 720 },
};

await withLiveView(setting, async ({ project, page }) => {
  page.setDefaultTimeout(PATIENCE);
  await page.goto(project.url);
  await page.locator("#facts:visible").waitFor();
  await page.locator("#things").getByRole("button", { name: title, exact: true }).click();
  await page.keyboard.press("f");
  await idle(page);
  await page.screenshot({ path: file });
});

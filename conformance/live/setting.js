// The recipes and the steps that the tests of the panels share.

import path from "node:path";
import { test } from "node:test";

import { idle, screenshot, withLiveView } from "../browser.js";

/** @import { Page } from "playwright-core" */
/** @typedef {Parameters<typeof withLiveView>} Arguments */

const [orogen, screenshots] = process.argv.slice(2);
const VIEWPORT = { width: 900, height: 560 };

export const PROFILE = "Profile(curve: Points(points: [(0, 9), (20, 2), (60, 0)]))";

/** @type {(top: number, more?: string) => string} A plane that rises eastwards from 0 to `top`. */
export const ramp = (top, more = "") => `Grid(
    size: (256, 256), control: Heights([[0, ${top}], [0, ${top}]]), levels: 4, ${more}
)`;

/** @type {(more?: string) => string} A peak, whose far side fails a check. */
export const peak = (more = "") => `Grid(
    size: (256, 256), control: Heights([[0, 0, 0], [0, 150, 0], [0, 0, 0]]), levels: 4, ${more}
    checks: [
        Heights(range: (-99, 999)),
        Gentle(area: Circle(center: (100, 70), radius: 9), max_slope: 5),
    ],
)`;

/**
 * A test with a watcher and a page of its own, which starts on the first of its recipes.
 * @param {string} name
 * @param {Omit<Arguments[0], "orogen">} setting
 * @param {Arguments[1]} steps
 */
export function liveTest(name, setting, steps) {
  test(name, () =>
    withLiveView({ orogen, viewport: VIEWPORT, ...setting }, async (live) => {
      const [first = ""] = Object.keys(setting.recipes);
      await live.page.goto(`${live.project.url}#${encodeURIComponent(first)}`);
      try {
        await steps(live);
      } catch (error) {
        const file = `failed-${name.replace(/\W+/g, "-")}.png`;
        await live.page.screenshot({ path: path.join(screenshots, file) }).catch(console.error);
        throw error;
      }
    }),
  );
}

/** @type {(page: Page, name: string) => Promise<void>} Saves a picture of the page. */
export const look = (page, name) => screenshot(page, screenshots, `live-${name}`);

/** @type {(page: Page, top: number) => Promise<void>} Waits for a terrain of this height. */
export async function shows(page, top) {
  await page.locator("#facts:visible", { hasText: ` to ${top} m` }).waitFor();
  await idle(page);
}

/** @type {(page: Page, names: string[]) => Promise<unknown>} Waits for exactly these entries. */
export function lists(page, names) {
  return page.waitForFunction((wanted) => {
    const links = [...document.querySelectorAll("#terrains a")];
    return JSON.stringify(links.map((link) => link.textContent)) === wanted;
  }, JSON.stringify(names));
}

/** @type {(page: Page, name: string) => ReturnType<Page["locator"]>} */
export const entry = (page, name) => page.getByRole("link", { name, exact: true });

/** @type {(page: Page, right: number) => Promise<void>} Drags the view by so many pixels. */
export async function orbit(page, right) {
  const { x, y } = await middleOf(page, "#view");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y);
  await page.mouse.up();
  await idle(page);
}

/** @type {(page: Page, selector: string) => Promise<{ x: number, y: number }>} */
export function middleOf(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

// Every control can be reached: in a small window, and by the keyboard alone.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";

import { idle } from "../browser.js";
import { entry, lists, liveTest, look, peak, ramp, shows } from "./setting.js";

const LONG_NAME = `north/${"a_long_name_".repeat(6)}`;
const CONTROLS = "a, button, input, select, summary";

/** @param {Element[]} controls Gives those that a click would miss. Runs in the page. */
function covered(controls) {
  const isCovered = (/** @type {Element} */ control) => {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return controls.filter(isCovered).map((control) => control.outerHTML);
}

/** @param {Element[]} boxes Gives those whose contents are wider than they. Runs in the page. */
function clipped(boxes) {
  const overflowing = boxes.filter((box) => box.scrollWidth > box.clientWidth);
  return overflowing.map((box) => box.id || box.className || box.tagName);
}

for (const flag of ["--serve", "--edit"]) {
  liveTest(
    `with ${flag}, no control is covered and no text clipped at any width`,
    { recipes: { a: peak(), [LONG_NAME]: ramp(8) }, flags: [flag] },
    async ({ project, page }) => {
      await page.locator(".pin").waitFor();
      await page.getByLabel("Detail", { exact: true }).check();
      await page.locator("#view").press("Enter");
      await page.locator("#probe").waitFor();
      project.save("a", peak(`${"long_".repeat(40)}: 1,`));
      await page.locator(".message", { hasText: "long_long" }).waitFor();

      for (const width of [1400, 1000, 600]) {
        await page.setViewportSize({ width, height: 720 });
        await look(page, `${flag.slice(2)}-${width}`);
        const controls = page.locator(CONTROLS).filter({ visible: true });
        const boxes = page.locator("html, aside, nav, #toolbar, #messages, .card");
        assert.deepEqual(await controls.evaluateAll(covered), [], `at ${width}`);
        assert.deepEqual(await boxes.evaluateAll(clipped), [], `at ${width}`);
      }
    },
  );
}

/** Gives the name of what has the focus, and whether a ring shows it. Runs in the page. */
function focused() {
  const element = document.activeElement ?? document.body;
  const label = element.closest("label");
  const hasRing = [element, label].some((it) => it && getComputedStyle(it).outlineStyle !== "none");
  return { name: element.ariaLabel ?? (label ?? element).textContent?.trim(), hasRing };
}

liveTest(
  "the keyboard reaches every part, and the focus outlasts news",
  { recipes: { b: peak(), c: ramp(32), d: ramp(16) } },
  async ({ project, page }) => {
    const focus = () => page.evaluate(focused);
    await page.getByRole("button", { name: "Show check 2" }).waitFor();
    const reached = [];
    while (reached.at(-1) !== "Show check 2") {
      await page.keyboard.press("Tab");
      const { name, hasRing } = await focus();
      assert(hasRing, `${name} has no ring`);
      assert(reached.push(name) < 40, `the focus goes round: ${reached}`);
    }
    for (const name of ["c", "Shadows", "Shaded", "Walk", "The terrain", "Check 2"]) {
      assert(reached.includes(name), `${name} is not among ${reached}`);
    }

    project.save("b", `\n\n${peak("seed: 1,")}`);
    await page.locator(".message", { hasText: "b.ron:7:" }).waitFor();
    await idle(page);
    assert.equal((await focus()).name, "Show check 2");
    project.save("b", ramp(64));
    await shows(page, 64);
    assert.deepEqual(await focus(), { name: "The terrain", hasRing: true });

    await entry(page, "c").focus();
    await page.keyboard.press("Enter");
    await shows(page, 32);
    project.save("a", ramp(8));
    project.save("c", ramp(48));
    await lists(page, ["a", "b", "c", "d"]);
    await shows(page, 48);
    assert.deepEqual(await focus(), { name: "c", hasRing: true });
    await look(page, "focus");

    rmSync(project.recipePath("c"));
    await lists(page, ["a", "b", "d"]);
    assert.deepEqual(await focus(), { name: "d", hasRing: true });
  },
);

// Holds the live view's shaders to the Rust reference, in Chromium: `node shading.js OROGEN`.
//
// A test in `orogen-texture` keeps `fixtures/shading/expected.json` equal to what the reference gives.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { withLiveView } from "./browser.js";

const FIXTURE = new URL("../fixtures/shading/", import.meta.url);
/**
 * A GPU keeps mipmaps in 8 bits, and may choose their level a little otherwise. Water has no images.
 * @type {Record<string, number>}
 */
const TOLERANCES = { ground: 0.02, roads: 0.02, water: 0.002 };

/** @type {(file: string) => any} */
const readJson = (file) => JSON.parse(readFileSync(new URL(file, FIXTURE), "utf8"));

const [orogen] = process.argv.slice(2);
await withLiveView({ orogen, recipes: {} }, async ({ project, page }) => {
  const address = new URL("/probe/", project.url).href;
  await page.route(address, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.route(`${address}*.png`, (route) => {
    const file = route.request().url().slice(address.length);
    return route.fulfill({ body: readFileSync(new URL(file, FIXTURE)) });
  });
  await page.route(`${address}probe.js`, (route) => {
    const source = readFileSync(new URL("shading/probe.js", import.meta.url), "utf8");
    const body = source.replaceAll("../../crates/orogen-editor/", "/");
    return route.fulfill({ contentType: "text/javascript", body });
  });
  await page.goto(address);
  const points = JSON.stringify(readJson("points.json"));
  /** @type {Record<string, number[][]>} */
  const found = await page.evaluate(
    `import("${address}probe.js").then((it) => it.shadeAll(${points}))`,
  );
  const expected = readJson("expected.json");

  for (const [kind, tolerance] of Object.entries(TOLERANCES)) {
    await test(`the shader of ${kind} gives what the reference does`, (context) => {
      /** @type {number[][]} */
      const rows = expected[kind];
      assert.equal(found[kind].length, rows.length);
      const errors = rows.map((row, at) =>
        Math.max(...row.map((value, column) => Math.abs(value - found[kind][at][column]))),
      );
      context.diagnostic(`the largest error is ${Math.max(...errors)}`);
      for (const [at, error] of errors.entries()) {
        assert(error < tolerance, `point ${at}: ${found[kind][at]} is not ${rows[at]}`);
      }
    });
  }
});

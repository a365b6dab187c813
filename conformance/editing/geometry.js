// The editor's arithmetic, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { distanceToLine, simplified } from "../../crates/orogen-editor/page/edit/plane.js";
import { changed } from "../../crates/orogen-editor/page/edit/recipe/change.js";
import * as node from "../../crates/orogen-editor/page/edit/recipe/node.js";
import { splineThrough } from "../../crates/orogen-editor/page/edit/spline.js";
import { painting } from "../../crates/orogen-editor/page/edit/things/paint.js";
import { assertNear } from "./setting.js";

/** @type {(...numbers: number[]) => [number, number][]} */
const pairs = (...numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));

test("a spline bulges as the cubics through its points do", () => {
  // The natural cubic through 0, 1, 0 is (3t − t³) / 2.
  assertNear(splineThrough(pairs(0, 0, 1, 1, 2, 0), false)(0, 0.5), [0.5, 11 / 16], 1e-6);
  const round = splineThrough(pairs(1, 0, 0, 1, -1, 0, 0, -1, 1, 0), true);
  assertNear(round(3, 0.5), [11 / 16, -11 / 16], 1e-6);
});

test("a simplified line stays within its tolerance", () => {
  /** @type {[number, number][]} */
  const wave = Array.from({ length: 400 }, (_, x) => [x, 40 * Math.sin(x / 40)]);
  const few = simplified(wave, 3);
  assert(few.length < 20);
  assert(wave.every((place) => distanceToLine(place, few) <= 3));
});

const dab = (x) =>
  node.record("Path", { points: node.list([node.point([x, 0])]), radius: node.number(4) });

/** The weight of a mask of dabs at (x, 0). */
function weigh(mask, x) {
  const [argument] = mask.tuple ?? [];
  const parts = () => argument.list.map((part) => weigh(part, x));
  const weights = {
    Value: () => argument.number,
    Not: () => 1 - weigh(argument, x),
    All: () => Math.min(...parts()),
    Any: () => Math.max(...parts()),
    Path: () => Number(Math.abs(node.pointOf(mask.fields.points.list[0])[0] - x) <= 4),
  };
  return weights[mask.name]();
}

function painted(dabs) {
  const material = { fields: { mask: node.call("Value", node.number(0)) } };
  const blank = { fields: { materials: node.list([{ fields: {} }, material, material]) } };
  const paint = (root, [index, x]) => changed(root, painting(root, index, dab(x)));
  return dabs.reduce(paint, blank).fields.materials.list.map(({ fields }) => fields.mask);
}

test("the last paint lies on top, whatever the order of the materials", () => {
  const dabs = Array.from({ length: 60 }, (_, count) => [(count ** 2 % 7) % 3, (count * 37) % 101]);
  const masks = painted(dabs);
  for (let x = 0; x <= 100; x += 1) {
    const [expected] = dabs.findLast(([, at]) => Math.abs(at - x) <= 4) ?? [0];
    assert.equal(
      masks.findLastIndex((mask) => !mask || weigh(mask, x) === 1),
      expected,
    );
  }
});

test("strokes that do not meet nest no deeper, however many there are", () => {
  const dabs = Array.from({ length: 30 }, (_, count) => [count % 3, 20 * count]);
  assert.equal(node.spell(painted(dabs)[2]).match(/All|Any/g)?.length, 2);
});

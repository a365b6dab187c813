// The editor's arithmetic, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { distanceToLine, simplified } from "../../crates/orogen-editor/page/edit/plane.js";
import {
  changed,
  insert,
  move,
  remove,
  set,
} from "../../crates/orogen-editor/page/edit/recipe/change.js";
import * as node from "../../crates/orogen-editor/page/edit/recipe/node.js";
import { overwritten } from "../../crates/orogen-editor/page/edit/recipe/overwritten.js";
import { rebased, wereMade } from "../../crates/orogen-editor/page/edit/recipe/rebase.js";
import { splineThrough } from "../../crates/orogen-editor/page/edit/spline.js";
import { Trail } from "../../crates/orogen-editor/page/edit/tools/trail.js";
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

test("a scribble keeps every pass", () => {
  const turns = Array.from({ length: 60 }, (_, pass) => pairs(200 * (pass % 2), 5 * pass)[0]);
  const trail = new Trail((pixel) => pixel, 10);
  turns.forEach((pixel) => trail.extendTo(pixel));
  assert.deepEqual(trail.runs(1), [turns]);
});

test("a trail breaks at a skyline, but not on ground that is seen edge-on", () => {
  const runsOver = (ground) => {
    const trail = new Trail(([x]) => [ground(x), 0], 10);
    pairs(0, 0, 100, 0).forEach((pixel) => trail.extendTo(pixel));
    return trail.runs(1).flatMap((run) => run.map(([x]) => x));
  };
  assertNear(
    runsOver((x) => (x < 40 ? x : x + 500)),
    [0, 40, 540, 600],
    0.1,
  );
  assert.deepEqual(
    runsOver((x) => 60 * x),
    [0, 6000],
  );
});

/** A recipe of layers, each as its kind, its height and perhaps its name. */
const layer = (kind, height, name) =>
  node.record(kind, { height: node.number(height), ...(name && { name: node.text(name) }) });
const recipe = (...layers) => node.record("Grid", { layers: node.list(layers) });
const [hill, pit, farm] = [layer("Raise", 5), layer("Raise", -5), layer("Flatten", 9, "farm")];

test("a change follows its item through a save", () => {
  const deepen = [set(["layers", 1, "height"], node.number(-7))];
  const after = (...layers) => {
    const changes = rebased(deepen, recipe(hill, pit, farm), recipe(...layers), true);
    return changes && changed(recipe(...layers), changes);
  };
  const deeper = layer("Raise", -7);
  assert.deepEqual(node.spell(after(pit, farm)), node.spell(recipe(deeper, farm)));
  assert.deepEqual(node.spell(after(farm, pit, hill)), node.spell(recipe(farm, deeper, hill)));
  assert.equal(after(hill, farm), undefined);
  assert.equal(after(hill, layer("Raise", -6), farm), undefined);
  assert.equal(after(hill, layer("Smooth", -5), farm), undefined);
});

test("a stale buffer loses just the edits that came after it", () => {
  const edits = [
    insert(["layers"], pit, 1),
    set(["layers", 2, "height"], node.number(10)),
    remove(["layers", 0]),
    move(["layers", 1], 0),
    insert(["layers"], layer("Flatten", 1, "yard")),
    set(["layers", 2, "height"], node.number(2)),
  ];
  const versions = [recipe(hill, farm)];
  for (const edit of edits) versions.push(changed(versions[versions.length - 1], [edit]));
  const typed = [set(["seed"], node.number(3))];
  const latest = versions[versions.length - 1];
  for (const buffer of versions) {
    const saved = changed(buffer, typed);
    const restored = changed(saved, overwritten(versions, saved));
    assert.equal(node.spell(restored), node.spell(changed(latest, typed)));
  }
  const reordered = changed(latest, [move(["layers", 0], 2)]);
  assert.deepEqual(overwritten(versions, reordered), []);
});

test("an item is not taken for another that a save put in its place", () => {
  const [north, south] = [layer("Road", 1, "north"), layer("Road", 2, "south")];
  const widen = [set(["layers", 0, "width"], node.number(9))];
  assert.equal(rebased(widen, recipe(north), recipe(south), true), undefined);
  assert.equal(rebased(widen, recipe(north), recipe(layer("Road", 1, "high")), true)?.length, 1);
});

test("what is deleted from a fresh buffer is not missed", () => {
  const versions = [recipe(), recipe(hill), recipe(hill, farm)];
  assert.deepEqual(overwritten(versions, recipe(farm)), []);
});

test("an edit whose answer was lost is known beside another save", () => {
  const [adding, deleting] = [[insert(["layers"], pit)], [remove(["layers", 0])]];
  assert(wereMade(adding, recipe(hill), recipe(farm, hill, pit)));
  assert(wereMade(deleting, recipe(hill), recipe(farm)));
  assert(![adding, deleting].some((edit) => wereMade(edit, recipe(hill), recipe(farm, hill))));
});

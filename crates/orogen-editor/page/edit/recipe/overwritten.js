// The edits that a text editor takes back when it saves a buffer which is older than they are.

import { changed, insert, remove, set } from "./change.js";
import { childOf, find, hasSameHead, isSame, itemsOf, labelOf, membersOf } from "./node.js";
import { commonEnds, followIndex, rebased } from "./rebase.js";

/** @import { Change } from "./change.js" */
/** @import { Node, Path } from "./node.js" */

/**
 * The changes to `saved` that would restore them, by a three-way merge. Its base is whichever of
 * the `earlier` versions explains the most.
 * @type {(earlier: Node[], latest: Node, saved: Node) => Change[]}
 */
export function overwritten(earlier, latest, saved) {
  const candidates = earlier.map((base) => restoration(base, latest, saved));
  return candidates.reduce((best, next) => (next.length > best.length ? next : best), []);
}

/** @type {(base: Node, latest: Node, saved: Node) => Change[]} */
function restoration(base, latest, saved) {
  const all = [];
  let merged = saved;
  for (const change of differences([], base, latest)) {
    const [moved] = rebased([change], base, merged, true) ?? [];
    if (!moved || isMade(moved, saved)) continue;
    all.push(moved);
    merged = changed(merged, [moved]);
  }
  return all;
}

/** @type {(change: Change, root: Node) => boolean} */
function isMade(change, root) {
  const there = find(root, change.path);
  if (change.op !== "insert") return change.op === "set" && isSame(there, change.value);
  const name = labelOf(change.value);
  return itemsOf(there).some((it) => (name ? labelOf(it) === name : isSame(it, change.value)));
}

/**
 * Changes that together make `after` of `before`. The paths of all are those of `before`.
 * @type {(path: Path, before: Node | undefined, after: Node | undefined) => Change[]}
 */
function differences(path, before, after) {
  if (isSame(before, after)) return [];
  if (!after) return [remove(path)];
  if (after.list && (before?.list || (!before && after.list.length > 0))) {
    return listDifferences(path, itemsOf(before), after.list);
  }
  const hasParts = after.fields ?? after.map ?? (after.name && after.tuple);
  if (!before || !hasParts || !hasSameHead(before, after)) return [set(path, after)];
  const keys = new Set([before, after].flatMap((node) => Object.keys(membersOf(node))));
  const steps = [...keys, ...itemsOf(after).keys()];
  return steps.flatMap((it) => differences([...path, it], childOf(before, it), childOf(after, it)));
}

/** @type {(path: Path, before: Node[], after: Node[]) => Change[]} */
function listDifferences(path, before, after) {
  const { head, tail } = commonEnds(before, after);
  const [old, added] = [before, after].map((all) => all.slice(head, all.length - tail));
  const heirs = old.map((_, index) => followIndex(index, old, added));
  const changes = old.flatMap((item, index) =>
    differences([...path, head + index], item, added[heirs[index] ?? -1]),
  );
  const insertions = added.flatMap((item, index) => {
    if (heirs.includes(index)) return [];
    const next = heirs.findIndex((heir) => heir !== undefined && heir > index);
    const place = head + (next < 0 ? old.length : next);
    return [insert(path, item, place < before.length ? place : undefined)];
  });
  return [...changes, ...insertions];
}

// The edits that a text editor takes back when it saves a buffer which is older than they are.

import { alignment } from "./alignment.js";
import { changed, insert, move, remove, set } from "./change.js";
import { childOf, find, hasSameHead, isSame, itemsOf, labelOf, membersOf } from "./node.js";
import { rebased } from "./rebase.js";

/** @import { Change } from "./change.js" */
/** @import { Node, Path } from "./node.js" */

/**
 * The changes to `saved` that would restore them, by a three-way merge. Its base is the version
 * that `saved` is nearest to, which is the one that the buffer was read from.
 * @type {(versions: Node[], saved: Node) => Change[]} The versions run from old to new.
 */
export function overwritten(versions, saved) {
  const gaps = versions.map((version) => differences([], version, saved).length);
  const base = versions[gaps.lastIndexOf(Math.min(...gaps))];
  return base ? restoration(base, versions[versions.length - 1], saved) : [];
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
  const heirs = alignment(before, after, true);
  const changes = before.flatMap((item, index) =>
    differences([...path, index], item, after[heirs[index] ?? -1]),
  );
  const origins = new Map(heirs.map((heir, index) => [heir, index]));
  /** @type {number | undefined} The index in `before` of the item that follows. */
  let next;
  const placed = [...after.keys()].reverse().flatMap((index) => {
    const origin = origins.get(index);
    if (origin === undefined) return [insert(path, after[index], next)];
    const follower = next;
    next = origin;
    return follower !== undefined && follower < origin ? [move([...path, origin], follower)] : [];
  });
  const [moves, insertions] = ["move", "insert"].map((op) => placed.filter((it) => it.op === op));
  return [...changes, ...moves, ...insertions.reverse()];
}

// From one version of a recipe to another: where a value has gone, and whether a change still fits.

import { changed } from "./change.js";
import { childOf, find, isSame, itemsOf, labelOf, membersOf } from "./node.js";

/** @import { Change } from "./change.js" */
/** @import { Node, Path } from "./node.js" */

/**
 * The path in `now` of what had this one in `before`, unless that is gone.
 * @type {(path: Path, before: Node | undefined, now: Node | undefined) => Path | undefined}
 */
export function followPath(path, before, now) {
  if (path.length === 0 || before === now) return path;
  if (before && before.name !== now?.name) return undefined;
  if (before && !now) return undefined;
  const [step, ...rest] = path;
  const moved =
    typeof step === "number"
      ? followIndex(step, itemsOf(before), itemsOf(now))
      : followKey(step, before, now);
  if (moved === undefined) return undefined;
  const below = followPath(rest, childOf(before, step), childOf(now, moved));
  return below && [moved, ...below];
}

/** @type {(before: Node[], now: Node[]) => { head: number, tail: number }} Items that they share. */
export function commonEnds(before, now) {
  const most = Math.min(before.length, now.length);
  let head = 0;
  while (head < most && isSame(before[head], now[head])) head += 1;
  let tail = 0;
  while (head + tail < most && isSame(before.at(-1 - tail), now.at(-1 - tail))) tail += 1;
  return { head, tail };
}

/**
 * An item is known by its neighbours, or else by its name, its value or its rank among its kind.
 * @type {(index: number, before: Node[], now: Node[]) => number | undefined}
 */
export function followIndex(index, before, now) {
  const item = before[index];
  if (!item) return undefined;
  const { head, tail } = commonEnds(before, now);
  if (index < head) return index;
  if (index >= before.length - tail) return index + now.length - before.length;
  const [old, candidates] = [before, now].map((all) => all.slice(head, all.length - tail));
  /** @type {(a: Node, b: Node) => boolean} */
  const isMatch = (a, b) => isSame(a, b) || (labelOf(a) !== undefined && labelOf(a) === labelOf(b));
  /** @type {(all: Node[], others: Node[]) => Node[]} */
  const unmatched = (all, others) =>
    all.filter((one) => one.name === item.name && !others.some((other) => isMatch(one, other)));
  /** It may have been renamed, or changed without having a name. */
  const byRank = () => {
    const [lost, found] = [unmatched(old, candidates), unmatched(candidates, old)];
    return lost.length === found.length ? found[lost.indexOf(item)] : undefined;
  };
  const match =
    candidates.find((other) => isSame(item, other)) ??
    candidates.find((other) => isMatch(item, other)) ??
    byRank();
  return match && now.indexOf(match, head);
}

/** @type {(key: string, before: Node | undefined, now: Node | undefined) => string} */
function followKey(key, before, now) {
  if (!before?.map || childOf(now, key)) return key;
  const isRenamed = (/** @type {string} */ other) =>
    !childOf(before, other) && isSame(childOf(now, other), childOf(before, key));
  return Object.keys(membersOf(now)).find(isRenamed) ?? key;
}

/**
 * Changes that were made for `before`, as they are for `now`, unless what they change is gone.
 * `isCareful`: nor may they overwrite a value that is new there.
 * @type {(changes: Change[], before: Node, now: Node, isCareful: boolean) => Change[] | undefined}
 */
export function rebased(changes, before, now, isCareful) {
  const all = [];
  for (const change of changes) {
    const moved = rebasedOne(change, before, now);
    if (!moved || (isCareful && overwrites(change, before, find(now, moved.path))))
      return undefined;
    // What is gone already needs no removing.
    if (moved.op !== "remove" || find(now, moved.path)) all.push(moved);
    before = changed(before, [change]);
    now = changed(now, [moved]);
  }
  return all;
}

/** @type {(change: Change, before: Node, now: Node) => Change | undefined} */
function rebasedOne(change, before, now) {
  const path = followPath(change.path, before, now);
  if (!path) return undefined;
  /** @type {(list: Path, index: number) => number | undefined} */
  const indexNow = (list, index) =>
    /** @type {number | undefined} */ (followPath([...list, index], before, now)?.at(-1));
  if (change.op === "move") {
    const to = indexNow(change.path.slice(0, -1), change.to);
    return to === undefined ? undefined : { ...change, path, to };
  }
  if (change.op !== "insert" || change.index === undefined) return { ...change, path };
  const previous = change.index === 0 ? -1 : indexNow(change.path, change.index - 1);
  const afterPrevious = previous === undefined ? undefined : previous + 1;
  return { ...change, path, index: indexNow(change.path, change.index) ?? afterPrevious };
}

/** @type {(change: Change, before: Node, value: Node | undefined) => boolean} */
function overwrites(change, before, value) {
  if (change.op === "insert" || change.op === "move") return false;
  const wanted = change.op === "set" ? change.value : undefined;
  return !isSame(value, find(before, change.path)) && !isSame(value, wanted);
}

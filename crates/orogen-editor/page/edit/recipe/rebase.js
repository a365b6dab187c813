// From one version of a recipe to another: where a value has gone, and whether a change still fits.

import { alignment } from "./alignment.js";
import { changed } from "./change.js";
import { childOf, find, isSame, itemsOf, membersOf } from "./node.js";

/** @import { Change } from "./change.js" */
/** @import { Node, Path } from "./node.js" */

/**
 * The path in `now` of what had this one in `before`, unless that is gone.
 * @type {(path: Path, before: Node | undefined, now: Node | undefined, isStrict?: boolean) => Path | undefined}
 */
export function followPath(path, before, now, isStrict = false) {
  if (path.length === 0 || before === now) return path;
  if (before && before.name !== now?.name) return undefined;
  if (before && !now) return undefined;
  const [step, ...rest] = path;
  const moved =
    typeof step === "number"
      ? alignment(itemsOf(before), itemsOf(now), isStrict)[step]
      : followKey(step, before, now);
  if (moved === undefined) return undefined;
  const below = followPath(rest, childOf(before, step), childOf(now, moved), isStrict);
  return below && [moved, ...below];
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
    const moved = rebasedOne(change, before, now, isCareful);
    if (!moved || (isCareful && overwrites(change, before, find(now, moved.path))))
      return undefined;
    // What is gone already needs no removing.
    if (moved.op !== "remove" || find(now, moved.path)) all.push(moved);
    before = changed(before, [change]);
    now = changed(now, [moved]);
  }
  return all;
}

/** @type {(change: Change, before: Node, now: Node, isStrict: boolean) => Change | undefined} */
function rebasedOne(change, before, now, isStrict) {
  const path = followPath(change.path, before, now, isStrict);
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

/**
 * Whether `now` shows that changes to `before` were saved, as an item that came or went does.
 * @type {(changes: Change[], before: Node, now: Node) => boolean}
 */
export function wereMade(changes, before, now) {
  return changes.some((change) => {
    const path = followPath(change.path, before, now, true);
    if (change.op !== "insert") return change.op === "remove" && !(path && find(now, path));
    /** @type {(list: Node | undefined) => number} */
    const count = (list) => itemsOf(list).filter((item) => isSame(item, change.value)).length;
    return count(path && find(now, path)) > count(find(before, change.path));
  });
}

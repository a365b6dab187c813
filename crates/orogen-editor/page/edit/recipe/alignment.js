// Which item of a list has become which, from one version of a recipe to the next.

import { isSame, labelOf, membersOf, spell } from "./node.js";

/** @import { Node } from "./node.js" */

/** @type {WeakMap<Node, string>} */
const spellings = new WeakMap();

/** @param {Node} node */
function spellingOf(node) {
  if (!spellings.has(node)) spellings.set(node, spell(node));
  return spellings.get(node);
}

/**
 * For each item of `before`, its index in `now`. An item is known by its neighbours, or else by its
 * value, its name or its rank. `isStrict`: by its rank only if it differs in one field.
 * @type {(before: Node[], now: Node[], isStrict: boolean) => (number | undefined)[]}
 */
export function alignment(before, now, isStrict) {
  const { head, tail } = commonEnds(before, now);
  /** @type {(number | undefined)[]} */
  const heirs = before.map((_, index) => {
    if (index < head) return index;
    return index >= before.length - tail ? index + now.length - before.length : undefined;
  });
  const free = new Set([...now.keys()].slice(head, now.length - tail));
  for (const keyOf of [spellingOf, labelOf]) matchBy(keyOf, { before, now, heirs, free });
  matchByRank({ before, now, heirs, free }, isStrict);
  return heirs;
}

/** @type {(before: Node[], now: Node[]) => { head: number, tail: number }} Items that they share. */
function commonEnds(before, now) {
  const most = Math.min(before.length, now.length);
  let head = 0;
  while (head < most && isSame(before[head], now[head])) head += 1;
  let tail = 0;
  while (head + tail < most && isSame(before.at(-1 - tail), now.at(-1 - tail))) tail += 1;
  return { head, tail };
}

/** @typedef {{ before: Node[], now: Node[], heirs: (number | undefined)[], free: Set<number> }} Matching */

/** @type {(keyOf: (item: Node) => string | undefined, matching: Matching) => void} */
function matchBy(keyOf, { before, now, heirs, free }) {
  /** @type {Map<string | undefined, number[]>} */
  const byKey = new Map();
  for (const index of free) {
    const key = keyOf(now[index]);
    if (!byKey.has(key)) byKey.set(key, []);
    byKey.get(key)?.push(index);
  }
  byKey.delete(undefined);
  for (const [index, item] of before.entries()) {
    heirs[index] ??= byKey.get(keyOf(item))?.shift();
    free.delete(heirs[index] ?? -1);
  }
}

/** @type {(matching: Matching, isStrict: boolean) => void} One that follows the same neighbour. */
function matchByRank({ before, now, heirs, free }, isStrict) {
  for (const [index, item] of before.entries()) {
    const next = index === 0 ? 0 : (heirs[index - 1] ?? -2) + 1;
    if (heirs[index] !== undefined || !free.has(next) || now[next].name !== item.name) continue;
    if (isStrict && differingFields(item, now[next]) > 1) continue;
    heirs[index] = next;
    free.delete(next);
  }
}

/** @type {(a: Node, b: Node) => number} */
function differingFields(a, b) {
  const [ours, theirs] = [a, b].map(membersOf);
  const keys = new Set([...Object.keys(ours), ...Object.keys(theirs)]);
  return [...keys].filter((key) => !isSame(ours[key], theirs[key])).length;
}

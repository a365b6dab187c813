// Changes to a recipe, and what the recipe will be once the server has made them.

import { childOf, find, labelOf, spell } from "./node.js";

/** @import { Node, Path } from "./node.js" */
/**
 * @typedef {{ op: "set", path: Path, value: Node }
 *   | { op: "insert", path: Path, index?: number, value: Node }
 *   | { op: "remove", path: Path }} Change
 */

/** @type {(path: Path, value: Node) => Change} */
export const set = (path, value) => ({ op: "set", path, value });

/** @type {(path: Path, value: Node, index?: number) => Change} */
export const insert = (path, value, index) => ({ op: "insert", path, index, value });

/** @type {(path: Path) => Change} */
export const remove = (path) => ({ op: "remove", path });

/** @type {(root: Node, changes: Change[]) => Node} Leaves `root` as it is. */
export function changed(root, changes) {
  return changes.reduce((node, change) => descend(node, change.path, change) ?? node, root);
}

/** @type {(node: Node | undefined, steps: Path, change: Change) => Node | undefined} */
function descend(node, steps, change) {
  if (steps.length === 0) {
    return replacement(node, change);
  }
  const [step, ...rest] = steps;
  return withChild(node ?? {}, step, descend(childOf(node, step), rest, change));
}

/** @type {(node: Node | undefined, change: Change) => Node | undefined} */
function replacement(node, change) {
  switch (change.op) {
    case "set":
      return { file: node?.file, writable: node?.writable, ...change.value };
    case "insert": {
      const items = node?.list ?? [];
      return { ...node, list: items.toSpliced(change.index ?? items.length, 0, change.value) };
    }
    case "remove":
      return undefined;
  }
}

/** @type {(node: Node, step: string | number, child: Node | undefined) => Node} */
function withChild(node, step, child) {
  if (typeof step === "number") {
    const form = node.list ? "list" : "tuple";
    return { ...node, [form]: node[form]?.toSpliced(step, 1, ...(child ? [child] : [])) };
  }
  const form = node.map ? "map" : "fields";
  const entries = { ...node[form], [step]: child ?? {} };
  if (!child) {
    delete entries[step];
  }
  return { ...node, [form]: entries };
}

/** @type {(change: Change) => string} A line from which it can be made in a text editor. */
export function describe(change) {
  const steps = change.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  const place = steps.join("").slice(1);
  switch (change.op) {
    case "set":
      return `${place}: ${spell(change.value)}`;
    case "insert": {
      const position = change.index === undefined ? "" : ` at ${change.index}`;
      return `add to ${place}${position}: ${spell(change.value)}`;
    }
    case "remove":
      return `remove ${place}`;
  }
}

/**
 * Whether a change that was made for `before` would do the same to `now`, and overwrite nothing
 * that is new there.
 * @type {(change: Change, before: Node, now: Node) => boolean}
 */
export function stillFits(change, before, now) {
  const itemDepth = change.path.findIndex((step) => typeof step === "number") + 1;
  if (change.op === "insert" && change.index === undefined && itemDepth === 0) {
    return true;
  }
  /** @type {(depth: number) => boolean} */
  const isSameAt = (depth) => {
    const path = change.path.slice(0, depth);
    return spell(find(before, path)) === spell(find(now, path));
  };
  const item = change.path.slice(0, itemDepth || change.path.length);
  const name = labelOf(find(before, item));
  if (name === undefined || name !== labelOf(find(now, item))) {
    return isSameAt(item.length);
  }
  // The name tells that it is the same item, so its other fields may have changed.
  return isSameAt(item.length + 1);
}

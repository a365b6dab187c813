// Changes to a recipe, and what the recipe will be once the server has made them.

import { childOf, find, given, spell } from "./node.js";

/** @import { Node, Path } from "./node.js" */
/**
 * @typedef {{ op: "set", path: Path, value: Node }
 *   | { op: "insert", path: Path, index?: number, value: Node }
 *   | { op: "remove", path: Path }
 *   | { op: "move", path: Path, to: number }} Change
 */

/** @type {(path: Path, value: Node) => Change} */
export const set = (path, value) => ({ op: "set", path, value });

/** @type {(path: Path, value: Node, index?: number) => Change} */
export const insert = (path, value, index) => ({ op: "insert", path, index, value });

/** @type {(path: Path) => Change} */
export const remove = (path) => ({ op: "remove", path });

/** @type {(path: Path, to: number) => Change} */
export const move = (path, to) => ({ op: "move", path, to });

/** @type {(root: Node, changes: Change[]) => Node} Leaves `root` as it is. */
export function changed(root, changes) {
  return changes.reduce((node, change) => {
    if (change.op !== "move") return descend(node, change.path, change) ?? node;
    const item = find(node, change.path) ?? {};
    return changed(node, [remove(change.path), insert(change.path.slice(0, -1), item, change.to)]);
  }, root);
}

/** @type {(node: Node | undefined, steps: Path, change: Change) => Node | undefined} */
function descend(node, steps, change) {
  if (steps.length === 0) {
    return replacement(node, change);
  }
  const [step, ...rest] = steps;
  return withChild(given(node) ?? {}, step, descend(childOf(node, step), rest, change));
}

/** @type {(node: Node | undefined, change: Change) => Node | undefined} */
function replacement(node, change) {
  switch (change.op) {
    case "set":
      return { file: node?.file, writable: node?.writable, ...change.value };
    case "insert": {
      const items = node?.list ?? [];
      return {
        ...given(node),
        list: items.toSpliced(change.index ?? items.length, 0, change.value),
      };
    }
    default:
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
    case "move":
      return `move ${place} to ${change.to}`;
  }
}

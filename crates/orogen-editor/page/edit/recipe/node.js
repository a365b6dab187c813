// A recipe's values as the server outlines them: reading, making and spelling them.

/**
 * @typedef {object} Node One of the first seven properties is present.
 * @property {number} [number]
 * @property {string} [text]
 * @property {string} [word]
 * @property {Node[]} [list]
 * @property {Node[]} [tuple]
 * @property {Record<string, Node>} [fields]
 * @property {Record<string, Node>} [map]
 * @property {string} [name] What stands before a tuple or fields, such as `Road`.
 * @property {string} [file] Present where it differs from the parent's.
 * @property {boolean} [writable]
 */
/** @typedef {(string | number)[]} Path Steps from the root of the resolved recipe. */
/** @import { Point } from "../plane.js" */

/** @type {(value: number) => Node} Without the noise that sums of decimals leave. */
export const number = (value) => ({ number: Number(value.toFixed(9)) });

/** @type {(value: string) => Node} */
export const text = (value) => ({ text: value });

/** @type {(place: Point) => Node} */
export const point = (place) => ({ tuple: place.map(number) });

/** @type {(items: Node[]) => Node} */
export const list = (items) => ({ list: items });

/** @type {(name: string, fields: Record<string, Node>) => Node} */
export const record = (name, fields) => ({ name, fields });

/** @type {(name: string, argument: Node) => Node} */
export const call = (name, argument) => ({ name, tuple: [argument] });

/** @type {(value: string | boolean) => Node} */
export const word = (value) => ({ word: String(value) });

/** @type {(node: Node | undefined) => string | undefined} The alternative that it chooses. */
export const variantNameOf = (node) => node?.name ?? node?.word;

/** @type {(node: Node | undefined) => Node | undefined} `None` is as good as left out. */
export const given = (node) => (node?.word === "None" ? undefined : node);

/** @type {(node: Node | undefined) => Record<string, Node>} Its fields, or a map's entries. */
export const membersOf = (node) => node?.fields ?? node?.map ?? {};

/** @type {(node: Node | undefined) => Node[]} */
export const itemsOf = (node) => node?.list ?? node?.tuple ?? [];

/** @type {(node: Node | undefined) => string | undefined} The designer's name for an item. */
export const labelOf = (node) => node?.fields?.name?.text;

/** @type {(node: Node | undefined) => Point} */
export function pointOf(node) {
  // A place in space has its height in the middle.
  const parts = itemsOf(node);
  return [parts[0]?.number ?? 0, parts.at(-1)?.number ?? 0];
}

/** @type {(node: Node | undefined, step: string | number) => Node | undefined} */
export function childOf(node, step) {
  if (typeof step === "number") {
    return itemsOf(node)[step];
  }
  const entries = membersOf(node);
  return Object.hasOwn(entries, step) ? entries[step] : undefined;
}

/** @type {(root: Node | undefined, path: Path) => Node | undefined} */
export const find = (root, path) => path.reduce(childOf, root);

/** @type {(root: Node, path: Path) => { node: Node, path: Path }[]} Those of a list or a map. */
export function entriesAt(root, path) {
  const holder = find(root, path);
  const entries = [...itemsOf(holder).entries(), ...Object.entries(membersOf(holder))];
  return entries.map(([step, node]) => ({ node, path: [...path, step] }));
}

/** @type {(a: Node | undefined, b: Node | undefined) => boolean} Wherever they are written. */
export function isSame(a, b) {
  if (a === b) return true;
  if (!a || !b || !hasSameHead(a, b)) return false;
  const [items, others] = [a, b].map(itemsOf);
  const [keys, otherKeys] = [a, b].map((node) => Object.keys(membersOf(node)));
  return (
    items.length === others.length &&
    keys.length === otherKeys.length &&
    items.every((item, index) => isSame(item, others[index])) &&
    keys.every((key) => isSame(childOf(a, key), childOf(b, key)))
  );
}

/** @type {(a: Node, b: Node) => boolean} Whether they can differ only between their brackets. */
export const hasSameHead = (a, b) =>
  a.name === b.name && a.number === b.number && a.text === b.text && a.word === b.word;

/** @type {(node: Node, old: Node | undefined) => Node} It, made of `old` wherever they are equal. */
export function sharedWith(node, old) {
  if (!old || !hasSameHead(node, old)) return node;
  let isKept = node.file === old.file && node.writable === old.writable;
  for (const form of /** @type {const} */ (["list", "tuple", "fields", "map"])) {
    const children = /** @type {Record<string, Node>} */ (node[form] ?? {});
    const before = /** @type {Record<string, Node>} */ (old[form] ?? {});
    const keys = Object.keys(children);
    isKept &&= form in node === form in old && keys.join() === Object.keys(before).join();
    for (const key of keys) {
      children[key] = sharedWith(
        children[key],
        Object.hasOwn(before, key) ? before[key] : undefined,
      );
      isKept &&= children[key] === before[key];
    }
  }
  return isKept ? old : node;
}

/** @type {(root: Node, path: Path) => { file: string, writable: boolean }} */
export function holderOf(root, path) {
  const lineage = path.map((_, depth) => find(root, path.slice(0, depth + 1)));
  const holder = lineage.findLast((node) => node?.file !== undefined) ?? root;
  return { file: holder.file ?? "", writable: holder.writable ?? false };
}

/** @type {(node: Node | undefined) => string} The value in RON, on one line. */
export function spell(node) {
  if (node === undefined) {
    return "";
  }
  if (node.list) {
    return `[${node.list.map(spell).join(", ")}]`;
  }
  if (node.tuple) {
    return `${node.name ?? ""}(${node.tuple.map(spell).join(", ")})`;
  }
  if (node.fields) {
    return `${node.name ?? ""}(${spellEntries(node.fields, String)})`;
  }
  if (node.map) {
    return `{${spellEntries(node.map, JSON.stringify)}}`;
  }
  return node.word ?? JSON.stringify(node.text ?? node.number);
}

/** @type {(entries: Record<string, Node>, spellKey: (key: string) => string) => string} */
function spellEntries(entries, spellKey) {
  return Object.entries(entries)
    .map(([key, value]) => `${spellKey(key)}: ${spell(value)}`)
    .join(", ");
}

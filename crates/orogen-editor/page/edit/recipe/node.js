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
export const number = (value) => ({ number: Number(value.toFixed(3)) });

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

/** @type {(node: Node | undefined) => Node[]} */
export const itemsOf = (node) => node?.list ?? node?.tuple ?? [];

/** @type {(node: Node | undefined) => string | undefined} The designer's name for an item. */
export const labelOf = (node) => node?.fields?.name?.text;

/** @type {(node: Node | undefined) => Point} */
export function pointOf(node) {
  const [x, z] = itemsOf(node);
  return [x?.number ?? 0, z?.number ?? 0];
}

/** @type {(node: Node | undefined, step: string | number) => Node | undefined} */
export function childOf(node, step) {
  if (typeof step === "number") {
    return itemsOf(node)[step];
  }
  const entries = node?.fields ?? node?.map ?? {};
  return Object.hasOwn(entries, step) ? entries[step] : undefined;
}

/** @type {(root: Node | undefined, path: Path) => Node | undefined} */
export const find = (root, path) => path.reduce(childOf, root);

/** @type {(root: Node, path: Path) => { node: Node, path: Path }[]} The items of a list. */
export function entriesAt(root, path) {
  return itemsOf(find(root, path)).map((node, index) => ({ node, path: [...path, index] }));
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

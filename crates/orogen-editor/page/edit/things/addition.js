// Adding a thing to a recipe.

import { insert, set } from "../recipe/change.js";
import { entriesAt, find, given, holderOf } from "../recipe/node.js";

/** @import { Change } from "../recipe/change.js" */
/** @import { Node, Path } from "../recipe/node.js" */
/**
 * @typedef {object} Addition
 * @property {Path} list
 * @property {Node} item
 * @property {Change[]} [preparation] What has to be there first.
 * @property {Path} [owner] The thing to select then, if that is not the item.
 */

/** @type {(root: Node, addition: Addition) => { changes: Change[], path: Path }} */
export function adding(root, { list, item, preparation = [], owner }) {
  const index = list.join() === "layers" ? placeFor(root, item) : undefined;
  return {
    changes: [...preparation, insert(list, item, index)],
    path: owner ?? [...list, index ?? entriesAt(root, list).length],
  };
}

/** @type {(root: Node, path: Path) => Change[]} Gives the recipe an empty record, if it has none. */
export const ensuring = (root, path) =>
  given(find(root, path)) ? [] : [set(path, { fields: {} })];

/**
 * A new layer goes under the roads that end the list, so that they still hold. Frozen ground, props
 * and rows hold in any order. The layer stays in the recipe's own file.
 * @type {(root: Node, layer: Node) => number | undefined} Nothing for the end.
 */
function placeFor(root, layer) {
  /** @type {(node: Node) => boolean} */
  const staysOnTop = ({ name = "" }) => ["Keep", "Road", "Prop", "Row"].includes(name);
  if (staysOnTop(layer)) return undefined;
  const layers = entriesAt(root, ["layers"]);
  const below = layers.findLastIndex(
    ({ node, path }) => !staysOnTop(node) || holderOf(root, path).file !== root.file,
  );
  const road = layers.findIndex(({ node }, index) => index > below && node.name === "Road");
  return road < 0 ? undefined : road;
}

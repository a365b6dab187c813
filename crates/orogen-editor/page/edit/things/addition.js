// Adding a thing to a recipe.

import { insert } from "../recipe/change.js";
import { entriesAt, labelOf, text } from "../recipe/node.js";
import { placeFor } from "./layers.js";
import { keyOf } from "./thing.js";

/** @import { Change } from "../recipe/change.js" */
/** @import { Node } from "../recipe/node.js" */
/** @import { Addition } from "./thing.js" */

const NAMED_LISTS = [["shape"], ["layers"], ["water", "lakes"]];

/** @type {(root: Node, addition: Addition) => { changes: Change[], key: string }} */
export function adding(root, { list, item, preparation = [] }) {
  const index = list[0] === "layers" ? placeFor(root, item) : undefined;
  return {
    changes: [...preparation, insert(list, item, index)],
    key: keyOf([...list, index ?? entriesAt(root, list).length]),
  };
}

/** @type {(root: Node, noun: string) => Node} Such as "road2". */
export function freeName(root, noun) {
  const items = NAMED_LISTS.flatMap((list) => entriesAt(root, list));
  const taken = new Set(items.map(({ node }) => labelOf(node)));
  for (let count = 1; ; count += 1) {
    const name = `${noun.toLowerCase()}${count}`;
    if (!taken.has(name)) return text(name);
  }
}

// Finding layers, and the place for a new one.

import { entriesAt, holderOf } from "../recipe/node.js";

/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */

/** @type {(site: Site, kind: string) => Path[]} */
export function layersOfKind(site, kind) {
  const layers = [...entriesAt(site.root, ["shape"]), ...entriesAt(site.root, ["layers"])];
  return layers.filter(({ node }) => node.name === kind).map(({ path }) => path);
}

/**
 * A new layer goes under the roads and the frozen ground that end the list, so that they still
 * hold. It stays in the recipe's own file.
 * @type {(root: Node, layer: Node) => number | undefined} Nothing for the end.
 */
export function placeFor(root, layer) {
  const above = layer.name === "Road" ? ["Keep"] : ["Keep", "Road"];
  const layers = entriesAt(root, ["layers"]);
  const below = layers.findLastIndex(
    ({ node, path }) => !above.includes(node.name ?? "") || holderOf(root, path).file !== root.file,
  );
  return below + 1 < layers.length ? below + 1 : undefined;
}

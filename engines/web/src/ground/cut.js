// The pieces that are shown. Each stays until all that replaces it has loaded.

import { leastDistance } from "../view.js";
import { SPLIT } from "./choice.js";
import { filesOf } from "./node_files.js";
import { wantPiece } from "./piece.js";

/** @import { Entry } from "../loading/store.js" */
/** @import { Node } from "../manifest.js" */
/** @import { Context } from "../stream.js" */
/** @import { Choice } from "./choice.js" */
/** @import { Piece } from "./piece.js" */
/**
 * @typedef {object} Cut How a node is shown: by a piece of its own, or by its children.
 * @property {string} address
 * @property {Entry<Piece> & { value: Piece }} [piece]
 * @property {Cut[]} children
 * @property {boolean} isWhole Whether nothing that belongs there is still to come.
 */

/**
 * The next step from what is shown towards what is chosen. It asks for what the one after needs.
 * @type {(context: Context, choice: Choice, node: Node, shown?: Cut) => Cut}
 */
export function advance(context, choice, node, shown) {
  const { address } = node;
  const lod = choice.lods.get(address);
  if (lod === undefined) return { address, children: [], isWhole: true };
  if (lod !== SPLIT) return ownCut(context, node, lod, shown) ?? shown ?? unfinished(node);

  // A far tile is shown before its children are asked for, so that the whole shows soon.
  const hasOwn = node.lods.length > 0 && node.entry.level > 0;
  if (hasOwn && !shown?.piece && !shown?.children.length) {
    const own = ownCut(context, node, 0, shown);
    if (!own) return unfinished(node);
    if (own.piece?.value.ground) return own;
  }
  const split = splitCut(context, choice, node, shown);
  return shown && !split.isWhole && leavesOut(split, shown) ? shown : split;
}

/** @type {(split: Cut, shown: Cut) => boolean} Whether something shown has no part of the split to go on in. */
function leavesOut(split, { piece, children }) {
  const addresses = split.children.map(({ address }) => address);
  return piece !== undefined || children.some(({ address }) => !addresses.includes(address));
}

/** @type {(cut: Cut) => (Entry<Piece> & { value: Piece })[]} */
export const piecesOf = ({ piece, children }) => (piece ? [piece] : children.flatMap(piecesOf));

/** @type {(context: Context, node: Node, lod: number, shown?: Cut) => Cut | undefined} */
function ownCut(context, node, lod, shown) {
  if (shown && isCurrent(context, shown, node, lod)) return shown;
  // One that replaces several frees memory.
  const piece = wantPiece(context, node, lod, { isUrgent: Boolean(shown?.children.length) });
  return piece && { address: node.address, piece, children: [], isWhole: true };
}

/** @type {(context: Context, shown: Cut, node: Node, lod: number) => boolean} Asking anew would give the same. */
function isCurrent({ isNew }, { piece }, node, lod) {
  if (isNew || !piece || piece.isFlawed) return false;
  return piece.value.node === node && piece.value.lod === node.lods[lod].index;
}

/** @type {(context: Context, choice: Choice, node: Node, shown?: Cut) => Cut} */
function splitCut(context, choice, node, shown) {
  const nodes = choice.children.get(node.address);
  if (!nodes) return { ...unfinished(node), isWhole: isLost(context, node) };
  const children = nodes
    .map((child) => ({ child, distance: leastDistance(context.views, child.bounds) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ child }) => {
      const before = shown?.children.find(({ address }) => address === child.address);
      return advance(context, choice, child, before);
    });
  return { address: node.address, children, isWhole: children.every(({ isWhole }) => isWhole) };
}

/** @type {(context: Context, node: Node) => boolean} Its page has failed, and nothing stands for that. */
function isLost({ store, manifest }, node) {
  const { page } = filesOf(node, manifest);
  return node.lods.length === 0 && page !== undefined && store.hasFailed(page);
}

/** @type {(node: Node) => Cut} */
const unfinished = ({ address }) => ({ address, children: [], isWhole: false });

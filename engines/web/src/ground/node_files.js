// The requests for a node's files.

import {
  densityRequest,
  mapRequest,
  meshRequest,
  navmeshRequest,
  pageRequest,
  placementsRequest,
  splatsRequest,
} from "../loading/requests.js";

/** @import { Manifest, Node } from "../manifest.js" */
/** @typedef {ReturnType<typeof requestsFor>} NodeFiles */

/** @type {WeakMap<Node, NodeFiles>} */
const made = new WeakMap();

/** @type {(node: Node, manifest: Manifest) => NodeFiles} */
export function filesOf(node, manifest) {
  const files = made.get(node) ?? requestsFor(node, manifest);
  made.set(node, files);
  return files;
}

/**
 * @param {Node} node
 * @param {Manifest} manifest
 */
function requestsFor(node, manifest) {
  const { entry, files, lods } = node;
  const texels = texelsOf(node, manifest);
  /** @param {string | undefined} name */
  const mesh = (name) => (name ? meshRequest(files, name) : undefined);
  /** @type {(name?: string, isColor?: boolean) => ReturnType<typeof mapRequest> | undefined} */
  const map = (name, isColor) => (name ? mapRequest(files, name, { texels, isColor }) : undefined);
  return {
    lods: lods.map(({ file, triangles, normal_map }) => ({
      ground: meshRequest(files, file, { triangles }),
      normal: map(normal_map),
    })),
    color: map(entry.color, true),
    shade: map(entry.shade),
    splats: entry.splats?.length ? splatsRequest(files, entry.splats, texels) : undefined,
    cover: (entry.cover ?? []).map((name) => densityRequest(files, name, texels)),
    water: mesh(entry.water),
    roads: mesh(entry.roads),
    placements: entry.placements
      ? placementsRequest(files, entry.placements, node.bounds.min)
      : undefined,
    page: entry.page ? pageRequest(files, entry.page) : undefined,
    collider: mesh(entry.collider),
    roadsCollider: mesh(entry.roads_collider),
    navmesh: entry.navmesh ? navmeshRequest(files, entry.navmesh, node.bounds) : undefined,
  };
}

/** @type {(node: Node, manifest: Manifest) => number} Of a tile's map. A far tile's has about as many. */
function texelsOf({ entry: { level }, bounds: { min, max } }, { spacing }) {
  if (!spacing) return 0;
  const cells = [(max[0] - min[0]) / spacing[0], (max[2] - min[2]) / spacing[1]];
  return (cells[0] / 2 ** level + 1) * (cells[1] / 2 ** level + 1);
}

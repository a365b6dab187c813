// Finds paths with navcat, while the terrain's navmesh comes and goes.

import * as navcat from "navcat";
import { NAVMESH_AREAS, addToNavcat } from "orogen-three";

const REACH = [0.5, 1, 0.5];
const AREA_NAMES = Object.keys(NAVMESH_AREAS);

export class Paths {
  navMesh = navcat.createNavMesh();
  leave = addToNavcat(game.terrain, navcat, this.navMesh);

  /** The columns and rows that it has. */
  get tiles() {
    return Object.values(this.navMesh.tiles)
      .map(({ tileX, tileY }) => `${tileX} ${tileY}`)
      .sort();
  }

  /**
   * @param {Record<string, number>} costs Those of a metre, by the name of an area.
   * @returns Its corners, its length and the areas that it crosses, or `null` if there is no way.
   */
  find(from, to, costs = {}) {
    const areaOf = (node) => AREA_NAMES[navcat.getNodeByRef(this.navMesh, node).area];
    const filter = {
      ...navcat.DEFAULT_QUERY_FILTER,
      getCost: (a, b, _navMesh, _last, node) => distance(a, b) * (costs[areaOf(node)] ?? 1),
    };
    const { flags, path, nodePath } = navcat.findPath(this.navMesh, from, to, REACH, filter);
    if (!(flags & navcat.FindPathResultFlags.COMPLETE_PATH)) return null;
    const corners = path.map(({ position }) => position);
    return {
      corners,
      length: corners.slice(1).reduce((sum, corner, at) => sum + distance(corner, corners[at]), 0),
      areas: [...new Set(nodePath.path.map(areaOf))].sort(),
    };
  }
}

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

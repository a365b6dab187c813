// Keeps a terrain's navmesh in one of navcat. The game brings navcat itself.

/** @import { NavmeshListener, NavmeshTile } from "./navmesh.js" */
/**
 * @template M
 * @typedef {object} Navcat What is used of its module.
 * @property {(polygons: any[], vertices: number[], borderSize: number, bounds: any) => { polys: any[] }} polygonsToNavMeshTilePolys
 * @property {(polys: any[]) => object} polysToTileDetailMesh
 * @property {(params: any) => any} buildTile
 * @property {(navMesh: M, tile: any) => unknown} addTile
 * @property {(navMesh: M, x: number, y: number, layer: number) => unknown} removeTile
 */

/** navcat numbers a tile's polygons in 15 bits, and its queries count cells in 16. */
const MOST_TRIANGLES = 2 ** 15 - 1;
const CELLS_A_SIDE = 2 ** 12;
/** With any but 0, navcat joins the edges along a tile's sides to the next tile. */
const BORDER_SIZE = 1;

/**
 * A polygon's `area` is one of `NAVMESH_AREAS`, and its `flags` have the bit of that number.
 * @template {{ origin: number[], tileWidth: number, tileHeight: number }} M
 * @param {{ listenToNavmesh(listener: NavmeshListener): () => void }} terrain
 * @param {Navcat<M>} navcat
 * @param {M} navMesh A new one, from `createNavMesh`. It is in the terrain's own coordinates.
 * @returns {() => void} Takes the tiles out again.
 */
export function addToNavcat(terrain, navcat, navMesh) {
  return terrain.listenToNavmesh({
    add(tile) {
      if (tile.areas.length > MOST_TRIANGLES) {
        const limit = `navcat takes at most ${MOST_TRIANGLES} triangles a tile`;
        return console.error(`Orogen leaves out some navmesh: ${limit}. Use a smaller \`tile\`.`);
      }
      const { origin, size } = tile.tiling;
      navMesh.origin = [origin[0], 0, origin[1]];
      [navMesh.tileWidth, navMesh.tileHeight] = size;
      navcat.addTile(navMesh, navcat.buildTile(paramsOf(navcat, tile)));
    },
    remove: ({ x, z }) => void navcat.removeTile(navMesh, x, z, 0),
  });
}

/** @type {(navcat: Navcat<any>, tile: NavmeshTile) => object} */
function paramsOf(navcat, { x, z, bounds: { min, max }, vertices, indices, areas, agent }) {
  const heights = vertices.filter((_, at) => at % 3 === 1).sort();
  const [low, high] = [heights[0], heights[heights.length - 1]];
  const bounds = [min.x, low, min.z, max.x, high, max.z];
  const polygons = Array.from(areas, (area, at) => ({
    vertices: [...indices.subarray(3 * at, 3 * at + 3)],
    area,
    flags: 1 << area,
  }));
  const mesh = navcat.polygonsToNavMeshTilePolys(polygons, [...vertices], BORDER_SIZE, bounds);
  const cellSize = Math.max(max.x - min.x, high - low, max.z - min.z) / CELLS_A_SIDE;
  return {
    ...mesh,
    ...navcat.polysToTileDetailMesh(mesh.polys),
    ...{ tileX: x, tileY: z, tileLayer: 0, bounds, cellSize, cellHeight: cellSize },
    ...{ walkableRadius: agent.radius, walkableHeight: agent.height, walkableClimb: agent.climb },
  };
}

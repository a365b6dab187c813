// Recast's navmesh for a level, with the cells and the tolerances that Orogen uses.

import assert from "node:assert/strict";

import { getNavMeshPositionsAndIndices } from "recast-navigation";
import { generateSoloNavMesh, generateTiledNavMesh } from "recast-navigation/generators";

/** @import { Level } from "./level.js" */

/** The metres of a voxel's height. */
const LAYER = 0.05;

/** @param {Level} level */
function input({ agent, colliders }) {
  assert(agent, "the recipe asks for no navmesh");
  const positions = new Float32Array(colliders.flat(2));
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
  const cell = agent.radius / 2;
  const config = {
    cs: cell,
    ch: LAYER,
    walkableSlopeAngle: agent.max_slope,
    walkableHeight: Math.round(agent.height / LAYER),
    walkableClimb: Math.round(agent.climb / LAYER),
    walkableRadius: 2,
    maxEdgeLen: 0,
    detailSampleDist: 12,
    detailSampleMaxError: agent.height / 6 / LAYER,
  };
  return { positions, indices, config };
}

/**
 * The triangles of one that is made in a single piece, so that they meet corner to corner.
 * @param {Level} level
 */
export function recastFaces(level) {
  const { positions, indices, config } = input(level);
  const { navMesh } = generateSoloNavMesh(positions, indices, config);
  assert(navMesh, "Recast failed");
  const [numbers, corners] = getNavMeshPositionsAndIndices(navMesh);
  navMesh.destroy();
  /** @type {(corner: number) => number[]} */
  const point = (corner) => numbers.slice(3 * corners[corner], 3 * corners[corner] + 3);
  return Array.from({ length: corners.length / 3 }, (_, face) =>
    [0, 1, 2].map((corner) => point(3 * face + corner)),
  );
}

/**
 * The milliseconds that it takes, in one piece or in tiles, whichever is quicker.
 * @param {Level} level
 */
export function recastTime(level) {
  const { positions, indices, config } = input(level);
  const ways = [
    () => generateSoloNavMesh(positions, indices, config),
    () => generateTiledNavMesh(positions, indices, { ...config, tileSize: 128 }),
  ];
  const times = ways.map((generate) => {
    const start = performance.now();
    const { navMesh } = generate();
    assert(navMesh, "Recast failed");
    navMesh.destroy();
    return performance.now() - start;
  });
  return Math.min(...times);
}

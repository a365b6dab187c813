// The base of a prop or of a row's piece, where its model's footprint puts it in the world.

import { Matrix4, Quaternion, Vector3 } from "three";

/** @import { Point } from "./face.js" */
/** @import { Placement } from "./terrain.js" */

/** The steps along each side of the grid over a base. */
const STEPS = 8;

/**
 * The point at some shares, from 0 to 1, of the way across a base.
 * @param {Placement} placement
 * @param {number[]} shares Along its own X and Z.
 * @returns {Point}
 */
function basePoint(placement, shares) {
  const { min, max } = placement.footprint;
  const [x, z] = shares.map((share, axis) => min[axis] + share * (max[axis] - min[axis]));
  return new Vector3(x, 0, z).applyMatrix4(pose(placement)).toArray();
}

/**
 * From a model's coordinates to the world's.
 * @param {Placement} placement
 */
export function pose({ position, rotation = 0, orientation, scale }) {
  const turn = orientation
    ? new Quaternion(...orientation).normalize()
    : new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), (rotation * Math.PI) / 180);
  return new Matrix4().compose(new Vector3(...position), turn, new Vector3().setScalar(scale));
}

/**
 * A grid over a base, with its corners.
 * @param {Placement} placement
 */
export function basePoints(placement) {
  const shares = Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS);
  return shares.flatMap((x) => shares.map((z) => basePoint(placement, [x, z])));
}

/**
 * The corners of a base, counter-clockwise from above.
 * @param {Placement} placement
 */
export const outline = (placement) =>
  [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
  ].map((shares) => basePoint(placement, shares));

/**
 * The middles of the two sides at which a piece joins its neighbours, if its length is its X.
 * @param {Placement} placement
 */
export const joints = (placement) => [0, 1].map((share) => basePoint(placement, [share, 0.5]));

/**
 * The metres by which the ground, or a road that a placement is on, lies over some points of its
 * base at a level. Points over a hole are left out.
 * @param {Placement} placement
 * @param {Point[]} points
 * @param {import("./terrain.js").Level} level
 */
export function depths({ position, heights }, points, { lod, ground, roads }) {
  const shift = (heights?.[lod ?? -1] ?? position[1]) - position[1];
  const isOnRoad = roads.heights(position).some((it) => it >= (ground.nearest(position) ?? it));
  const surface = isOnRoad ? roads : ground;
  return points.flatMap((at) => {
    const height = isOnRoad ? surface.top(at) : surface.nearest(at);
    return height === undefined ? [] : [height - at[1] - shift];
  });
}

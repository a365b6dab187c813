// Where a step leads. Walls, low roofs, props and trunks stop a walker, who slides along them.

import { INSTANCE_FLOATS } from "./clusters.js";
import { STEP } from "./ground.js";
import { add, cross, distanceTo, length, normalize, scale, subtract } from "./vector.js";

/** @import { Ground } from "./ground.js" */
/** @import { Instances } from "./placements.js" */
/** @import { Ray, Vector } from "./vector.js" */
/** @typedef {{ ground: Ground, instances: Instances[] }} World */

/** Metres: the longest stride, how near a wall one comes, and the room that one needs. */
const STRIDE = 0.4;
const RADIUS = 0.35;
const HEADROOM = 2;
/** The heights over the feet at which the way ahead is felt. */
const FEELERS = [0.6, 1.6];
/** The degrees from which anything is a wall. */
const STEEPEST = 55;

/** @type {(world: World, feet: Vector, move: Vector) => Vector} Where the feet are after a move. */
export function walked(world, feet, move) {
  const strides = Math.ceil(length(move) / STRIDE);
  const [x, , z] = scale(move, 1 / strides);
  for (let count = 0; count < strides; count++) {
    const straight = stepped(world, feet, [x, 0, z]);
    feet = straight ?? stepped(world, feet, [x, 0, 0]) ?? stepped(world, feet, [0, 0, z]) ?? feet;
  }
  return feet;
}

/** @type {(world: World, feet: Vector, move: Vector) => Vector | undefined} */
function stepped({ ground, instances }, feet, move) {
  const reach = length(move) + RADIUS;
  const rays = FEELERS.map((up) => ({ origin: add(feet, [0, up, 0]), direction: normalize(move) }));
  /** @param {Ray} ray */
  const isBlocked = (ray) =>
    (ground.castAtSolid(ray, reach)?.slope ?? 0) > STEEPEST ||
    instances.some((some) => meetsAny(some, ray, reach));
  if (reach === RADIUS || rays.some(isBlocked)) return undefined;
  const next = add(feet, move);
  next[1] = ground.footing(next) ?? next[1];
  /** @param {Vector} at */
  const roomAt = (at) => ground.roofAbove(add(at, [0, FEELERS[0], 0])) - at[1];
  const isCramped = roomAt(next) < Math.min(HEADROOM, roomAt(feet));
  return isCramped || next[1] > feet[1] + STEP ? undefined : next;
}

/** @type {(instances: Instances, ray: Ray, reach: number) => boolean} Foliage gives way. */
function meetsAny({ group, variation }, ray, reach) {
  const margin = reach + group.largest * variation.radius;
  if (distanceTo(group.bounds, ray.origin) > margin) return false;
  const parts = variation.levels.find(Boolean)?.parts ?? [];
  const solids = parts.filter(({ mesh }) => mesh.material.alpha === "OPAQUE");
  for (const { floats, bounds } of group.clusters) {
    if (distanceTo(bounds, ray.origin) > margin) continue;
    for (let at = 0; at < floats.length; at += INSTANCE_FLOATS) {
      const [x, y, z, size, ...turn] = floats.subarray(at, at + INSTANCE_FLOATS);
      const offset = subtract(ray.origin, [x, y, z]);
      if (length(offset) > margin) continue;
      const own = {
        origin: scale(turnedBack(offset, turn), 1 / size),
        direction: turnedBack(ray.direction, turn),
      };
      if (solids.some(({ mesh }) => mesh.surface.cast(own, { reach: reach / size }))) return true;
    }
  }
  return false;
}

/** @type {(vector: Vector, quaternion: number[]) => Vector} */
function turnedBack(vector, [x, y, z, w]) {
  const axis = [-x, -y, -z];
  const twice = scale(cross(axis, vector), 2);
  return add(add(vector, twice, w), cross(axis, twice));
}

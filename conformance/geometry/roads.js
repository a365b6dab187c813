// Where a point lies with regard to the manifest's roads.

import { lerp, planDistance } from "./face.js";

/** @import { Point } from "./face.js" */
/** @import { Span, Terrain, Way } from "./terrain.js" */

/**
 * @typedef {object} Foot The nearest point of a segment of a centre line.
 * @property {Way} road
 * @property {number} segment
 * @property {Point} at
 * @property {number} outside The metres from the road's edge in plan, negative on the road.
 */

/**
 * A point's foot on each segment of a road.
 * @param {Way} road
 * @param {Point} point
 * @returns {Foot[]}
 */
export function feet(road, point) {
  return road.points.slice(1).map((to, segment) => {
    const from = road.points[segment];
    const along =
      (point[0] - from[0]) * (to[0] - from[0]) + (point[2] - from[2]) * (to[2] - from[2]);
    const share = along / planDistance(from, to) ** 2 || 0;
    const at = lerp(from, to, Math.min(Math.max(share, 0), 1));
    return {
      road,
      segment,
      at,
      outside: planDistance(at, point) - road.width / 2,
    };
  });
}

/**
 * The foot of a point of the road mesh, on the road that it belongs to.
 * @param {Terrain} terrain
 * @param {Point} point
 */
export function ownFoot({ roads }, point) {
  /** @type {(foot: Foot) => number} */
  const misfit = ({ at, outside }) => Math.max(outside, 0) + Math.abs(at[1] - point[1]);
  /** @type {(foot: Foot, index: number, all: Foot[]) => boolean} */
  const isNearestOfLeg = ({ outside }, index, all) =>
    [index - 1, index + 1].every((other) => outside <= (all[other]?.outside ?? Infinity));
  const nearest = roads.flatMap((road) => feet(road, point).filter(isNearestOfLeg));
  return nearest.reduce((a, b) => (misfit(b) < misfit(a) ? b : a));
}

/**
 * Whether a foot lies in a span of some kind, or within `margin` metres of its ends.
 * @param {Foot} foot
 * @param {Span["kind"]} kind
 * @param {number} margin
 */
export function isInSpan({ road, segment, at }, kind, margin) {
  const spans = (road.spans ?? []).filter((span) => span.kind === kind);
  /** @type {(end: number) => boolean} */
  const isNear = (end) => planDistance(at, road.points[end]) <= margin;
  return spans.some(({ from, to }) => (from <= segment && segment < to) || [from, to].some(isNear));
}

/**
 * Whether a point of the road mesh lies in a tunnel, or in the two cells of its mouth.
 * @param {Terrain} terrain
 * @param {Point} point
 */
export const isInTunnel = (terrain, point) =>
  isInSpan(ownFoot(terrain, point), "tunnel", 2 * terrain.cell);

/**
 * Whether a point lies under a road: under the cells that carry its edges, or under a bank that falls
 * from those at 45°.
 * @param {Terrain} terrain
 * @param {Point} point
 */
export function isUnderRoad({ roads, cell }, point) {
  /** @type {(foot: Foot) => boolean} */
  const covers = ({ at, outside }) =>
    outside <= 2 * Math.SQRT2 * cell + Math.max(at[1] - point[1], 0);
  return roads.some((road) => feet(road, point).some(covers));
}

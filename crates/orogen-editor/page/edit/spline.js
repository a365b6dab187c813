// The centripetal natural spline, which roads, rivers, ridges and valleys follow.

import { between, distance, minus, plus, times } from "./plane.js";

/** @import { Point } from "./plane.js" */
/** @typedef {(leg: number, share: number) => Point} Course A place between two of its points. */

/** Each at least halves the error. */
const SWEEPS = 16;
/** A leg between two equal points still takes some time. */
const LEAST_TIME = 1e-3;

/** @type {(points: Point[], isClosed: boolean) => Course} A closed one ends on its first point. */
export function splineThrough(points, isClosed) {
  const timeOf = (/** @type {Point} */ to, /** @type {number} */ leg) =>
    Math.max(Math.sqrt(distance(points[leg], to)), LEAST_TIME);
  const durations = points.slice(1).map(timeOf);
  const bends = bendsOf(points, durations, isClosed);
  return (leg, share) => {
    /** @type {(bend: Point, near: number) => Point} */
    const bulge = (bend, near) => times(bend, ((near ** 3 - near) * durations[leg] ** 2) / 6);
    const offset = plus(bulge(bends[leg], 1 - share), bulge(bends[leg + 1], share));
    return plus(between(points[leg], points[leg + 1], share), offset);
  };
}

/**
 * The second derivative at each point, by Gauss and Seidel's method.
 * @type {(points: Point[], durations: number[], isClosed: boolean) => Point[]}
 */
function bendsOf(points, durations, isClosed) {
  const legs = durations.length;
  const speeds = durations.map((time, leg) => times(minus(points[leg + 1], points[leg]), 1 / time));
  /** @type {Point[]} */
  const bends = points.map(() => [0, 0]);
  for (let sweep = 0; sweep < SWEEPS; sweep += 1) {
    for (let leg = isClosed ? 0 : 1; leg < legs; leg += 1) {
      const before = (leg + legs - 1) % legs;
      const turn = times(minus(speeds[leg], speeds[before]), 6);
      const pull = plus(
        times(bends[before], durations[before]),
        times(bends[leg + 1], durations[leg]),
      );
      bends[leg] = times(minus(turn, pull), 0.5 / (durations[before] + durations[leg]));
    }
    bends[legs] = bends[0];
  }
  return bends;
}

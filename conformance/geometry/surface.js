// The faces of some meshes that look up, indexed by where they lie in plan.

import { clipped, heightOn, lerp, normal, openSides, overlap, planDistance, turn } from "./face.js";

/** @import { Face, Point } from "./face.js" */

/** A face whose normal has less of a rise than this is a wall. */
const LEAST_UP = 0.002;
/** The metres by which a point may miss a face and still lie on it. */
const REACH = 1e-6;
/** An edge is no rim if the surface goes on so many metres beyond it, at about its height. */
const BEYOND = 0.01;
const STEP = 0.1;

export class Surface {
  /** @type {Map<number, Face[]>} */
  #squares = new Map();
  #side;

  /**
   * @param {Face[]} faces
   * @param {number} side The metres along a square of the index.
   */
  constructor(faces, side) {
    this.faces = faces.filter((face) => normal(face)[1] > LEAST_UP);
    this.#side = side;
    for (const face of this.faces) {
      for (const key of this.#keys(face)) {
        const square = this.#squares.get(key);
        if (square) square.push(face);
        else this.#squares.set(key, [face]);
      }
    }
  }

  /**
   * The height of each face over or under a point.
   * @param {Point} at
   */
  heights(at) {
    /** @type {(a: Point, b: Point) => boolean} */
    const isInside = (a, b) => turn(a, b, at) >= -REACH * planDistance(a, b);
    const near = this.#squares.get(this.#keys([at])[0]) ?? [];
    const faces = near.filter(([a, b, c]) => isInside(a, b) && isInside(b, c) && isInside(c, a));
    return faces.map((face) => heightOn(face, at));
  }

  /**
   * The greatest of those heights, if there are any.
   * @param {Point} at
   */
  top(at) {
    const heights = this.heights(at);
    return heights.length > 0 ? Math.max(...heights) : undefined;
  }

  /**
   * The one of those heights that is nearest to the point's own, as on the floor of a cave.
   * @param {Point} at
   */
  nearest(at) {
    /** @type {(height: number) => number} */
    const off = (height) => Math.abs(height - at[1]);
    return this.heights(at)
      .sort((a, b) => off(a) - off(b))
      .at(0);
  }

  /**
   * Each part of a convex polygon over which this surface rises by more than `tolerance`, with its
   * deepest corner and the metres there.
   * @param {Point[]} polygon
   * @param {number} tolerance
   */
  *burials(polygon, tolerance) {
    const lowest = Math.min(...polygon.map((corner) => corner[1]));
    const near = new Set(this.#keys(polygon).flatMap((key) => this.#squares.get(key) ?? []));
    for (const face of near) {
      if (face.every((corner) => corner[1] <= lowest + tolerance)) continue;
      /** @type {(at: Point) => number} */
      const depth = (at) => heightOn(face, at) - at[1];
      const part = clipped(overlap(polygon, face), (at) => depth(at) - tolerance);
      if (part.length < 3) continue;
      const at = part.reduce((a, b) => (depth(b) > depth(a) ? b : a));
      yield { part, at, depth: depth(at) };
    }
  }

  /** The edges at which it ends. */
  rim() {
    return openSides(this.faces).filter((edge) => !this.#goesOnBeyond(edge));
  }

  /** @param {Point[]} edge */
  #goesOnBeyond([from, to]) {
    const [x, y, z] = lerp(from, to, 0.5);
    const scale = BEYOND / planDistance(from, to);
    const beyond = [x - scale * (to[2] - from[2]), y, z + scale * (to[0] - from[0])];
    return this.heights(beyond).some((height) => Math.abs(height - y) < STEP);
  }

  /**
   * The squares that the box around some points meets.
   * @param {Point[]} points
   */
  #keys(points) {
    let [west, east, north, south] = [Infinity, -Infinity, Infinity, -Infinity];
    for (const point of points) {
      const [column, row] = [Math.floor(point[0] / this.#side), Math.floor(point[2] / this.#side)];
      [west, east] = [Math.min(west, column), Math.max(east, column)];
      [north, south] = [Math.min(north, row), Math.max(south, row)];
    }
    const keys = [];
    for (let row = north; row <= south; row++)
      for (let column = west; column <= east; column++) keys.push(row * 2 ** 15 + column);
    return keys;
  }
}

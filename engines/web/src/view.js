// A camera as it stood at one moment, in the terrain's coordinates.

import { Matrix4, Quaternion, Vector3 } from "three";

import { add, distanceTo, length, scale, subtract } from "#view/vector.js";

/** @import { Camera } from "three" */
/** @import { Bounds } from "#view/vector.js" */

/** Instances are culled so loosely that a camera may move and turn this far before they are again. */
export const SLACK_METRES = 1;
const SLACK_RADIANS = 0.05;
/** Nothing counts as nearer, so that pixels stay finite. */
const LEAST_DISTANCE = 0.1;

export class View {
  #turn = new Quaternion();
  #isPerspective;
  /** The pixels that a metre takes: 1 m away, if it is a perspective view. */
  #pixels;
  /** What makes the shape of its frustum. */
  #lens;
  /** The left, right, bottom and top sides. */
  #planes;

  /**
   * @param {Camera} camera
   * @param {Matrix4} terrainToWorld
   * @param {number} height The screen's, in pixels.
   */
  constructor(camera, terrainToWorld, height) {
    camera.updateWorldMatrix(true, false);
    const toTerrain = terrainToWorld.clone().invert().multiply(camera.matrixWorld);
    const [eye, size] = [new Vector3(), new Vector3()];
    toTerrain.decompose(eye, this.#turn, size);
    /** @type {number[]} */
    this.eye = eye.toArray();
    const lens = camera.projectionMatrix.elements;
    this.#isPerspective = lens[15] === 0;
    this.#pixels = (height * Math.abs(lens[5])) / 2 / (this.#isPerspective ? 1 : size.y);
    this.#lens = String([height, ...[0, 5, 8, 9, 12, 13].map((at) => lens[at])]);
    this.#planes = sidesOf(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, toTerrain.invert()),
    );
  }

  /** @type {(distance: number) => number} Those that a metre takes so far from the eye. */
  pixelsAt(distance) {
    return this.#isPerspective ? this.#pixels / Math.max(distance, LEAST_DISTANCE) : this.#pixels;
  }

  /** @type {(x: number, y: number, z: number) => number} */
  distanceTo(x, y, z) {
    const { eye } = this;
    return Math.sqrt((x - eye[0]) ** 2 + (y - eye[1]) ** 2 + (z - eye[2]) ** 2);
  }

  /**
   * The metres by which a point lies outside all that a view within the slack sees. Inside, it is negative.
   * @type {(x: number, y: number, z: number, distance: number) => number}
   */
  metresOutside(x, y, z, distance) {
    const planes = this.#planes;
    let inside = Infinity;
    for (let at = 0; at < planes.length; at += 4) {
      inside = Math.min(
        inside,
        planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3],
      );
    }
    return -inside - SLACK_METRES - SLACK_RADIANS * distance;
  }

  /** @type {(ball: { x: number, y: number, z: number, spread: number }) => number} Of its centre. */
  ballOutside({ x, y, z, spread }) {
    return this.metresOutside(x, y, z, this.distanceTo(x, y, z) + spread);
  }

  /** @type {(other: View, metres: number) => boolean} Whichever way each looks. */
  isNear(other, metres) {
    return this.#lens === other.#lens && length(subtract(this.eye, other.eye)) < metres;
  }

  /** @type {(other: View) => boolean} Whether what was culled for one does for the other. */
  isWithinSlackOf(other) {
    return this.isNear(other, SLACK_METRES) && this.#turn.angleTo(other.#turn) < SLACK_RADIANS;
  }
}

/** @type {(views: View[], bounds: Bounds) => number} */
export function leastDistance(views, bounds) {
  let least = Infinity;
  for (const { eye } of views) least = Math.min(least, distanceTo(bounds, eye));
  return least;
}

/** @type {(views: View[], bounds: Bounds) => number} The most that a metre in a box takes. */
export function mostPixels(views, bounds) {
  let most = 0;
  for (const view of views) most = Math.max(most, view.pixelsAt(distanceTo(bounds, view.eye)));
  return most;
}

/** @type {(toClip: Matrix4) => Float64Array} */
function sidesOf({ elements }) {
  const [x, y, , w] = [0, 1, 2, 3].map((row) => elements.filter((_, at) => at % 4 === row));
  const sides = [add(w, x), subtract(w, x), add(w, y), subtract(w, y)];
  return new Float64Array(sides.flatMap((side) => scale(side, 1 / length(side.slice(0, 3)))));
}

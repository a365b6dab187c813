// Hands colliders to the game as they come within reach, and takes them back.

import { Quaternion, Vector3 } from "three";

import { wantBodies } from "./bodies.js";

/** @import { Matrix4 } from "three" */
/** @import { Bounds } from "#view/vector.js" */
/** @import { MeshFile } from "../loading/requests.js" */
/** @import { Entry, Resource } from "../loading/store.js" */
/** @import { Context } from "../stream.js" */
/** @import { Body, Shape } from "./bodies.js" */
/**
 * @typedef {object} Collider A static triangle mesh. Its arrays must not be changed.
 * @property {"ground" | "roads" | "model"} kind
 * @property {string} [name] That of a model's placement.
 * @property {Float32Array} vertices Three floats each, with any scale applied.
 * @property {Uint32Array} indices Three for each triangle, counter-clockwise.
 * @property {Vector3} position In the world.
 * @property {Quaternion} quaternion
 */
/**
 * @typedef {object} ColliderListener A rebuilt collider is added and the old removed within one `update`.
 * @property {(collider: Collider) => void} add
 * @property {(collider: Collider) => void} remove
 * @property {(collider: Collider) => void} [move] The terrain has been moved. Without this, the
 *   collider is removed and added again.
 */
/** @typedef {{ body: Body, entry: Entry<Resource>, shapes: Map<Collider, Shape> }} Handed */

/** A collider is taken back only beyond so many times the distance, so that none flickers. */
const HYSTERESIS = 1.25;
/** `covers` asks for all colliders within so many metres. */
const SURROUNDINGS = 8;

export class Colliders {
  /** @type {Set<ColliderListener>} */
  #listeners = new Set();
  /** @type {Map<string, Handed>} By slot. */
  #handed = new Map();
  /** @type {Body[]} Loaded, and still to be handed out. The nearest is last. */
  #due = [];
  /** @type {Body[]} */
  #loading = [];
  /** @type {Set<string>} The slots in reach that a rebuild has emptied. */
  #obsolete = new Set();
  /** @type {number[][]} */
  #centres = [];
  #distance = 0;
  #pose = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3(1, 1, 1) };

  get isWanted() {
    return this.#listeners.size > 0;
  }

  /** The terrain's. */
  get scale() {
    return this.#pose.scale.x;
  }

  get isBusy() {
    return this.#due.length > 0;
  }

  /** @type {(listener: ColliderListener) => () => void} */
  listen(listener) {
    const all = () => [...this.#handed.values()].flatMap(({ shapes }) => [...shapes.keys()]);
    this.#listeners.add(listener);
    for (const collider of all()) listener.add(collider);
    return () => {
      if (this.#listeners.delete(listener)) for (const collider of all()) listener.remove(collider);
    };
  }

  /** @type {(context: Context, centres: number[][]) => void} */
  want(context, centres) {
    const { store, settings } = context;
    this.#centres = centres;
    this.#distance = settings.colliderDistance;
    const bodies = wantBodies(
      context,
      (bounds) => this.#distanceTo(bounds) <= this.#distance,
      this.scale,
    );
    this.#loading = bodies.filter(({ entry }) => !entry);
    this.#due = bodies
      .filter(({ slot, entry }) => entry && entry !== this.#handed.get(slot)?.entry)
      .sort((a, b) => this.#distanceTo(b.bounds) - this.#distanceTo(a.bounds));

    const wanted = new Set(bodies.map(({ slot }) => slot));
    this.#obsolete.clear();
    for (const [slot, { body, entry }] of this.#handed) {
      const distance = this.#distanceTo(body.bounds);
      if (distance > HYSTERESIS * this.#distance) this.#takeBack(slot);
      else store.keep(entry);
      if (distance <= this.#distance && !wanted.has(slot)) this.#obsolete.add(slot);
    }
  }

  /** @param {number} deadline Until then it hands out colliders, and at least one. */
  work(deadline) {
    for (let body; (body = this.#due.pop());) {
      this.#handOut(body);
      if (performance.now() > deadline) break;
    }
    if (this.isBusy || this.#loading.length > 0) return;
    for (const slot of this.#obsolete) this.#takeBack(slot);
    this.#obsolete.clear();
  }

  /** @param {Matrix4} terrainToWorld */
  move(terrainToWorld) {
    const { position, quaternion, scale } = this.#pose;
    terrainToWorld.decompose(position, quaternion, scale);
    for (const { shapes } of this.#handed.values()) {
      for (const [collider, shape] of shapes) {
        Object.assign(collider, this.#inWorld(shape));
        for (const listener of this.#listeners) moveIn(listener, collider);
      }
    }
  }

  /** @type {(point: number[]) => boolean} Whether the game has all that is around it, if only as it was. */
  covers(point) {
    const bounds = { min: point, max: point };
    if (this.#distanceTo(bounds) > Math.max(this.#distance - SURROUNDINGS, this.#distance / 2))
      return false;
    return [...this.#loading, ...this.#due].every(
      ({ slot, bounds }) => this.#handed.has(slot) || flatDistance(bounds, point) > SURROUNDINGS,
    );
  }

  /** @type {(point: number[]) => MeshFile[]} The ground and roads there, unless its ground is missing. */
  meshesAt(point) {
    const there = [...this.#handed.values()]
      .map(({ body }) => body)
      .filter(({ mesh, bounds }) => mesh && flatDistance(bounds, point) === 0);
    return there.some(({ kind }) => kind === "ground")
      ? there.flatMap(({ mesh }) => mesh ?? [])
      : [];
  }

  dispose() {
    for (const slot of this.#handed.keys()) this.#takeBack(slot);
  }

  /** @param {Bounds} bounds */
  #distanceTo(bounds) {
    return Math.min(...this.#centres.map((centre) => flatDistance(bounds, centre)));
  }

  /** @param {Body} body */
  #handOut(body) {
    const { slot, kind, name, entry } = body;
    if (!entry) return;
    /** @type {Handed["shapes"]} */
    const shapes = new Map();
    for (const shape of entry.value.shapes()) {
      const { vertices, indices } = shape;
      const collider = { kind, name, vertices, indices, ...this.#inWorld(shape) };
      shapes.set(collider, shape);
      for (const listener of this.#listeners) listener.add(collider);
    }
    this.#takeBack(slot);
    this.#handed.set(slot, { body, entry, shapes });
  }

  /** @param {string} slot */
  #takeBack(slot) {
    for (const collider of this.#handed.get(slot)?.shapes.keys() ?? []) {
      for (const listener of this.#listeners) listener.remove(collider);
    }
    this.#handed.delete(slot);
  }

  /** @param {Shape} shape */
  #inWorld({ position, turn }) {
    const { position: offset, quaternion, scale } = this.#pose;
    return {
      position: new Vector3(...position).multiply(scale).applyQuaternion(quaternion).add(offset),
      quaternion: new Quaternion(...turn).normalize().premultiply(quaternion),
    };
  }
}

/** @type {(listener: ColliderListener, collider: Collider) => void} */
function moveIn(listener, collider) {
  if (listener.move) return listener.move(collider);
  listener.remove(collider);
  listener.add(collider);
}

/** @type {(bounds: Bounds, point: number[]) => number} Seen from above. */
export function flatDistance({ min, max }, [x, , z]) {
  const across = Math.max(min[0] - x, x - max[0], 0);
  const along = Math.max(min[2] - z, z - max[2], 0);
  return Math.sqrt(across * across + along * along);
}

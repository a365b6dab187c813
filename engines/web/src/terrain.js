// The one object that a game adds to its scene.

import { Group, Vector2, Vector3 } from "three";

import { Change } from "#view/change.js";
import { heightBelow, weightsBelow } from "./ground/sampling.js";
import { Loader } from "./loading/loader.js";
import { boxOf } from "./loading/requests.js";
import { ManifestSource } from "./loading/source.js";
import { flatDistance } from "./physics/colliders.js";
import { findPlacements } from "./placements.js";
import { withDefaults } from "./settings.js";
import { Stream } from "./stream.js";
import { View } from "./view.js";

/** @import { Box3, Camera, Object3D, Vector3Like, WebGLRenderer } from "three" */
/** @import { NavmeshListener } from "./navigation/navmesh.js" */
/** @import { ColliderListener } from "./physics/colliders.js" */
/** @import { Placement } from "./placements.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Status } from "./stream.js" */

/** A point that stands on the ground may be so many metres under it, by rounding. */
const TOLERANCE = 0.01;
/** One that stands on a collider may be so many metres further under what is shown than that one's error. */
const COLLIDER_SLACK = 0.5;

/**
 * A terrain that streams around the camera. It may be moved, turned about Y and scaled evenly.
 * Its `castShadow`, `receiveShadow` and `layers` hold for all that it draws.
 */
export class OrogenTerrain extends Group {
  /**
   * Besides the cameras, what must have colliders around it.
   * @type {Set<Object3D>}
   */
  needsColliders = new Set();
  /**
   * Besides the cameras, what must have the navmesh around it.
   * @type {Set<Object3D>}
   */
  needsNavmesh = new Set();
  #source;
  #loader;
  #stream;
  /** The parent of all that is streamed, so that the game may add children of its own. */
  #content = new Group();
  #pose = new Change();
  #isDisposed = false;

  /**
   * Reads the stream manifest. All else is loaded as `update` finds a need for it.
   * @param {string | URL} manifest The address of `NAME.json`, or of `NAME_stream.json`.
   * @param {Partial<Settings>} [settings]
   */
  static async load(manifest, settings = {}) {
    const complete = withDefaults(settings);
    return new OrogenTerrain(await ManifestSource.open(manifest), complete);
  }

  /**
   * @private
   * @param {ManifestSource} source
   * @param {Settings} settings
   */
  constructor(source, settings) {
    super();
    /** @type {Settings} */
    this.settings = Object.seal(settings);
    this.castShadow = true;
    this.receiveShadow = true;
    this.#source = source;
    this.#loader = new Loader(source.url);
    this.#stream = new Stream(this.#content, this.#loader, source.manifest);
    this.add(this.#content);
  }

  /** @returns {Status} */
  get status() {
    const { status } = this.#stream;
    const { error } = this.#source;
    return error ? { ...status, errors: [error, ...status.errors] } : status;
  }

  /** @returns {Box3} The box around the ground, in the world. */
  get bounds() {
    return boxOf(this.#source.manifest.bounds).applyMatrix4(this.#toWorld());
  }

  /** @returns {string[]} What `placements` knows. */
  get placementNames() {
    return this.#source.manifest.placements.map(({ name }) => name);
  }

  /**
   * Call it in each frame, after the camera has moved and before it is rendered.
   * @param {Camera | Camera[]} cameras All that the terrain is rendered with.
   * @param {WebGLRenderer} renderer
   */
  update(cameras, renderer) {
    if ("isWebGPURenderer" in renderer) throw new Error("Orogen's shaders need a WebGLRenderer.");
    if (this.#isDisposed) return;
    const { settings } = this;
    const { colliders, navmesh } = this.#stream;
    if (settings.liveReload) this.#source.poll();
    const toWorld = this.#toWorld();
    if (this.#pose.to([...toWorld.elements])) colliders.move(toWorld);

    const { height } = renderer.getDrawingBufferSize(new Vector2());
    const views = [cameras].flat().map((camera) => new View(camera, toWorld, height));
    const eyes = views.map(({ eye }) => eye);
    const centres = {
      colliders: [...this.#placesOf(this.needsColliders), ...(colliders.isWanted ? eyes : [])],
      navmesh: navmesh.isWanted ? [...this.#placesOf(this.needsNavmesh), ...eyes] : [],
    };
    this.#stream.update({ manifest: this.#source.manifest, settings, views }, centres);
    this.#content.traverse((part) => {
      part.castShadow = this.castShadow && !part.userData.castsNoShadow;
      part.receiveShadow = this.receiveShadow;
      part.layers.mask = this.layers.mask;
    });
  }

  /**
   * Updates until the status is `settled`, as behind a loading screen.
   * @param {Camera | Camera[]} cameras
   * @param {WebGLRenderer} renderer
   */
  async settle(cameras, renderer) {
    do {
      await new Promise((resolve) => setTimeout(resolve));
      this.update(cameras, renderer);
    } while (!this.#stream.status.settled && !this.#isDisposed);
  }

  /**
   * The topmost ground, rock or road, from the colliders where they are and else from what is shown.
   * There is none in a hole, off the terrain, or where nothing has loaded.
   * @param {number} x
   * @param {number} z
   */
  heightAt(x, z) {
    return this.#heightBelow({ x, y: 0, z }, Infinity);
  }

  /**
   * As `heightAt`, but the first at or under a point, which may be in a cave or under a bridge.
   * @param {Vector3Like} point
   */
  heightBelow(point) {
    return this.#heightBelow(point, TOLERANCE);
  }

  /**
   * The name of the strongest material of the topmost ground or rock. It is known where a tile with splat maps is shown.
   * @param {number} x
   * @param {number} z
   * @returns {string | undefined}
   */
  materialAt(x, z) {
    return this.#materialBelow({ x, y: 0, z }, Infinity);
  }

  /**
   * As `materialAt`, but of the first at or under a point, such as a cave's floor.
   * @param {Vector3Like} point
   * @returns {string | undefined}
   */
  materialBelow(point) {
    return this.#materialBelow(point, COLLIDER_SLACK);
  }

  /**
   * All props, markers, pieces of a row or items of scatter with this name, however far away.
   * @param {string} name
   * @returns {Promise<Placement[]>}
   */
  placements(name) {
    return findPlacements(this.#loader, this.#source.manifest, name, this.#toWorld());
  }

  /**
   * Gives a physics engine the colliders that there are, and all that come and go.
   * @param {ColliderListener} listener
   * @returns {() => void} Removes them all, and stops.
   */
  listenToColliders(listener) {
    return this.#stream.colliders.listen(listener);
  }

  /**
   * Whether all colliders around a point have been handed out. Until then a body there could fall.
   * @param {Vector3Like} point
   */
  hasCollidersAt(point) {
    return this.#stream.colliders.covers(this.#local(point));
  }

  /**
   * Gives a path finder the navmesh's tiles that there are, and all that come and go.
   * @param {NavmeshListener} listener
   * @returns {() => void} Removes them all, and stops.
   */
  listenToNavmesh(listener) {
    return this.#stream.navmesh.listen(listener);
  }

  /**
   * Whether the navmesh at a point has been handed out, or is known to be empty.
   * @param {Vector3Like} point
   */
  hasNavmeshAt(point) {
    return this.#stream.navmesh.covers(this.#local(point));
  }

  /** Frees all that it holds, removes its colliders and navmesh, and stops its workers. */
  dispose() {
    this.#isDisposed = true;
    this.#stream.dispose();
    this.#loader.dispose();
    super.dispose();
  }

  /** @type {(point: Vector3Like, lift: number) => number | undefined} */
  #heightBelow(point, lift) {
    const [x, y, z] = this.#local(point);
    const colliders = this.#stream.colliders.meshesAt([x, y, z]);
    const shown = () => this.#piecesAt([x, y, z]).flatMap(({ ground, roads }) => [ground, roads]);
    const height = heightBelow(colliders.length > 0 ? colliders : shown(), [x, y + lift, z]);
    return height === undefined ? undefined : this.localToWorld(new Vector3(x, height, z)).y;
  }

  /** @type {(point: Vector3Like, lift: number) => string | undefined} */
  #materialBelow(point, lift) {
    const { materials } = this.#source.manifest;
    const [x, y, z] = this.#local(point);
    const [piece] = this.#piecesAt([x, y, z]);
    if (!piece) return undefined;
    const error = piece.node.lods.find(({ index }) => index === piece.lod)?.error ?? 0;
    const weights = weightsBelow(piece, materials, [x, y + error + lift, z]);
    return weights && materials[weights.indexOf(Math.max(...weights))]?.name;
  }

  /** @param {Set<Object3D>} objects */
  #placesOf(objects) {
    return [...objects].map((it) => this.#local(it.getWorldPosition(new Vector3())));
  }

  /** @param {number[]} place */
  #piecesAt(place) {
    return this.#stream.pieces.filter(({ node }) => flatDistance(node.bounds, place) === 0);
  }

  /** @type {(point: Vector3Like) => number[]} */
  #local(point) {
    return this.worldToLocal(new Vector3().copy(point)).toArray();
  }

  #toWorld() {
    this.updateWorldMatrix(true, false);
    return this.matrixWorld;
  }
}

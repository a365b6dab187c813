// A figure with a lantern, who leads the player over the navmesh from marker to marker.

import * as navcat from "navcat";
import { NAVMESH_AREAS, addToNavcat } from "orogen-three";
import * as THREE from "three";

/** @import { OrogenTerrain } from "orogen-three" */
/** @import { Walker } from "./walker.js" */

/** Metres a second. */
const WALKING = 5;
/** It can go so many times as fast as the player. */
const HASTE = 1.4;
/** It slows down when the player is `NEAR` metres away, and stands when they are `FAR`. */
const NEAR = 6;
export const FAR = 10;
/** It leaves a stop once it and the player are both within so many metres of it. */
const MEETING = 3;
/** Radians a second. */
const TURNING = 8;
/** The lantern's intensity under rock. */
const GLOW = 24;
/** The metres along each axis within which the ends of a path must have navmesh. */
const REACH = [2, 2, 2];
const UP = new THREE.Vector3(0, 1, 0);

const COSTS = { [NAVMESH_AREAS.ground]: 1.3, [NAVMESH_AREAS.road]: 1, [NAVMESH_AREAS.shallows]: 4 };
/** @type {navcat.QueryFilter} */
const FILTER = {
  ...navcat.DEFAULT_QUERY_FILTER,
  getCost: (a, b, navMesh, _last, node) =>
    Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) *
    COSTS[navcat.getNodeByRef(navMesh, node).area],
};

/**
 * The places of the markers `stop_1`, `stop_2` and so on.
 * @param {OrogenTerrain} terrain
 * @returns {Promise<THREE.Vector3[]>}
 */
export async function findStops(terrain) {
  const stops = [];
  for (let number = 1; terrain.placementNames.includes(`stop_${number}`); number++) {
    const [{ position }] = await terrain.placements(`stop_${number}`);
    stops.push(position);
  }
  return stops;
}

export class Guide {
  #light = new THREE.PointLight("#ffcc80", 0, 25, 0.5);
  /** At its feet. */
  object = makeFigure(this.#light);
  /** Those that are still to come. */
  stops;
  #terrain;
  #player;
  #navMesh = navcat.createNavMesh();
  /** @type {THREE.Vector3[]} Those of the path that are still to come. */
  #corners = [];
  /** Whether a search could give another path than the last did. */
  #hasNews = false;

  /**
   * @param {OrogenTerrain} terrain
   * @param {Walker} player
   * @param {THREE.Vector3[]} stops
   */
  constructor(terrain, player, stops) {
    this.#terrain = terrain;
    this.#player = player;
    this.stops = [...stops];
    this.object.position.copy(player.object.position);
    addToNavcat(terrain, navcat, this.#navMesh);
    terrain.listenToNavmesh({ add: () => void (this.#hasNews = true), remove() {} });
  }

  /** @param {number} seconds */
  move(seconds) {
    this.#tendLantern(seconds);
    const [stop] = this.stops;
    if (!stop) return;
    const both = [this.object, this.#player.object];
    if (both.every(({ position }) => position.distanceTo(stop) < MEETING)) {
      this.stops.shift();
      this.#corners = [];
      this.#hasNews = true;
    } else if (this.#corners.length > 0) this.#walk(seconds);
    else if (this.#hasNews) this.#findPath(stop);
  }

  /** @param {number} seconds */
  #tendLantern(seconds) {
    const { x, y, z } = this.object.position;
    const glow = this.#terrain.heightAt(x, z) > y + 1 ? GLOW : 0;
    this.#light.intensity = THREE.MathUtils.damp(this.#light.intensity, glow, 2, seconds);
  }

  /** @param {THREE.Vector3} stop */
  #findPath(stop) {
    this.#hasNews = false;
    const from = this.object.position.toArray();
    const { flags, path } = navcat.findPath(this.#navMesh, from, stop.toArray(), REACH, FILTER);
    if (flags & navcat.FindPathResultFlags.COMPLETE_PATH)
      this.#corners = path.map(({ position }) => new THREE.Vector3(...position));
  }

  /** @param {number} seconds */
  #walk(seconds) {
    const { position, quaternion } = this.object;
    const lead = position.distanceTo(this.#player.object.position);
    const eagerness = 1 - THREE.MathUtils.smoothstep(lead, NEAR, FAR);
    const stride = HASTE * Math.max(WALKING, this.#player.speed) * eagerness * seconds;
    const ahead = this.#corners[0].clone().sub(position).setY(0);
    if (ahead.length() <= stride) this.#corners.shift();
    const heading = new THREE.Quaternion().setFromAxisAngle(UP, Math.atan2(ahead.x, ahead.z));
    quaternion.rotateTowards(heading, TURNING * seconds);
    position.add(ahead.clampLength(0, stride));
    // The navmesh lies only near the ground.
    position.y = this.#terrain.heightBelow(position.clone().add(UP)) ?? position.y;
  }
}

/** @param {THREE.Light} light That of its lantern. */
function makeFigure(light) {
  const cloth = new THREE.MeshStandardMaterial({ color: "#b8291f" });
  const skin = new THREE.MeshStandardMaterial({ color: "#d9a885" });
  const flame = new THREE.MeshBasicMaterial({ color: "#ffd98c" });
  const cloak = new THREE.Mesh(new THREE.CylinderGeometry(0.14, 0.35, 1.4), cloth);
  const head = new THREE.Mesh(new THREE.SphereGeometry(0.16), skin);
  const lantern = new THREE.Mesh(new THREE.SphereGeometry(0.08), flame);
  cloak.position.y = 0.7;
  head.position.y = 1.54;
  lantern.position.set(-0.4, 1.1, 0.2);
  lantern.add(light);
  cloak.castShadow = cloak.receiveShadow = head.castShadow = head.receiveShadow = true;
  return new THREE.Group().add(cloak, head, lantern);
}

// Has the example's walker follow the example's guide.

import * as THREE from "three";

import { newWorld } from "./drive.js";
import { Guide, findStops } from "./guide.js";
import { Walker } from "./walker.js";

/** Metres a second. */
const SPEED = 5;
/** The walker steers at the guide's first footprint that is more than so many metres away. */
const STRIDE = 0.5;
/** It is stuck if it comes no further along them in so many steps. */
const PATIENCE = 120;
/** The terrain is told where the camera is after so many steps. */
const STEPS_A_FRAME = 20;

export class Tour {
  /** How far the walker has come. */
  metres = 0;
  #steps = 0;

  static async start() {
    const { terrain } = game;
    const tour = Object.assign(new Tour(), await newWorld());
    const [{ position }] = await terrain.placements("spawn");
    tour.walker = new Walker(tour.world, position.setY(position.y + 0.5));
    tour.guide = new Guide(terrain, tour.walker, await findStops(terrain));
    game.camera.position.copy(position);
    await game.settle();
    return tour;
  }

  /** The metres from the walker to the guide. */
  get lead() {
    return this.guide.object.position.distanceTo(this.walker.object.position);
  }

  /** @param {number} steps */
  async stand(steps) {
    for (let step = 0; step < steps; step++) await this.step(new THREE.Vector3());
  }

  /** Walks in the guide's footprints until it has no stop left. Throws if the walker cannot. */
  async follow() {
    const [feet, guide] = [this.walker.object.position, this.guide.object.position];
    const footprints = [guide.clone()];
    for (let idleSteps = 0; this.guide.stops.length > 0; idleSteps++) {
      if (guide.distanceTo(footprints.at(-1)) > STRIDE) footprints.push(guide.clone());
      const ahead = footprints[0].clone().sub(feet).setY(0);
      if (ahead.length() < STRIDE && footprints.length > 1) {
        footprints.shift();
        idleSteps = 0;
      }
      // The guide may be waiting for its navmesh.
      if (idleSteps === PATIENCE / 2) await game.settle();
      await this.step(ahead.setLength(SPEED));
      const hasFallen = game.terrain.heightBelow({ ...feet, y: feet.y + 1 }) === undefined;
      if (hasFallen || idleSteps > PATIENCE)
        throw new Error(`From ${feet.toArray()} it cannot follow to ${guide.toArray()}`);
    }
  }

  /** @param {THREE.Vector3} velocity */
  async step(velocity) {
    const feet = this.walker.object.position;
    const before = feet.clone();
    game.camera.position.copy(feet).y += 1.7;
    if (this.#steps++ % STEPS_A_FRAME === 0) await game.tick();
    while (!game.terrain.hasCollidersAt(feet)) await game.tick();
    this.world.step();
    this.walker.move(velocity);
    this.guide.move(this.world.timestep);
    this.metres += before.distanceTo(feet);
  }

  end() {
    this.leave();
    this.world.free();
  }
}

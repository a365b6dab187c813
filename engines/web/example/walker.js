// A capsule that Rapier's character controller moves over the terrain's colliders.

import RAPIER from "@dimforge/rapier3d-compat";
import * as THREE from "three";

/** Metres. */
const RADIUS = 0.35;
const HEIGHT = 1.8;
const STEP_HEIGHT = 0.4;
const GAP = 0.02;
const STEEPEST_DEGREES = 50;

export class Walker {
  /** At its feet. */
  object = new THREE.Object3D();
  /** The metres a second at which it last tried to move. */
  speed = 0;
  #world;
  #capsule;
  #controller;
  #fallSpeed = 0;

  /**
   * @param {RAPIER.World} world
   * @param {THREE.Vector3} feet
   */
  constructor(world, feet) {
    this.#world = world;
    this.object.position.copy(feet);
    const shape = RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS);
    this.#capsule = world.createCollider(shape.setTranslation(feet.x, feet.y + HEIGHT / 2, feet.z));
    this.#controller = world.createCharacterController(GAP);
    this.#controller.enableAutostep(STEP_HEIGHT, RADIUS, false);
    this.#controller.enableSnapToGround(STEP_HEIGHT);
    this.#controller.setMaxSlopeClimbAngle(THREE.MathUtils.degToRad(STEEPEST_DEGREES));
  }

  /** @param {THREE.Vector3} velocity On the ground plan. It moves by one of the world's steps. */
  move(velocity) {
    this.speed = velocity.length();
    const { timestep, gravity } = this.#world;
    this.#fallSpeed += gravity.y * timestep;
    const wanted = velocity.clone().setY(this.#fallSpeed).multiplyScalar(timestep);
    this.#controller.computeColliderMovement(this.#capsule, wanted);
    if (this.#controller.computedGrounded()) this.#fallSpeed = 0;
    const { x, y, z } = this.object.position.add(this.#controller.computedMovement());
    this.#capsule.setTranslation({ x, y: y + HEIGHT / 2, z });
  }
}

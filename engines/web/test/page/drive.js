// Drives capsules along a line with Rapier, while the terrain's colliders come and go.

import RAPIER from "@dimforge/rapier3d-compat";
import { addToRapier } from "orogen-three";
import * as THREE from "three";

import { Walker } from "./walker.js";

/** Metres a second. */
const SPEED = 8;
const RADIUS = 0.4;
const HALF_HEIGHT = 0.9;
/** Progress is measured over so many steps. */
const STEPS_A_SAMPLE = 10;

/** A rigid body, which unlike a character's controller feels every inner edge. */
class Body {
  object = new THREE.Object3D();
  #body;

  constructor(world, feet) {
    const description = RAPIER.RigidBodyDesc.dynamic().lockRotations();
    this.#body = world.createRigidBody(
      description.setTranslation(feet.x, feet.y + HALF_HEIGHT, feet.z),
    );
    const shape = RAPIER.ColliderDesc.capsule(HALF_HEIGHT - RADIUS, RADIUS).setFriction(0);
    world.createCollider(
      shape.setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min),
      this.#body,
    );
    this.object.position.copy(feet);
  }

  move({ x, z }) {
    this.#body.setLinvel({ x, y: this.#body.linvel().y, z }, true);
    this.object.position.copy(this.#body.translation()).y -= HALF_HEIGHT;
  }
}

export async function newWorld() {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  return { world, leave: addToRapier(game.terrain, RAPIER, world) };
}

/**
 * @param {"body" | "walker"} kind
 * @param {number[][]} line
 * @returns How far along it came, its least speed as a share of `SPEED`, and its feet's least and
 *   greatest height over the surface.
 */
export async function drive(kind, line) {
  const points = line.map((point) => new THREE.Vector3(...point));
  const { world, leave } = await newWorld();
  const start = points[0].clone().setY(points[0].y + 0.3);
  const capsule = new (kind === "body" ? Body : Walker)(world, start);
  const feet = capsule.object.position;

  async function step(velocity) {
    game.camera.position.copy(feet).y += 2;
    game.terrain.update(game.camera, game.renderer);
    while (!game.terrain.hasCollidersAt(feet)) await game.tick();
    world.step();
    capsule.move(velocity);
  }

  for (let steps = 0; steps < 40; steps++) await step(new THREE.Vector3());
  const report = { reached: 1, slowest: Infinity, lowest: Infinity, highest: -Infinity };
  const last = feet.clone();
  for (let steps = 1; report.reached < points.length && report.slowest > 0.1; steps++) {
    const ahead = points[report.reached].clone().sub(feet).setY(0);
    if (ahead.length() < 1) report.reached++;
    await step(ahead.setLength(SPEED));
    const surface = game.terrain.heightBelow({ ...feet, y: feet.y + 1 }) ?? Infinity;
    report.lowest = Math.min(report.lowest, feet.y - surface, 0);
    report.highest = Math.max(report.highest, feet.y - surface);
    if (report.lowest < -1) break;
    if (steps % STEPS_A_SAMPLE > 0) continue;
    const speed = last.distanceTo(feet) / (SPEED * STEPS_A_SAMPLE * world.timestep);
    if (speed < report.slowest)
      Object.assign(report, { slowest: speed, slowestAt: feet.toArray() });
    last.copy(feet);
  }
  leave();
  world.free();
  return { ...report, lowest: Math.max(report.lowest, -99), end: feet.toArray() };
}

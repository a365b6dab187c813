// Walks a terrain. Open the page with `?terrain=NAME` for another than `orogen init`'s.

import RAPIER from "@dimforge/rapier3d-compat";
import { OrogenTerrain, addToRapier } from "orogen-three";
import * as THREE from "three";
import { PointerLockControls } from "three/addons/controls/PointerLockControls.js";

import { addDaylight } from "./daylight.js";
import { Guide, findStops } from "./guide.js";
import { Walker } from "./walker.js";

const EYE_HEIGHT = 1.7;
/** Metres a second. */
const WALKING = 5;
const RUNNING = 20;
/** The most metres from one of the guide's stops to the next. */
const LONGEST_LEG = 800;
/** After a longer frame, the game falls behind the clock. */
const LONGEST_FRAME_SECONDS = 0.1;

const hint = document.querySelector("#hint");
addEventListener("error", ({ message }) => (hint.textContent = message));

const renderer = new THREE.WebGLRenderer({ antialias: true });
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(60, 1, 0.3, 60_000);
addDaylight(scene, renderer, [-0.6, 0.6, 0.5]);
document.body.append(renderer.domElement);
addEventListener("resize", resize);
resize();

const name = new URLSearchParams(location.search).get("terrain") ?? "valley";
const manifest = `assets/terrain/${name}/${name.split("/").at(-1)}.json`;
const terrain = await OrogenTerrain.load(manifest, {
  liveReload: true,
  navmeshDistance: LONGEST_LEG,
});
scene.add(terrain);

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
addToRapier(terrain, RAPIER, world);
const walker = new Walker(world, await findStart());
terrain.needsColliders.add(walker.object);

const stops = await findStops(terrain);
const guide = stops.length > 0 ? new Guide(terrain, walker, stops) : undefined;
if (guide) scene.add(guide.object);

const controls = new PointerLockControls(camera, renderer.domElement);
const keys = new Set();
addEventListener("click", () => controls.lock());
addEventListener("keydown", ({ code }) => keys.add(code));
addEventListener("keyup", ({ code }) => keys.delete(code));
addEventListener("blur", () => keys.clear());

const timer = new THREE.Timer();
let unstepped = 0;
renderer.setAnimationLoop(() => {
  unstepped += Math.min(timer.update().getDelta(), LONGEST_FRAME_SECONDS);
  for (; unstepped >= world.timestep; unstepped -= world.timestep) step();
  camera.position.copy(walker.object.position).y += EYE_HEIGHT;
  terrain.update(camera, renderer);
  renderer.render(scene, camera);
});

function step() {
  if (!terrain.hasCollidersAt(walker.object.position)) return;
  hint.textContent = "Click to look around. W, A, S and D walk, and Shift runs.";
  /** @type {(more: string, less: string) => number} */
  const axis = (more, less) => Number(keys.has(more)) - Number(keys.has(less));
  const heading = new THREE.Vector3(axis("KeyD", "KeyA"), 0, axis("KeyS", "KeyW"));
  const speed = keys.has("ShiftLeft") ? RUNNING : WALKING;
  world.step();
  walker.move(heading.applyQuaternion(camera.quaternion).setY(0).setLength(speed));
  guide?.move(world.timestep);
}

/** A little over the marker `spawn`, or else over the middle. */
async function findStart() {
  const [spawn] = terrain.placementNames.includes("spawn") ? await terrain.placements("spawn") : [];
  if (spawn) {
    // A model's front is +Z, and a camera looks along -Z.
    camera.quaternion.copy(spawn.quaternion);
    camera.rotateY(Math.PI);
    return spawn.position.setY(spawn.position.y + 0.5);
  }
  const { x, z } = terrain.bounds.getCenter(camera.position);
  await terrain.settle(camera, renderer);
  return new THREE.Vector3(x, (terrain.heightAt(x, z) ?? terrain.bounds.max.y) + 0.5, z);
}

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

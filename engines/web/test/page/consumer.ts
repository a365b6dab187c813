// A game in TypeScript. It is checked against the packed types, and never run.

import RAPIER from "@dimforge/rapier3d-compat";
import * as navcat from "navcat";
import {
  type Collider,
  NAVMESH_AREAS,
  type NavmeshTile,
  OrogenTerrain,
  type Placement,
  type Status,
  addToNavcat,
  addToRapier,
} from "orogen-three";
import * as THREE from "three";

const terrain = await OrogenTerrain.load("valley.json", {
  pixelError: 3,
  scenes: { homes: new THREE.Group(), spruce: null },
  materials: {
    water: new THREE.MeshNormalMaterial(),
    ground: (_mesh, maps) => new THREE.MeshLambertMaterial({ map: maps.color ?? null }),
  },
});
new THREE.Scene().add(terrain);
terrain.update(new THREE.PerspectiveCamera(), new THREE.WebGLRenderer());
terrain.settings.memoryBudget /= 2;

const status: Status = terrain.status;
const [spawn]: Placement[] = await terrain.placements("spawn");
const height: number | undefined = terrain.heightAt(spawn.position.x, spawn.position.z);
const colliders = new Set<Collider>();
terrain.listenToColliders({ add: (it) => colliders.add(it), remove: (it) => colliders.delete(it) });
addToRapier(terrain, RAPIER, new RAPIER.World({ x: 0, y: -9.81, z: 0 }), (it) => it.setFriction(1));
addToNavcat(terrain, navcat, navcat.createNavMesh());
const hasRoad = (tile: NavmeshTile) => tile.areas.includes(NAVMESH_AREAS.road);
terrain.listenToNavmesh({ add: hasRoad, remove() {} });
console.log(status.settled, height, terrain.materialBelow(spawn.position)?.length);

// @ts-expect-error A setting is misspelt.
await OrogenTerrain.load("valley.json", { pixelErorr: 3 });
// @ts-expect-error There may be no ground.
terrain.heightAt(0, 0).toFixed();
// @ts-expect-error An error is a string.
terrain.status.errors[0].nothing;

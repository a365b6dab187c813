// A built level's navmesh, and all that a character collides with there.

import path from "node:path";

import { Vector3 } from "three";

import { pose } from "../geometry/footprints.js";
import { readFaces, readTerrain } from "../geometry/terrain.js";

/** @typedef {Awaited<ReturnType<typeof readLevel>>} Level */

/** @param {string} folder */
export async function readLevel(folder) {
  const { manifest, placements } = await readTerrain(folder);
  /** @type {(file?: { file: string }) => Promise<number[][][]>} */
  const read = async (entry) => (entry ? readFaces(path.join(folder, entry.file)) : []);
  /** @type {(kind: string) => { file: string }[]} */
  const data = (kind) => (manifest.data ?? []).filter((it) => it.kind === kind);

  const still = [...manifest.tiles.map(({ collider }) => collider), ...data("roads_collider")];
  const colliders = await Promise.all(still.map(read));
  for (const { name, variations } of manifest.models ?? []) {
    const shapes = await Promise.all(variations.map(({ collider }) => read(collider)));
    for (const placement of placements.filter(({ model }) => model === name)) {
      const matrix = pose(placement);
      /** @type {(at: number[]) => number[]} */
      const placed = (at) => new Vector3(...at).applyMatrix4(matrix).toArray();
      colliders.push(shapes[placement.variation ?? 0].map((face) => face.map(placed)));
    }
  }
  const navmesh = await Promise.all(data("navmesh").map(read));
  return { agent: manifest.navmesh, colliders: colliders.flat(), navmesh: navmesh.flat() };
}

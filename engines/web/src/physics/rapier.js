// Keeps a terrain's colliders in a world of Rapier. The game brings Rapier itself.

/** @import { Collider, ColliderListener } from "./colliders.js" */
/** @typedef {{ x: number, y: number, z: number }} Point */
/**
 * @typedef {object} Rapier What is used of its module.
 * @property {{ trimesh(vertices: Float32Array, indices: Uint32Array, flags?: number): any }} ColliderDesc
 * @property {{ FIX_INTERNAL_EDGES: number }} TriMeshFlags
 */
/**
 * @template T
 * @typedef {{ createCollider(description: any): T, removeCollider(collider: T, wakeUp: boolean): void }} World
 */

/**
 * @template {{ setTranslation(to: Point): void, setRotation(to: Point & { w: number }): void }} T
 * @param {{ listenToColliders(listener: ColliderListener): () => void }} terrain
 * @param {Rapier} rapier
 * @param {World<T>} world
 * @param {(created: T, source: Collider) => void} [onAdd] May set its friction or its groups.
 * @returns {() => void} Takes them out again.
 */
export function addToRapier(terrain, rapier, world, onAdd) {
  /** @type {Map<Collider, T>} */
  const created = new Map();
  return terrain.listenToColliders({
    add(source) {
      const { vertices, indices, position, quaternion } = source;
      const shape = rapier.ColliderDesc.trimesh(
        vertices,
        indices,
        rapier.TriMeshFlags.FIX_INTERNAL_EDGES,
      );
      const collider = world.createCollider(
        shape.setTranslation(...position).setRotation(quaternion),
      );
      created.set(source, collider);
      onAdd?.(collider, source);
    },
    move(source) {
      created.get(source)?.setTranslation(source.position);
      created.get(source)?.setRotation(source.quaternion);
    },
    remove(source) {
      const collider = created.get(source);
      if (collider) world.removeCollider(collider, true);
      created.delete(source);
    },
  });
}

// Finds what collides in a part of the terrain: the ground, the roads, and clusters of placements.

import { INSTANCE_FLOATS } from "#view/clusters.js";
import { add, length } from "#view/vector.js";
import { filesOf } from "../ground/node_files.js";
import { meshRequest } from "../loading/requests.js";
import { isPending } from "../loading/store.js";
import { modelOf, variationOf } from "../manifest.js";

/** @import { Cluster } from "#view/clusters.js" */
/** @import { Bounds } from "#view/vector.js" */
/** @import { MeshFile } from "../loading/requests.js" */
/** @import { Entry, Request, Resource } from "../loading/store.js" */
/** @import { Node } from "../manifest.js" */
/** @import { Context } from "../stream.js" */
/** @typedef {{ vertices: Float32Array, indices: Uint32Array, position: number[], turn: number[] }} Shape */
/**
 * @typedef {object} Body Colliders that are handed out together.
 * @property {string} slot A rebuilt body has the slot of the one that it replaces.
 * @property {"ground" | "roads" | "model"} kind
 * @property {string} [name]
 * @property {Bounds} bounds
 * @property {Entry<Resource> & { value: Resource & { shapes(): Shape[] } }} [entry] Once it has loaded.
 * @property {MeshFile} [mesh] That of ground or roads.
 */

const URGENT = { isUrgent: true };
const NO_TURN = [0, 0, 0, 1];

/**
 * @param {Context} context
 * @param {(bounds: Bounds) => boolean} isInReach
 * @param {number} scale The terrain's.
 * @returns {Body[]}
 */
export function wantBodies(context, isInReach, scale) {
  const { store, manifest } = context;

  /** @type {(node: Node) => Body[]} */
  function within(node) {
    const { address, bounds, entry } = node;
    if (!isInReach(bounds)) return [];
    const files = filesOf(node, manifest);
    if (entry.level > 0) {
      const children = files.page ? store.want(files.page, URGENT).value?.children : node.children;
      return [
        listBody(`${address} page`, bounds, Boolean(children)),
        ...(children?.flatMap(within) ?? []),
      ];
    }
    return [
      ...meshBody(node, "ground", [files.collider, ...files.lods.map(({ ground }) => ground)]),
      ...meshBody(node, "roads", [files.roadsCollider, files.roads]),
      ...modelBodies(node),
    ];
  }

  /** @type {(slot: string, bounds: Bounds, isLoaded: boolean) => Body} It has no shapes, and stands for a file that lists others. */
  function listBody(slot, bounds, isLoaded) {
    const entry = isLoaded
      ? store.derive("no shapes", [], () => ({ shapes: () => [] }))
      : undefined;
    return { slot, kind: "model", bounds, entry };
  }

  /** @type {(node: Node, kind: Body["kind"], choices: (Request<MeshFile> | undefined)[]) => Body[]} From the first that is sound. */
  function meshBody({ address, bounds }, kind, choices) {
    const named = choices.filter((request) => request !== undefined);
    if (named.length === 0) return [];
    const body = { slot: `${address} ${kind}`, kind, bounds };
    const file = store.want(named.find((request) => !store.hasFailed(request)) ?? named[0], URGENT);
    const mesh = file.value;
    // Without its road a body is still on the ground, and need not wait.
    if (!mesh) return kind === "roads" && file.error ? [] : [body];
    const shapes = () => shapesOf(mesh, { position: mesh.origin, turn: NO_TURN, scale });
    return [{ ...body, mesh, entry: store.derive(`body ${scale}`, [file], () => ({ shapes })) }];
  }

  /** @type {(node: Node) => Body[]} */
  function modelBodies(node) {
    const { address, bounds } = node;
    const { placements } = filesOf(node, manifest);
    const file = placements && store.want(placements, URGENT);
    const { origin, groups } = file?.value ?? { origin: [], groups: [] };
    const bodies = groups.flatMap(({ name, variation: number, clusters }) => {
      const variation = variationOf(manifest, modelOf(manifest, name), number);
      const collider = variation?.collider;
      if (!collider) return [];
      const radius = Math.max(length(variation.bounds.min), length(variation.bounds.max));
      return clusters.flatMap((cluster, index) => {
        const slot = `${address} ${name} ${number} ${index}`;
        /** @type {Body} */
        const body = { slot, kind: "model", name, bounds: boundsOf(cluster, origin, radius) };
        if (!isInReach(body.bounds)) return [];
        const model = store.want(
          meshRequest(manifest.files, collider.file, { isModel: true }),
          URGENT,
        );
        const mesh = model.value;
        if (!mesh) return isPending(model) ? [body] : [];
        const shapes = () => instanceShapes(mesh, cluster, origin, scale);
        return [
          { ...body, entry: store.derive(`${slot} ${scale}`, [file, model], () => ({ shapes })) },
        ];
      });
    });
    return [listBody(`${address} placements`, bounds, !isPending(file)), ...bodies];
  }

  return within(manifest.root);
}

/** @type {(cluster: Cluster, origin: number[], radius: number) => Bounds} Around its models. */
function boundsOf({ bounds: { min, max }, largest }, origin, radius) {
  const margin = Array(3).fill(largest * radius);
  return { min: add(add(min, origin), margin, -1), max: add(add(max, origin), margin) };
}

/** @type {(mesh: MeshFile, cluster: Cluster, origin: number[], scale: number) => Shape[]} */
function instanceShapes(mesh, { floats }, origin, scale) {
  return Array.from({ length: floats.length / INSTANCE_FLOATS }, (_, index) => {
    const [x, y, z, size, ...turn] = floats.subarray(
      INSTANCE_FLOATS * index,
      INSTANCE_FLOATS * (index + 1),
    );
    return shapesOf(mesh, { position: add([x, y, z], origin), turn, scale: scale * size });
  }).flat();
}

/** @type {(mesh: MeshFile, pose: { position: number[], turn: number[], scale: number }) => Shape[]} */
function shapesOf({ primitives }, { position, turn, scale }) {
  return primitives.map(({ attributes, indices }) => {
    const { values } = attributes.position;
    return {
      vertices: scale === 1 ? values : values.map((value) => scale * value),
      indices,
      position,
      turn,
    };
  });
}

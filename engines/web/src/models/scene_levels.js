// The game's own scene as the levels of a model.

import { BufferAttribute, Matrix4 } from "three";

/** @import { BufferGeometry, LOD, Mesh, Object3D } from "three" */
/** @import { Part } from "./batch.js" */
/** @typedef {{ error: number, triangles: number, parts: Part[] }} SceneLevel */

/** The error that takes 2 pixels a metre away, at 1080 pixels and 60°. An `LOD`'s distances hold there. */
const ERROR_A_METRE = (2 * 2 * Math.tan(Math.PI / 6)) / 1080;

/** @type {(scene: Object3D) => { levels: SceneLevel[], radius: number, dispose(): void }} Finest first. */
export function sceneLevels(scene) {
  scene.updateWorldMatrix(true, true);
  const toModel = scene.parent?.matrixWorld.clone().invert() ?? new Matrix4();
  const sources =
    "isLOD" in scene ? /** @type {LOD} */ (scene).levels : [{ object: scene, distance: 0 }];
  const levels = sources.map(({ object, distance }) => ({
    error: ERROR_A_METRE * distance,
    triangles: 0,
    parts: meshesOf(object).map(({ geometry, material, matrixWorld }) => ({
      geometry: transformed(geometry, toModel.clone().multiply(matrixWorld)),
      material,
    })),
  }));
  const geometries = levels.flatMap(({ parts }) => parts.map(({ geometry }) => geometry));
  const reaches = geometries.flatMap(({ boundingSphere: it }) =>
    it ? it.center.length() + it.radius : [],
  );
  const dispose = () => geometries.forEach((geometry) => geometry.dispose());
  return { levels, radius: Math.max(0, ...reaches), dispose };
}

/** @type {(object: Object3D) => Mesh[]} Those that show whenever it does. */
function meshesOf(object) {
  const below = object.children.filter(({ visible }) => visible).flatMap(meshesOf);
  return "isMesh" in object ? [/** @type {Mesh} */ (object), ...below] : below;
}

/** @type {(source: BufferGeometry, matrix: Matrix4) => BufferGeometry} A copy. */
function transformed(source, matrix) {
  const isMirrored = matrix.determinant() < 0;
  const geometry = source.clone();
  geometry.morphAttributes = {};
  // Quantized values could not hold the result.
  for (const name of ["position", "normal", "tangent"].filter((it) => geometry.hasAttribute(it))) {
    const stored = geometry.getAttribute(name);
    const { count, itemSize } = stored;
    const values = Float32Array.from({ length: count * itemSize }, (_, at) =>
      stored.getComponent(Math.floor(at / itemSize), at % itemSize),
    );
    geometry.setAttribute(name, new BufferAttribute(values, itemSize));
  }
  if (isMirrored) reverseWinding(geometry);
  geometry.applyMatrix4(matrix).computeBoundingSphere();
  return geometry;
}

/** @param {BufferGeometry} geometry */
function reverseWinding(geometry) {
  const indices = [
    ...(geometry.index?.array ?? Array(geometry.getAttribute("position").count).keys()),
  ];
  geometry.setIndex(indices.map((_, at) => indices[at + 2 - 2 * (at % 3)]));
}

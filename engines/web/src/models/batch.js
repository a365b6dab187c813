// All instances of one level of a model, which take one draw call for each of its materials.

import {
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Sphere,
  Vector3,
} from "three";

import { INSTANCE_FLOATS } from "#view/clusters.js";
import { COVER_ATTRIBUTES } from "../materials/cover.js";
import { Residents } from "./residents.js";

/** @import { BufferGeometry, Material } from "three" */
/** @typedef {{ geometry: BufferGeometry, material: Material | Material[], shadow?: Material }} Part */

const MATRIX_FLOATS = 16;
const ATTRIBUTE_FLOATS = 4;
const LEAST_CAPACITY = 64;

export class Batch {
  object = new Group();
  residents = new Residents();
  #parts;
  #isCover;
  /** The instances that have been added. The first so many are `#seen`, and the rest only cast shadows. */
  #count = 0;
  #seen = 0;
  #capacity = 0;
  #matrices = new Float32Array();
  /** @type {InstancedBufferAttribute[]} The matrices, and then cover's own. */
  #attributes = [];
  /** @type {InstancedMesh[]} */
  #meshes = [];

  /**
   * @param {Part[]} parts
   * @param {{ isCover: boolean }} kind
   */
  constructor(parts, { isCover }) {
    this.#parts = parts;
    this.#isCover = isCover;
    this.object.visible = false;
  }

  /** In main and graphics memory together. */
  get bufferBytes() {
    return 2 * this.#attributes.reduce((sum, { array }) => sum + array.byteLength, 0);
  }

  /** @param {number[]} origin What the positions of this fill are relative to. */
  begin(origin) {
    const { position } = this.object;
    if (position.toArray().some((value, axis) => value !== origin[axis]))
      this.residents = new Residents();
    position.fromArray(origin);
  }

  /** Leaves only the residents that have been kept. */
  clear() {
    this.residents.evict((from, to) =>
      this.#matrices.copyWithin(
        MATRIX_FLOATS * to,
        MATRIX_FLOATS * from,
        MATRIX_FLOATS * (from + 1),
      ),
    );
    this.#count = this.residents.count;
  }

  /**
   * @param {Float32Array} floats From `at` a position, a scale, a quaternion, and then cover's attributes.
   * @param {number} at
   * @param {number} x In place of that position, relative to the origin.
   * @param {number} y
   * @param {number} z
   */
  add(floats, at, x, y, z) {
    if (this.#count === this.#capacity) this.#grow();
    const matrices = this.#matrices;
    const start = MATRIX_FLOATS * this.#count;
    const scale = floats[at + 3];
    const twice = 2 * scale;
    const i = floats[at + 4];
    const j = floats[at + 5];
    const k = floats[at + 6];
    const w = floats[at + 7];
    matrices[start] = scale - twice * (j * j + k * k);
    matrices[start + 1] = twice * (i * j + k * w);
    matrices[start + 2] = twice * (i * k - j * w);
    matrices[start + 4] = twice * (i * j - k * w);
    matrices[start + 5] = scale - twice * (i * i + k * k);
    matrices[start + 6] = twice * (j * k + i * w);
    matrices[start + 8] = twice * (i * k + j * w);
    matrices[start + 9] = twice * (j * k - i * w);
    matrices[start + 10] = scale - twice * (i * i + j * j);
    matrices[start + 12] = x;
    matrices[start + 13] = y;
    matrices[start + 14] = z;
    matrices[start + 15] = 1;
    if (this.#isCover) this.#addAttributes(floats, at + INSTANCE_FLOATS);
    this.#count++;
  }

  /** Those that are added from now on are out of sight, and only cast shadows. */
  endSeen() {
    this.#seen = this.#count;
  }

  finish() {
    this.object.visible = this.#count > 0;
    if (this.#count === 0) return;
    for (const attribute of this.#attributes) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, attribute.itemSize * this.#count);
      attribute.needsUpdate = true;
    }
    for (const mesh of this.#meshes) mesh.count = this.#seen;
  }

  dispose() {
    this.object.removeFromParent();
    this.#disposeMeshes();
  }

  /** @type {(floats: Float32Array, at: number) => void} */
  #addAttributes(floats, at) {
    for (let index = 1; index < this.#attributes.length; index++) {
      const { array } = this.#attributes[index];
      const start = ATTRIBUTE_FLOATS * this.#count;
      for (let axis = 0; axis < ATTRIBUTE_FLOATS; axis++) array[start + axis] = floats[at++];
    }
  }

  /** three.js cannot resize a buffer, so the meshes are made anew. */
  #grow() {
    this.#capacity = Math.max(2 * this.#capacity, LEAST_CAPACITY);
    const sizes = [
      MATRIX_FLOATS,
      ...(this.#isCover ? COVER_ATTRIBUTES.map(() => ATTRIBUTE_FLOATS) : []),
    ];
    this.#attributes = sizes.map((size, index) => {
      const values = new Float32Array(size * this.#capacity);
      values.set(this.#attributes[index]?.array ?? []);
      if (index === 0) this.#matrices = values;
      return new InstancedBufferAttribute(values, size).setUsage(DynamicDrawUsage);
    });
    this.#disposeMeshes();
    this.#meshes = this.#parts.map((part) => this.#meshOf(part));
    for (const mesh of this.#meshes) this.object.add(mesh);
  }

  /** @param {Part} part */
  #meshOf({ geometry, material, shadow }) {
    const [matrices, ...others] = this.#attributes;
    const mesh = new InstancedMesh(this.#isCover ? geometry.clone() : geometry, material, 0);
    others.forEach((attribute, index) =>
      mesh.geometry.setAttribute(COVER_ATTRIBUTES[index], attribute),
    );
    mesh.name = this.#isCover ? "cover" : "models";
    mesh.instanceMatrix = matrices;
    mesh.customDepthMaterial = shadow;
    // Its instances are culled already, and three.js would go through all of them to find a sphere.
    mesh.frustumCulled = false;
    mesh.boundingSphere = new Sphere(new Vector3(), Number.MAX_SAFE_INTEGER);
    mesh.matrixAutoUpdate = false;
    mesh.userData.castsNoShadow = this.#isCover;
    mesh.onBeforeShadow = () => void (mesh.count = this.#count);
    mesh.onAfterShadow = () => void (mesh.count = this.#seen);
    return mesh;
  }

  #disposeMeshes() {
    for (const mesh of this.#meshes) {
      mesh.removeFromParent();
      mesh.dispose();
      if (this.#isCover) mesh.geometry.dispose();
    }
  }
}

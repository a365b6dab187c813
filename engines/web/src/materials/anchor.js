// Shading works in the terrain's coordinates less an anchor near the camera, so that 32-bit floats
// stay precise anywhere. A point comes from the view's space, which three.js reaches in 64 bits.

import { Matrix4 } from "three";

/** @import { Camera, Material, Object3D } from "three" */

/** An anchor's coordinates are multiples of so many metres. */
const STEP = 512;

/** For the fragment shader, after three.js has found `normal`. */
export const ANCHOR_GLSL = `
uniform mat4 viewToAnchor;

vec3 anchoredPosition() { return (viewToAnchor * vec4(-vViewPosition, 1)).xyz; }
// It runs from the eye, so that its derivatives are precise.
vec3 terrainSight() { return mat3(viewToAnchor) * -vViewPosition; }
vec3 toTerrainNormal(vec3 normal) { return normalize(mat3(viewToAnchor) * normal); }
vec3 toViewNormal(vec3 normal) { return normalize(normal * mat3(viewToAnchor)); }`;

export class Anchor {
  /** Its x and z. */
  place = [0, 0];
  uniforms = { viewToAnchor: { value: new Matrix4() } };
  #terrain;

  /** @param {Object3D} terrain */
  constructor(terrain) {
    this.#terrain = terrain;
  }

  /** @param {number[]} eye */
  follow([x, , z]) {
    this.place = [STEP * Math.round(x / STEP), STEP * Math.round(z / STEP)];
  }

  /** @type {<T extends Material>(material: T) => T} Its uniform is then right for any camera. */
  attach(material) {
    material.onBeforeRender = (_renderer, _scene, camera) => this.#aim(camera);
    return material;
  }

  /** @param {Camera} camera */
  #aim(camera) {
    const matrix = this.uniforms.viewToAnchor.value;
    matrix.multiplyMatrices(camera.matrixWorldInverse, this.#terrain.matrixWorld).invert();
    matrix.elements[12] -= this.place[0];
    matrix.elements[14] -= this.place[1];
  }
}

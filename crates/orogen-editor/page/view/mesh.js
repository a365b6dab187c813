// A model on the GPU, with its triangles on the CPU beside it.

import { gridTriangles } from "./field.js";
import { worldPositions } from "./read/gltf.js";
import { Surface } from "./surface.js";
import { imageTexture } from "./draw/texture.js";

/** @import { Model } from "./read/gltf.js" */
/** @typedef {{ buffer: WebGLBuffer, count: number }} Elements */

/** By their location in the shaders. */
const ATTRIBUTES = ["POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1"];

let meshesMade = 0;

export class Mesh {
  id = meshesMade++;
  /** @type {WebGLTexture | undefined} */
  colorMap;
  /** @type {WebGLTexture | undefined} */
  normalMap;
  /** @type {WebGLTexture | undefined} A profile's slopes, once they have been shown. */
  skyline;
  /** @type {WebGLBuffer[]} */
  #buffers = [];
  /** @type {Map<number, Elements>} By step. */
  #elements = new Map();
  /** @type {Map<string, { vertexArray: WebGLVertexArrayObject, count: number }>} */
  #derived = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Model} model
   * @param {number[]} [grid] Its columns and rows, if it has every sample of a grid.
   */
  constructor(gl, model, grid) {
    this.gl = gl;
    this.grid = grid;
    this.indices = grid ? undefined : model.indices;
    this.surface = new Surface(worldPositions(model), this.indices, grid);
    this.placement = model.placement;
    this.uvSet = (model.color ?? model.normal)?.set ?? 0;
    this.hasNormals = "NORMAL" in model.attributes;
    this.hasColors = "COLOR_0" in model.attributes;
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    for (const [location, name] of ATTRIBUTES.entries()) {
      if (!(name in model.attributes)) continue;
      const { bytes, size, type, normalized, stride } = model.attributes[name];
      this.#upload(gl.ARRAY_BUFFER, bytes);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, type, normalized, stride, 0);
    }
  }

  /** @param {Model} model */
  async loadTextures({ color, normal }) {
    if (color) this.colorMap = await imageTexture(this.gl, color.image);
    if (normal) this.normalMap = await imageTexture(this.gl, normal.image);
  }

  /** @type {(step?: number) => number} For a grid, `step` is every how many samples are drawn. */
  triangles(step = 1) {
    if (!this.grid) return (this.indices?.length ?? 0) / 3;
    const [columns, rows] = this.grid;
    return 2 * Math.ceil((columns - 1) / step) * Math.ceil((rows - 1) / step);
  }

  /** @param {number} step */
  faces(step) {
    return this.indices ?? gridTriangles(this.grid ?? [], step);
  }

  draw(step = 1) {
    const { gl } = this;
    gl.bindVertexArray(this.vertexArray);
    let elements = this.#elements.get(step);
    if (!elements) {
      const indices = this.faces(step);
      elements = { buffer: this.#upload(gl.ELEMENT_ARRAY_BUFFER, indices), count: indices.length };
      this.#elements.set(step, elements);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, elements.buffer);
    gl.drawElements(gl.TRIANGLES, elements.count, gl.UNSIGNED_INT, 0);
  }

  /**
   * Draws other triangles that are made from these, once, and last as long.
   * @param {string} key
   * @param {() => Float32Array} makeCorners
   */
  drawDerived(key, makeCorners) {
    const { gl } = this;
    let derived = this.#derived.get(key);
    if (!derived) {
      const corners = makeCorners();
      derived = { vertexArray: gl.createVertexArray(), count: corners.length / 3 };
      gl.bindVertexArray(derived.vertexArray);
      this.#upload(gl.ARRAY_BUFFER, corners);
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
      this.#derived.set(key, derived);
    }
    gl.bindVertexArray(derived.vertexArray);
    gl.drawArrays(gl.TRIANGLES, 0, derived.count);
  }

  dispose() {
    const { gl } = this;
    for (const buffer of this.#buffers) gl.deleteBuffer(buffer);
    for (const map of [this.colorMap, this.normalMap, this.skyline]) gl.deleteTexture(map ?? null);
    for (const { vertexArray } of [this, ...this.#derived.values()]) {
      gl.deleteVertexArray(vertexArray);
    }
  }

  /** @type {(target: number, data: ArrayBufferView) => WebGLBuffer} */
  #upload(target, data) {
    const buffer = this.gl.createBuffer();
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, this.gl.STATIC_DRAW);
    this.#buffers.push(buffer);
    return buffer;
  }
}

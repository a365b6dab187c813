// A primitive on the GPU, with its triangles on the CPU beside it.

import { gridTriangles } from "./field.js";
import { valuesOf, worldPositions } from "./read/gltf.js";
import { Surface } from "./surface.js";
import { normalize } from "./vector.js";

/** @import { Primitive } from "./read/gltf.js" */
/** @import { Rectangle, Vector } from "./vector.js" */
/** @typedef {{ buffer: WebGLBuffer, count: number }} Elements */

/** By their location in the shaders. */
export const ATTRIBUTES = ["POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1"];

let meshesMade = 0;

export class Mesh {
  id = meshesMade++;
  /** @type {WebGLTexture | undefined} A profile's slopes, once they have been shown. */
  skyline;
  /** @type {WebGLBuffer[]} */
  #buffers = [];
  /** @type {Map<string, Elements>} */
  #elements = new Map();
  /** @type {Map<string, { vertexArray: WebGLVertexArrayObject, count: number }>} */
  #derived = new Map();
  #normals;
  #colors;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Primitive} primitive
   * @param {number[]} [grid] Its columns and rows, if it has every sample of a grid.
   */
  constructor(gl, primitive, grid) {
    this.gl = gl;
    this.grid = grid;
    this.indices = grid ? undefined : primitive.indices;
    this.surface = new Surface(worldPositions(primitive), this.indices, grid);
    this.placement = primitive.placement;
    this.material = primitive.material;
    const { NORMAL, COLOR_0 } = primitive.attributes;
    this.#normals = NORMAL ? valuesOf(NORMAL) : undefined;
    this.#colors = COLOR_0 ? valuesOf(COLOR_0) : undefined;
    this.hasNormals = "NORMAL" in primitive.attributes;
    this.hasColors = "COLOR_0" in primitive.attributes;
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    for (const [location, name] of ATTRIBUTES.entries()) {
      if (!(name in primitive.attributes)) continue;
      const { bytes, size, type, normalized, stride } = primitive.attributes[name];
      this.#upload(gl.ARRAY_BUFFER, bytes);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, type, normalized, stride, 0);
    }
  }

  /** What `MESH_INPUTS` and the fragment shaders need to know of it. */
  get uniforms() {
    const { placement, hasNormals, hasColors } = this;
    return { placement, hasNormals, hasColors };
  }

  /**
   * The ground over a place. Without the attributes, its normal is up and its colour white.
   * @type {(x: number, z: number) => { height: number, normal: Vector, color: Vector } | undefined}
   */
  sample(x, z) {
    const found = this.surface.locate(x, z);
    if (!found) return undefined;
    const {
      vertices: [a, b, c],
      weights,
    } = found;
    /** @type {(values: (vertex: number, axis: number) => number, axis: number) => number} */
    const mixed = (values, axis) =>
      weights[0] * values(a, axis) + weights[1] * values(b, axis) + weights[2] * values(c, axis);
    /** @type {(values: (vertex: number, axis: number) => number) => Vector} */
    const vector = (values) => [mixed(values, 0), mixed(values, 1), mixed(values, 2)];
    return {
      height: mixed((vertex, axis) => this.surface.positions[3 * vertex + axis], 1),
      normal: this.#normals ? normalize(vector(this.#normals)) : [0, 1, 0],
      color: this.#colors ? vector(this.#colors) : [1, 1, 1],
    };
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
    const count = this.#bind(`${step}`, () => this.faces(step));
    this.gl.drawElements(this.gl.TRIANGLES, count, this.gl.UNSIGNED_INT, 0);
  }

  /** @param {number} instances Their attributes must have been set on the vertex array. */
  drawInstances(instances) {
    const count = this.#bind("1", () => this.faces(1));
    this.gl.drawElementsInstanced(this.gl.TRIANGLES, count, this.gl.UNSIGNED_INT, 0, instances);
  }

  /** @param {Rectangle} rectangle Only the cells of a full grid that reach into it are drawn. */
  drawWithin(rectangle) {
    const cells = this.surface.cellsWithin(rectangle);
    const count = this.#bind(JSON.stringify(cells), () =>
      gridTriangles(this.grid ?? [], 1, { cells }),
    );
    this.gl.drawElements(this.gl.TRIANGLES, count, this.gl.UNSIGNED_INT, 0);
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
    gl.deleteTexture(this.skyline ?? null);
    for (const { vertexArray } of [this, ...this.#derived.values()]) {
      gl.deleteVertexArray(vertexArray);
    }
  }

  /** @type {(key: string, makeIndices: () => Uint32Array) => number} How many there are. */
  #bind(key, makeIndices) {
    const { gl } = this;
    gl.bindVertexArray(this.vertexArray);
    let elements = this.#elements.get(key);
    if (!elements) {
      const indices = makeIndices();
      elements = { buffer: this.#upload(gl.ELEMENT_ARRAY_BUFFER, indices), count: indices.length };
      this.#elements.set(key, elements);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, elements.buffer);
    return elements.count;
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

// A model on the GPU, with its triangles on the CPU beside it.

import { gridTriangles } from "./field.js";
import { worldPositions } from "./gltf.js";
import { Surface } from "./surface.js";
import { imageTexture } from "./texture.js";

/** @import { Model } from "./gltf.js" */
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
  /** @type {WebGLBuffer[]} */
  #buffers = [];
  /** @type {Map<string, Elements>} */
  #elements = new Map();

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

  draw(step = 1) {
    this.#drawElements(this.gl.TRIANGLES, step, () => this.#faces(step));
  }

  drawEdges(step = 1) {
    this.#drawElements(this.gl.LINES, step, () => edgesOf(this.#faces(step)));
  }

  dispose() {
    const { gl } = this;
    for (const buffer of this.#buffers) gl.deleteBuffer(buffer);
    gl.deleteTexture(this.colorMap ?? null);
    gl.deleteTexture(this.normalMap ?? null);
    gl.deleteVertexArray(this.vertexArray);
  }

  /** @param {number} step */
  #faces(step) {
    return this.indices ?? gridTriangles(this.grid ?? [], step);
  }

  /** @type {(shape: number, step: number, makeIndices: () => Uint32Array) => void} */
  #drawElements(shape, step, makeIndices) {
    const { gl } = this;
    const key = `${shape} ${step}`;
    gl.bindVertexArray(this.vertexArray);
    let elements = this.#elements.get(key);
    if (!elements) {
      const indices = makeIndices();
      elements = { buffer: this.#upload(gl.ELEMENT_ARRAY_BUFFER, indices), count: indices.length };
      this.#elements.set(key, elements);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, elements.buffer);
    gl.drawElements(shape, elements.count, gl.UNSIGNED_INT, 0);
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

/** @param {Uint32Array} faces */
function edgesOf(faces) {
  const ends = new Uint32Array(2 * faces.length);
  for (let corner = 0; corner < faces.length; corner++) {
    ends[2 * corner] = faces[corner];
    ends[2 * corner + 1] = faces[corner % 3 === 2 ? corner - 2 : corner + 1];
  }
  return ends;
}

// A model on the GPU.

import { ATTRIBUTES } from "./shaders.js";

/** @import { Embedded, Model } from "./gltf.js" */

/**
 * The triangles of every n-th sample of a grid.
 * @param {number[]} grid Its columns and rows.
 * @param {number} step
 * @returns {Uint32Array}
 */
function gridTriangles([columns, rows], step) {
  const indices = new Uint32Array(
    6 * Math.ceil((columns - 1) / step) * Math.ceil((rows - 1) / step),
  );
  let at = 0;
  for (let row = 0; row < rows - 1; row += step) {
    const [north, south] = [row * columns, Math.min(row + step, rows - 1) * columns];
    for (let west = 0; west < columns - 1; west += step, at += 6) {
      const east = Math.min(west + step, columns - 1);
      indices.set(
        [north + west, south + west, north + east, north + east, south + west, south + east],
        at,
      );
    }
  }
  return indices;
}

export class Mesh {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Model} model
   * @param {number[] | undefined} grid Its columns and rows, if it has every sample of a grid.
   */
  constructor(gl, model, grid) {
    this.gl = gl;
    this.grid = grid;
    this.indices = grid ? undefined : model.indices;
    this.placement = model.placement;
    this.uvSet = (model.color ?? model.normal)?.set ?? 0;
    /** @type {(WebGLTexture | undefined)[]} The colour map and the normal map. */
    this.textures = [];
    /** @type {Map<string, { buffer: WebGLBuffer, count: number }>} */
    this.elements = new Map();
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    this.buffers = ATTRIBUTES.flatMap((name, location) => {
      if (!(name in model.attributes)) return [];
      const { bytes, size, type, normalized, stride } = model.attributes[name];
      const buffer = this.#upload(gl.ARRAY_BUFFER, bytes);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, type, normalized, stride, 0);
      return [buffer];
    });
  }

  /** @param {(Embedded | undefined)[]} images */
  async loadTextures(images) {
    const { gl } = this;
    for (const [unit, embedded] of images.entries()) {
      if (!embedded) continue;
      const bitmap = await createImageBitmap(new Blob([embedded.image]), {
        colorSpaceConversion: "none",
      });
      gl.bindTexture(gl.TEXTURE_2D, (this.textures[unit] = gl.createTexture()));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB, gl.RGB, gl.UNSIGNED_BYTE, bitmap);
      gl.generateMipmap(gl.TEXTURE_2D);
      for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
    }
  }

  /**
   * @param {number} step For a grid, every how many samples to draw.
   * @param {boolean} asLines
   * @returns {number} The number of triangles.
   */
  draw(step, asLines) {
    const { gl } = this;
    const key = `${step} ${asLines}`;
    gl.bindVertexArray(this.vertexArray);
    let elements = this.elements.get(key);
    if (!elements) {
      const faces = this.indices ?? gridTriangles(this.grid ?? [], step);
      /** @type {(_: unknown, end: number) => number} */
      const endOfEdge = (_, end) => faces[3 * Math.floor(end / 6) + ((((end % 6) + 1) >> 1) % 3)];
      const indices = asLines ? Uint32Array.from({ length: 2 * faces.length }, endOfEdge) : faces;
      elements = { buffer: this.#upload(gl.ELEMENT_ARRAY_BUFFER, indices), count: indices.length };
      this.elements.set(key, elements);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, elements.buffer);
    gl.drawElements(asLines ? gl.LINES : gl.TRIANGLES, elements.count, gl.UNSIGNED_INT, 0);
    return elements.count / (asLines ? 6 : 3);
  }

  dispose() {
    const { gl } = this;
    for (const buffer of [
      ...this.buffers,
      ...[...this.elements.values()].map(({ buffer }) => buffer),
    ])
      gl.deleteBuffer(buffer);
    for (const texture of this.textures) gl.deleteTexture(texture ?? null);
    gl.deleteVertexArray(this.vertexArray);
  }

  /**
   * @param {number} target
   * @param {ArrayBufferView} data
   * @returns {WebGLBuffer}
   */
  #upload(target, data) {
    const buffer = this.gl.createBuffer();
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, this.gl.STATIC_DRAW);
    return buffer;
  }
}

// Instances in one buffer, from which each part of each level is drawn in one call.

import { ATTRIBUTES } from "../mesh.js";
import { CUT, MESH_INPUTS } from "./glsl.js";
import { partUniforms } from "./material.js";

/** @import { Batch } from "../batches.js" */
/** @import { Mesh } from "../mesh.js" */
/** @import { Program, Uniforms } from "./program.js" */

/** An instance's attributes have four floats each, and follow those of its mesh. */
export const FIRST_LOCATION = ATTRIBUTES.length;
const ATTRIBUTE_BYTES = 16;

export const INSTANCE_INPUTS = `${MESH_INPUTS}${CUT}
layout(location = ${FIRST_LOCATION}) in vec4 place;
layout(location = ${FIRST_LOCATION + 1}) in vec4 turn;

vec3 turned(vec3 vector) {
  return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector);
}

void emitInstance(float scale) {
  emit(place.xyz + scale * turned(placement.xyz + placement.w * position), turned(normal));
  if (isCut(place.xyz)) gl_Position = vec4(2, 2, 2, 1);
}`;

export class InstanceBuffer {
  #gl;
  #buffer;
  #stride;
  #staging = new Float32Array();
  /** @type {{ batch: Batch & { uniforms?: Uniforms }, offset: number, count: number }[]} */
  #ranges = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} floats Those of one instance.
   */
  constructor(gl, floats) {
    this.#gl = gl;
    this.#buffer = gl.createBuffer();
    this.#stride = 4 * floats;
  }

  /** @param {(Batch & { uniforms?: Uniforms })[]} batches */
  fill(batches) {
    const gl = this.#gl;
    let floats = 0;
    for (const { runs } of batches) for (const run of runs) floats += run.length;
    if (this.#staging.length < floats) this.#staging = new Float32Array(2 * floats);
    let next = 0;
    this.#ranges = batches.map((batch) => {
      const offset = 4 * next;
      for (const run of batch.runs) {
        this.#staging.set(run, next);
        next += run.length;
      }
      return { batch, offset, count: (4 * next - offset) / this.#stride };
    });
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.#staging.subarray(0, floats), gl.STREAM_DRAW);
  }

  /** @type {(program: Program, shared: Uniforms) => void} */
  drawSolids(program, shared) {
    this.#drawParts(program, true, shared);
  }

  /**
   * Alpha decides how many of a pixel's samples each takes, so that nothing has to be sorted.
   * @type {(program: Program, shared: Uniforms) => void}
   */
  drawCutOuts(program, shared) {
    const gl = this.#gl;
    gl.colorMask(true, true, true, false);
    const isMultisampled = gl.getParameter(gl.SAMPLES) > 1;
    if (isMultisampled) gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    const leastCoverage = isMultisampled ? 0.1 : 0.5;
    this.#drawParts(program, false, { ...shared, leastCoverage });
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    gl.colorMask(true, true, true, true);
  }

  /** @type {(program: Program, areOpaque: boolean, shared: Uniforms) => void} */
  #drawParts(program, areOpaque, shared) {
    const gl = this.#gl;
    let isInUse = false;
    for (const { batch, offset, count } of this.#ranges) {
      for (const part of batch.level.parts) {
        const { alpha, isDoubleSided } = part.mesh.material;
        if (count === 0 || (alpha === "OPAQUE") !== areOpaque) continue;
        if (!isInUse) program.use(shared);
        isInUse = true;
        program.set({ ...partUniforms(part), ...batch.uniforms, error: batch.level.error });
        if (isDoubleSided) gl.disable(gl.CULL_FACE);
        else gl.enable(gl.CULL_FACE);
        this.#attach(part.mesh, offset);
        part.mesh.drawInstances(count);
      }
    }
    gl.disable(gl.CULL_FACE);
  }

  /** @type {(mesh: Mesh, offset: number) => void} */
  #attach({ vertexArray }, offset) {
    const gl = this.#gl;
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    for (let start = 0; start < this.#stride; start += ATTRIBUTE_BYTES) {
      const location = FIRST_LOCATION + start / ATTRIBUTE_BYTES;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, this.#stride, offset + start);
      gl.vertexAttribDivisor(location, 1);
    }
  }
}

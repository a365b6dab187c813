// Draws a frame, and finds the ground under a pixel by drawing that pixel alone.

import { MODE, VERTEX, fragment } from "./shaders.js";

/** @import { Camera } from "./camera.js" */
/** @import { Draw } from "./terrain.js" */
/** @typedef {{ points: number[][], shape: "POINTS" | "LINE_STRIP" | "LINE_LOOP", ink: number[] }} Overlay */
/** @typedef {{ camera: Camera, draws: Draw[], seaLevel: number }} Frame */

const EARTH = [0.32, 0.29, 0.22, 1];
const GRASS = [0.14, 0.3, 0.05, 1];

export class Renderer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.programs = [false, true].map((isProbe) => link(gl, fragment(isProbe)));
    this.program = this.programs[0];
    /** @type {Map<string, WebGLUniformLocation | null>[]} */
    this.uniforms = [new Map(), new Map()];
    this.isFlat = false;
    this.overlayBuffer = gl.createBuffer();
    this.probeTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.probeTarget);
    for (const [format, attachment] of [
      [gl.RGBA32UI, gl.COLOR_ATTACHMENT0],
      [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
    ]) {
      const storage = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, 1, 1);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, storage);
    }
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 1);
  }

  /**
   * @param {Frame} frame
   * @param {number} mode
   * @param {Overlay[]} overlays
   * @returns {number} The number of triangles drawn.
   */
  draw(frame, mode, overlays) {
    const { gl } = this;
    this.#begin(frame, null, [0, 0]);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const triangles = this.#ground(frame.draws, mode);
    gl.uniform4f(this.#at("ink"), 0.05, 0.08, 0.14, 1);
    if (mode === MODE.wireframe) this.#ground(frame.draws, MODE.ink);

    gl.disable(gl.DEPTH_TEST);
    gl.uniform1i(this.#at("mode"), MODE.ink);
    gl.uniform4f(this.#at("placement"), 0, 0, 0, 1);
    gl.bindVertexArray(null);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.overlayBuffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    for (const { points, shape, ink } of overlays) {
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(points.flat()), gl.STREAM_DRAW);
      gl.uniform4fv(this.#at("ink"), [...ink, 1]);
      gl.drawArrays(gl[shape], 0, points.length);
    }
    return triangles;
  }

  /**
   * @param {Frame} frame
   * @param {number[]} pixel From the bottom left.
   * @returns {{ point: number[], slope: number } | undefined}
   */
  probe(frame, pixel) {
    const { gl } = this;
    const found = new Uint32Array(4);
    this.#begin(frame, this.probeTarget, pixel);
    gl.clearBufferuiv(gl.COLOR, 0, found);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.#ground(frame.draws, MODE.shaded);
    gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, found);
    // The slope comes with 1 added, which tells level ground from the sky.
    const [x, y, z, slope] = new Float32Array(found.buffer);
    return slope > 0 ? { point: [x, y, z], slope: slope - 1 } : undefined;
  }

  /**
   * @param {Frame} frame
   * @param {WebGLFramebuffer | null} target
   * @param {number[]} corner
   */
  #begin({ camera, seaLevel }, target, [left, bottom]) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(-left, -bottom, gl.canvas.width, gl.canvas.height);
    gl.useProgram((this.program = this.programs[target ? 1 : 0]));
    this.isFlat = camera.isFlat;
    gl.enable(gl.DEPTH_TEST);
    gl.uniformMatrix4fv(
      this.#at("camera"),
      false,
      camera.rows(gl.canvas.width / gl.canvas.height).flat(),
    );
    gl.uniform1f(this.#at("seaLevel"), seaLevel);
    gl.uniform1i(this.#at("normalMap"), 1);
  }

  /**
   * @param {Draw[]} draws
   * @param {number} mode
   * @returns {number}
   */
  #ground(draws, mode) {
    const { gl } = this;
    let triangles = 0;
    gl.uniform1i(this.#at("mode"), mode);
    for (const { mesh, bounds, level, step, isStrip } of draws) {
      const [north, south] = this.isFlat ? [-1e9, 1e9] : [bounds.min[2], bounds.max[2]];
      gl.uniform4f(this.#at("tile"), bounds.min[0], north, bounds.max[0], south);
      gl.uniform4fv(this.#at("placement"), mesh.placement);
      gl.uniform1i(this.#at("uvSet"), mesh.uvSet);
      gl.uniform1i(this.#at("level"), level);
      gl.vertexAttrib4fv(2, isStrip ? GRASS : EARTH);
      ["hasColorMap", "hasNormalMap"].forEach((flag, unit) => {
        gl.uniform1i(this.#at(flag), Number(Boolean(mesh.textures[unit])));
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, mesh.textures[unit] ?? null);
      });
      triangles += mesh.draw(step, mode === MODE.ink);
    }
    return triangles;
  }

  /**
   * @param {string} name
   * @returns {WebGLUniformLocation | null}
   */
  #at(name) {
    const known = this.uniforms[this.programs.indexOf(this.program)];
    if (!known.has(name)) known.set(name, this.gl.getUniformLocation(this.program, name));
    return known.get(name) ?? null;
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} fragmentSource
 * @returns {WebGLProgram}
 */
function link(gl, fragmentSource) {
  const program = gl.createProgram();
  for (const [kind, source] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, fragmentSource],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(String(gl.getShaderInfoLog(shader)));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

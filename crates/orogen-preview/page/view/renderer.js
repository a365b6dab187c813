// Draws a frame.

import { MODES } from "./legend.js";
import { VERTEX, fragment } from "./shaders.js";

/** @import { Camera } from "./camera.js" */
/** @import { Mode } from "./legend.js" */
/** @import { Mesh } from "./mesh.js" */
/** @import { Scene } from "./terrain.js" */
/** @typedef {Record<"control" | "ways" | "pads" | "water" | "scatter" | "shadows", boolean>} Shown */
/** @typedef {{ columns: number, rows: number, min: number[], max: number[], values: Uint8Array }} Weights */
/** @typedef {{ scene: Scene, camera: Camera, draft?: Mesh, mode: Mode, shown: Shown }} Frame */

export class Renderer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = link(gl, fragment(false));
  }

  /** @param {Weights | undefined} weights */
  setWeights(weights) {
    this.weights = weights;
  }

  clear() {
    this.gl.clear(this.gl.COLOR_BUFFER_BIT | this.gl.DEPTH_BUFFER_BIT);
  }

  /** @param {Frame} frame */
  draw({ scene, camera, draft, mode }) {
    const { gl, program } = this;
    const at = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.useProgram(program);
    gl.enable(gl.DEPTH_TEST);
    this.clear();
    gl.uniformMatrix4fv(at("camera"), false, camera.rows().flat());
    gl.uniform1f(at("seaLevel"), scene.manifest.sea_level ?? -1e30);
    gl.uniform1i(at("mode"), MODES[mode]);
    gl.vertexAttrib4fv(2, [0.32, 0.29, 0.22, 1]);
    const { min, max } = draft?.surface.bounds ?? { min: [0, 0, 0], max: [0, 0, 0] };
    gl.uniform4f(at("cut"), min[0], min[2], max[0], max[2]);
    for (const { mesh, step, level, bounds } of scene.patches) {
      gl.uniform4f(at("tile"), bounds.min[0], bounds.min[2], bounds.max[0], bounds.max[2]);
      gl.uniform1i(at("level"), level);
      gl.uniform4fv(at("placement"), mesh.placement);
      mesh.draw(step);
    }
    gl.uniform4f(at("cut"), 0, 0, 0, 0);
    gl.uniform4f(at("placement"), 0, 0, 0, 1);
    draft?.draw();
    return scene.patches.reduce((sum, { mesh, step }) => sum + mesh.triangles(step), 0);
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

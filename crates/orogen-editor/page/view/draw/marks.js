// Draws the design over everything: control points, markers, the lines of ways and the outlines of pads.

import { INSTANCE_FLOATS } from "../clusters.js";
import { Program } from "./program.js";

/** @import { Group } from "../clusters.js" */
/** @import { Scene, Shown } from "../terrain.js" */
/** @import { Vector } from "../vector.js" */
/** @import { Uniforms } from "./program.js" */
/** @typedef {{ ends: Vector[], ink: number[], radius: number }} Strokes Two ends for each. */

const VERTEX = `
uniform mat4 camera;
uniform vec2 viewport;
uniform float radius;
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
void main() {
  vec4 start = vec4(from, 1) * camera, end = vec4(to, 1) * camera;
  vec2 run = (end.xy / end.w - start.xy / start.w) * viewport;
  vec2 along = length(run) > 1e-3 ? normalize(run) : vec2(1, 0);
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = corner.x < 0.0 ? start : end;
  vec2 aside = radius * (corner.x * along + corner.y * vec2(-along.y, along.x));
  gl_Position.xy += 2.0 * aside / viewport * gl_Position.w;
  if (min(start.w, end.w) <= 0.0) gl_Position = vec4(2, 2, 2, 1);
}`;

const FRAGMENT = `
uniform vec3 ink;
out vec4 result;
void main() { result = vec4(ink, 1); }`;

export class MarkPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, VERTEX, FRAGMENT);
    this.buffer = gl.createBuffer();
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    for (const end of [0, 1]) {
      gl.enableVertexAttribArray(end);
      gl.vertexAttribPointer(end, 3, gl.FLOAT, false, 24, 12 * end);
      gl.vertexAttribDivisor(end, 1);
    }
  }

  /** @type {(scene: Scene, shown: Shown, shared: Uniforms) => void} */
  draw(scene, shown, shared) {
    const { gl } = this;
    const viewport = [gl.canvas.width, gl.canvas.height];
    gl.disable(gl.DEPTH_TEST);
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    for (const { ends, ink, radius } of strokesOf(scene, shown)) {
      if (ends.length === 0) continue;
      this.program.use({ camera: shared.camera, viewport, ink, radius: radius * devicePixelRatio });
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(ends.flat()), gl.STREAM_DRAW);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, ends.length / 2);
    }
  }
}

/** @type {(scene: Scene, shown: Shown) => Strokes[]} */
function strokesOf({ manifest, markers }, shown) {
  const { control_points = [], ways = [], pads = [] } = manifest;
  /** @param {string} kind */
  const lines = (kind) =>
    shown.ways ? ways.flatMap((way) => (way.kind === kind ? segments(way.points) : [])) : [];
  const loops = shown.pads ? pads.map(({ outline }) => [...outline, outline[0]]) : [];
  const dots = shown.control ? control_points.flatMap((point) => [point, point]) : [];
  return [
    { ends: lines("river"), ink: [0.1, 0.9, 1], radius: 1 },
    { ends: lines("road"), ink: [1, 0.2, 0.7], radius: 1 },
    { ends: loops.flatMap(segments), ink: [1, 1, 0.3], radius: 1 },
    { ends: markers.flatMap(dotsOf), ink: [0.7, 0.35, 1], radius: 3 },
    { ends: dots, ink: [1, 0.6, 0.1], radius: 4 },
  ];
}

/** @type {(group: Group) => Vector[]} */
function dotsOf({ floats }) {
  return Array.from({ length: 2 * (floats.length / INSTANCE_FLOATS) }, (_, end) => {
    const at = INSTANCE_FLOATS * (end >> 1);
    return [floats[at], floats[at + 1], floats[at + 2]];
  });
}

/** @type {(line: Vector[]) => Vector[]} */
const segments = (line) => line.slice(1).flatMap((point, index) => [line[index], point]);

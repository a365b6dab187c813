// Draws the ground's triangles with their edges, which fade where they would merge into black.

import { TOO_FINE_COLOR } from "../legend.js";
import { DAYLIGHT } from "./daylight.js";
import { CUT } from "./glsl.js";
import { Program } from "./program.js";

/** @import { Patch } from "../tiles.js" */
/** @import { Uniforms } from "./program.js" */

const VERTEX = `
uniform mat4 camera;
uniform vec3 eye;
layout(location = 0) in vec3 position;
out vec3 sight, corner;
void main() {
  sight = position - eye;
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
  gl_Position = vec4(position, 1) * camera;
}`;

const FRAGMENT = `${DAYLIGHT}${CUT}
in vec3 sight, corner;
void main() {
  vec3 across = dFdx(corner), down = dFdy(corner);
  vec3 altitudes = inversesqrt(across * across + down * down + 1e-12);
  vec3 lines = (1.0 - smoothstep(0.2, 1.0, corner * altitudes)) * smoothstep(0.0, 9.0, altitudes);
  float size = max(altitudes.x, max(altitudes.y, altitudes.z));
  vec3 paper = mix(vec3(${TOO_FINE_COLOR}) / 255.0, vec3(0.9), smoothstep(1.0, 5.0, size));
  paper *= isFlat ? 1.0 : 0.82 + 0.28 * dot(faceNormal(sight), SUN);
  float ink = 0.8 * max(lines.x, max(lines.y, lines.z));
  result = vec4(mix(paper, vec3(0.08, 0.13, 0.22), ink), 1);
  if (isCut(eye + sight)) discard;
}`;

export class WirePass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.program = new Program(gl, VERTEX, FRAGMENT);
  }

  /** @type {(patches: Patch[], shared: Uniforms) => void} */
  draw(patches, shared) {
    this.program.use(shared);
    for (const { mesh, step } of patches) {
      mesh.drawDerived(`wires ${step}`, () => cornersOf(mesh.surface.positions, mesh.faces(step)));
    }
  }
}

/** @type {(positions: Float32Array, faces: Uint32Array) => Float32Array} */
export function cornersOf(positions, faces) {
  const all = new Float32Array(3 * faces.length);
  for (let corner = 0; corner < faces.length; corner++) {
    for (let axis = 0; axis < 3; axis++) {
      all[3 * corner + axis] = positions[3 * faces[corner] + axis];
    }
  }
  return all;
}

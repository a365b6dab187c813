// Draws the navmesh as a film over the ground, in a colour for each kind of area.

import { CUT } from "./glsl.js";
import { Program } from "./program.js";
import { cornersOf } from "./wires.js";

/** @import { Mesh } from "../mesh.js" */
/** @import { Uniforms } from "./program.js" */

/** @type {Record<string, number[]>} By the name of a glTF material. */
const INKS = { ground: [0, 0.8, 1], road: [1, 0.75, 0], shallows: [0.75, 0.3, 1] };

const VERTEX = `
uniform mat4 camera;
uniform vec3 eye;
layout(location = 0) in vec3 position;
out vec3 world, corner;
void main() {
  world = position;
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
  // Its few triangles cut through the ground's bumps, and from afar through a coarse LOD's error.
  float lift = 0.25 + 0.002 * distance(position, eye);
  gl_Position = vec4(position + vec3(0, lift, 0), 1) * camera;
}`;

const FRAGMENT = `${CUT}
uniform vec3 ink;
in vec3 world, corner;
out vec4 result;
void main() {
  vec3 pixels = corner / max(fwidth(corner), 1e-9);
  float edge = 1.0 - smoothstep(0.3, 1.2, min(pixels.x, min(pixels.y, pixels.z)));
  result = vec4(mix(ink, 0.35 * ink, edge), mix(0.45, 0.8, edge));
  if (isCut(world)) discard;
}`;

export class NavmeshPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, VERTEX, FRAGMENT);
  }

  /** @type {(meshes: Mesh[], shared: Uniforms) => void} */
  draw(meshes, shared) {
    if (meshes.length === 0) return;
    const { gl, program } = this;
    program.use(shared);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    for (const mesh of meshes) {
      program.set({ ink: INKS[mesh.material.name] ?? INKS.ground });
      mesh.drawDerived("wires", () => cornersOf(mesh.surface.positions, mesh.faces(1)));
    }
    gl.disable(gl.BLEND);
  }
}

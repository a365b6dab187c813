// Draws the sides and the floor of the block that a grid is cut from. Holes show its dark inside.

import { DAYLIGHT } from "./daylight.js";
import { CUT } from "./glsl.js";
import { Program } from "./program.js";

/** @import { Patch } from "../tiles.js" */
/** @import { Bounds } from "../vector.js" */
/** @import { Uniforms } from "./program.js" */

/** The floor's depth under the lowest ground, and the slack at a side, as shares of the width. */
const DEPTH = 0.012;
const SLACK = 1e-4;
/** Any height under the floor, which the shader raises to it. */
const BOTTOM = -1e9;

const VERTEX = `
uniform mat4 camera;
uniform vec3 eye;
uniform vec4 area;
uniform float bottom;
uniform bool isFloor;
layout(location = 0) in vec3 position;
out vec3 sight;
void main() {
  vec2 corner = mix(area.xy, area.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  vec3 world = isFloor ? vec3(corner.x, bottom, corner.y) : position;
  world.y = max(world.y, bottom);
  sight = world - eye;
  gl_Position = vec4(world, 1) * camera;
}`;

const FRAGMENT = `${DAYLIGHT}${CUT}
uniform vec4 area;
in vec3 sight;
void main() {
  vec3 world = eye + sight;
  float width = area.z - area.x;
  vec3 light = vec3(0.13, 0.1, 0.075) * daylight(faceNormal(sight), vec2(0.5, 1.5));
  result = vec4(develop(throughAir(gl_FrontFacing ? light : vec3(0.004), sight)), 1);
  vec2 inside = clamp(world.xz, area.xy + 1e-3 * width, area.zw - 1e-3 * width);
  if (gl_FrontFacing && isCut(inside.xxy)) discard;
}`;

export class BlockPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, VERTEX, FRAGMENT);
  }

  /** @type {(patches: Patch[], bounds: Bounds, shared: Uniforms) => void} */
  draw(patches, bounds, shared) {
    const { gl, program } = this;
    const { min, max } = bounds;
    const area = [min[0], min[2], max[0], max[2]];
    const lowest = Math.min(min[1], ...patches.map((patch) => patch.bounds.min[1]));
    program.use({ ...shared, area, bottom: lowest - DEPTH * (max[0] - min[0]), isFloor: false });
    // The dark inside of a far wall must lose to the ground along the edge that they share.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 1);
    for (const { mesh, step, bounds: own } of patches) {
      if (!sidesAt(area, own.min[0], own.min[2]) && !sidesAt(area, own.max[0], own.max[2]))
        continue;
      const make = () => walls(mesh.surface.positions, mesh.faces(step), area);
      mesh.drawDerived(`walls ${step} ${area}`, make);
    }
    program.set({ isFloor: true });
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}

/**
 * A wall under each edge that runs along a side of the area.
 * @type {(positions: Float32Array, faces: Uint32Array, area: number[]) => Float32Array}
 */
function walls(positions, faces, area) {
  const sides = new Uint8Array(positions.length / 3);
  for (let vertex = 0; vertex < sides.length; vertex++) {
    sides[vertex] = sidesAt(area, positions[3 * vertex], positions[3 * vertex + 2]);
  }
  /** @type {(vertex: number) => number[]} */
  const top = (vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)];
  /** @type {(vertex: number) => number[]} */
  const foot = (vertex) => top(vertex).with(1, BOTTOM);
  const corners = [];
  for (let corner = 0; corner < faces.length; corner++) {
    const from = faces[corner];
    const to = faces[corner % 3 === 2 ? corner - 2 : corner + 1];
    if (!(sides[from] & sides[to])) continue;
    corners.push(top(to), top(from), foot(from), top(to), foot(from), foot(to));
  }
  return new Float32Array(corners.flat());
}

/** @type {(area: number[], x: number, z: number) => number} A bit for each side that it lies on. */
function sidesAt(area, x, z) {
  const slack = SLACK * Math.min(area[2] - area[0], area[3] - area[1], 1000);
  const westOrEast = Number(x < area[0] + slack) + 2 * Number(x > area[2] - slack);
  return westOrEast + 4 * Number(z < area[1] + slack) + 8 * Number(z > area[3] - slack);
}

// Draws the water over the ground, and the sea past the terrain's border.

import { WATER_GLSL } from "../shaders/water.js";
import { DAYLIGHT } from "./daylight.js";
import { MESH_VARYINGS, MESH_VERTEX } from "./glsl.js";
import { Program } from "./program.js";

/** @import { Mesh } from "../mesh.js" */
/** @import { Uniforms } from "./program.js" */

/** Its result is premultiplied. */
const FRAGMENT = `${DAYLIGHT}${MESH_VARYINGS}${WATER_GLSL}
uniform float time;
uniform bool hasBed;
void main() {
  vec3 world = eye + sight, toEye = -normalize(sight);
  float footprint = sqrt(length(dFdx(sight)) * length(dFdy(sight)));
  Water water = shadeWater(world, normalize(facing), uvs.xy, uvs.w, uvs.z, footprint, time);
  if (!hasBed) water = withoutBed(water);

  // The land casts no shadow past its border, and so its trees must not.
  vec2 shares = hasBed ? exposure(world, vec3(0, 1, 0)) : vec2(1);
  // Light spreads in water, so that shadows on it are faint.
  vec3 body = water.albedo * daylight(water.normal, mix(vec2(1), shares, 0.6 + 0.4 * water.foam));
  vec3 mirrored = reflect(-toEye, water.normal);
  vec4 sky = vec4(skyColor(vec3(mirrored.x, abs(mirrored.y) + 0.06, mirrored.z)), 1);
  vec4 seen = mix(water.opacity * vec4(body, 1), sky, mirroring(water, toEye));
  vec3 glint = min(0.02 * highlight(water.normal, sight, 0.08 + water.roughness, shares.x), 3.0);
  vec3 light = (seen.rgb + water.opacity * glint) / max(seen.a, 1e-3);
  result = seen.a * vec4(develop(throughAir(light, sight)), 1);
}`;

export class WaterPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, MESH_VERTEX, FRAGMENT);
  }

  /** @type {(water: { waters: Mesh[], horizon: Mesh[] }, shared: Uniforms) => void} */
  draw({ waters, horizon }, shared) {
    if (waters.length + horizon.length === 0) return;
    const { gl, program } = this;
    program.use(shared);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    // A brook lies centimetres over its bed, which from afar is less than depth can tell apart.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(-0.5, -2);
    for (const mesh of [...horizon, ...waters]) {
      program.set({ ...mesh.uniforms, hasBed: !horizon.includes(mesh) });
      mesh.draw();
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.disable(gl.BLEND);
  }
}

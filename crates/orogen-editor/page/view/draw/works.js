// Draws the meshes that lie on the ground: roads and water.

import { CUT, DAYLIGHT, MESH_VERTEX } from "./glsl.js";
import { Program } from "./program.js";

/** @import { Mesh } from "../mesh.js" */
/** @import { Uniforms } from "./program.js" */

const ROAD = `${DAYLIGHT}${CUT}
uniform sampler2D groundDepths;
uniform vec2 groundRange;
in vec3 sight, facing;
in vec2 uv;

float heightOverGround(vec3 world) {
  vec2 place = (world.xz - lightArea.xy) / (lightArea.zw - lightArea.xy);
  if (!hasLightMap || place != clamp(place, 0.0, 1.0)) return 1e9;
  ivec2 texel = ivec2(place * 0.9999 * vec2(textureSize(groundDepths, 0)));
  return world.y - mix(groundRange.y, groundRange.x, texelFetch(groundDepths, texel, 0).r);
}

// The light map holds the light on the ground, and so a bridge looks for the sun itself.
vec2 roadExposure(vec3 world) {
  float aloft = smoothstep(2.0, 5.0, heightOverGround(world));
  if (aloft == 0.0) return exposure(world);
  float sun = sunPastThings(world);
  for (float away = 8.0; away < 2000.0; away *= 1.5) {
    sun *= smoothstep(-0.05, 0.05, heightOverGround(world + away * SUN) / away);
  }
  return mix(exposure(world), vec2(sun, 1), aloft);
}

void main() {
  vec3 world = eye + sight;
  vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
  float wear = 0.5 * soft(uv / vec2(9, 160)).r + 0.5 * soft(world.xz / 1.3).a;
  vec3 color = mix(vec3(0.3, 0.29, 0.27), vec3(0.115, 0.11, 0.105), step(0.8, normal.y));
  vec3 light = color * exp2(wear) * daylight(normal, roadExposure(world + 0.3 * normal));
  result = vec4(develop(throughAir(light, sight)), 1);
  if (isCut(world)) discard;
}`;

/** `uv.x` is the depth. The ground's shader draws the sea, with or without a mesh. */
const WATER = `${DAYLIGHT}
uniform float seaLevel;
in vec3 sight;
in vec2 uv;
void main() {
  vec3 world = eye + sight;
  vec4 seen = water(sight, max(uv.x, 0.0), exposure(world));
  result = seen.a * vec4(develop(throughAir(seen.rgb / max(seen.a, 1e-3), sight)), 1);
  if (world.y < seaLevel + 0.01) discard;
}`;

export class WorksPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.road = new Program(gl, MESH_VERTEX, ROAD);
    this.water = new Program(gl, MESH_VERTEX, WATER);
  }

  /** @type {(roads: Mesh[], shared: Uniforms) => void} */
  drawRoads(roads, shared) {
    this.#draw(this.road, roads, { ...shared, uvSet: 0 });
  }

  /** @type {(waters: Mesh[], shared: Uniforms) => void} */
  drawWaters(waters, shared) {
    const { gl } = this;
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#draw(this.water, waters, { ...shared, uvSet: 1 });
    gl.disable(gl.BLEND);
  }

  /** @type {(program: Program, meshes: Mesh[], uniforms: Uniforms) => void} */
  #draw(program, meshes, uniforms) {
    if (meshes.length === 0) return;
    const { gl } = this;
    program.use(uniforms);
    // They lie centimetres over the ground, which from afar is less than depth can tell apart.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(-0.5, -2);
    for (const mesh of meshes) {
      program.set({ placement: mesh.placement });
      mesh.draw();
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}

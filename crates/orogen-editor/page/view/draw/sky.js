// What lies behind everything: the sky, and haze or open sea below the horizon.

import { scale } from "../vector.js";
import { DAYLIGHT, SCREEN_VERTEX } from "./glsl.js";
import { Program } from "./program.js";

/** @import { Camera } from "../camera.js" */
/** @import { Uniforms } from "./program.js" */

const FRAGMENT = `${DAYLIGHT}
uniform vec3 right, up, back;
uniform float seaLevel;
uniform bool isOpenSea;
in vec2 screen;

vec3 above(vec3 direction) {
  vec2 place = direction.xz / (direction.y + 0.12);
  float cloud = soft(place * vec2(0.05, 0.09)).r + 0.2 * soft(place * 0.31).r;
  float cover = smoothstep(0.02, 0.4, cloud) * smoothstep(0.0, 0.2, direction.y);
  float glare = pow(max(dot(direction, SUN), 0.0), 300.0);
  return mix(skyColor(direction), vec3(1.9, 1.85, 1.8), 0.8 * cover) + 2.0 * glare * SUNLIGHT;
}

vec3 below(vec3 direction) {
  float fall = 1.0 - exp(2.2 * direction.y);
  if (!isOpenSea) return mix(horizonColor(direction), vec3(0.2, 0.26, 0.36), fall);
  vec3 sight = direction * (seaLevel - eye.y) / min(direction.y, -1e-4);
  return throughAir(water(sight, 1e3, vec2(1)).rgb, sight);
}

void main() {
  vec3 direction = normalize(screen.x * right + screen.y * up - back);
  vec3 light = direction.y > 0.0 ? above(direction) : below(direction);
  if (isFlat) light = skyColor(normalize(vec3(0, 0.15 + 0.15 * screen.y, -1)));
  result = vec4(develop(light), 1);
}`;

export class SkyPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, SCREEN_VERTEX, FRAGMENT);
  }

  /** @type {(camera: Camera, shared: Uniforms) => void} */
  draw(camera, shared) {
    const [right, up, back] = camera.axes();
    this.program.use({
      ...shared,
      right: scale(right, camera.aspect / camera.focalLength),
      up: scale(up, 1 / camera.focalLength),
      back,
    });
    this.gl.bindVertexArray(null);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }
}

// What lies behind everything: the sky, and haze below the horizon.

import { scale } from "../vector.js";
import { DAYLIGHT } from "./daylight.js";
import { SCREEN_VERTEX } from "./glsl.js";
import { Program } from "./program.js";

/** @import { Camera } from "../camera.js" */
/** @import { Uniforms } from "./program.js" */

const FRAGMENT = `${DAYLIGHT}
uniform vec3 right, up, back;
in vec2 screen;

float chance(vec2 cell) { return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 437.585); }

// Octaves of value noise, around 0.
float clouds(vec2 place) {
  float sum = 0.0;
  for (float weight = 0.5; weight > 0.02; weight *= 0.5) {
    vec2 cell = floor(place), share = smoothstep(0.0, 1.0, fract(place));
    float north = mix(chance(cell), chance(cell + vec2(1, 0)), share.x);
    float south = mix(chance(cell + vec2(0, 1)), chance(cell + 1.0), share.x);
    sum += weight * (mix(north, south, share.y) - 0.5);
    place = mat2(1.7, 1.3, -1.3, 1.7) * place;
  }
  return sum;
}

vec3 above(vec3 direction) {
  float cloud = clouds(vec2(0.8, 1.3) * direction.xz / (direction.y + 0.12));
  float cover = smoothstep(0.06, 0.36, cloud) * smoothstep(0.0, 0.2, direction.y);
  float glare = pow(max(dot(direction, SUN), 0.0), 300.0);
  return mix(skyColor(direction), vec3(1.9, 1.85, 1.8), 0.8 * cover) + 2.0 * glare * SUNLIGHT;
}

vec3 below(vec3 direction) {
  float fall = 1.0 - exp(2.2 * direction.y);
  return mix(horizonColor(direction), vec3(0.2, 0.26, 0.36), fall);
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

// Runs in the browser, and shades single points with the live view's shaders.

import { SCREEN_VERTEX } from "../../crates/orogen-editor/page/view/draw/glsl.js";
import { Program } from "../../crates/orogen-editor/page/view/draw/program.js";
import { SurfaceLayers } from "../../crates/orogen-editor/page/view/draw/surfaces.js";
import { imageTexture } from "../../crates/orogen-editor/page/view/draw/texture.js";
import {
  GROUND_GLSL,
  materialUniforms,
} from "../../crates/orogen-editor/page/view/shaders/ground.js";
import { WATER_GLSL } from "../../crates/orogen-editor/page/view/shaders/water.js";

/** @import { SurfaceEntry } from "../../crates/orogen-editor/page/view/shaders/surface.js" */

/** A point's values lie in a row of so many pixels, in the order of `expected.json`. */
const PIXELS = 3;

const PROBE = `
uniform vec3 position, normal;
uniform float footprint;
out vec4 result;

void report(vec3 albedo, float roughness, vec3 normal, float opacity, float foam) {
  mat3x4 values = mat3x4(albedo, roughness, normal, opacity, vec4(foam));
  result = values[int(gl_FragCoord.x)];
}`;

const SURFACE_PROBE = `${GROUND_GLSL}${PROBE}
uniform vec4 weights[2];
vec4 splatWeights(int map) { return weights[map]; }

// A square pixel.
SurfacePoint probedPoint() {
  vec3 across = normalize(cross(normal, vec3(0, 0, 1)));
  return SurfacePoint(position, normal, footprint * across, footprint * cross(normal, across));
}`;

const GROUND = `${SURFACE_PROBE}
uniform vec3 baked;
void main() {
  Shaded ground = shadeGround(probedPoint(), baked, 2);
  report(ground.albedo, ground.roughness, ground.normal, 0.0, 0.0);
}`;

const ROAD = `${SURFACE_PROBE}
uniform int material;
uniform vec2 uv;
uniform vec3 axes[2];
void main() {
  Plane plane = Plane(uv, axes[0], axes[1], vec2(0));
  Shaded road = shadeMapped(surfaceOf(material), materialColors[material].rgb, probedPoint(), plane);
  report(road.albedo, road.roughness, road.normal, 0.0, 0.0);
}`;

const WATER = `${WATER_GLSL}${PROBE}
uniform vec2 flow;
uniform float speed, depth, time;
void main() {
  Water water = shadeWater(position, normal, flow, speed, depth, footprint, time);
  report(water.albedo, water.roughness, water.normal, water.opacity, water.foam);
}`;

/** @type {(inputs: any) => Promise<Record<string, number[][]>>} It takes `points.json`. */
export async function shadeAll({ surfaces, materials, ground, roads, water }) {
  const gl = /** @type {WebGL2RenderingContext} */ (new OffscreenCanvas(1, 1).getContext("webgl2"));
  const layers = new SurfaceLayers(gl);
  layers.update(await Promise.all(surfaces.map(load.bind(null, gl))));
  const shared = { ...layers.uniforms, ...materialUniforms(materials, surfaces) };
  bindFloatTarget(gl);

  /** @type {(fragment: string, points: Record<string, any>[]) => number[][]} */
  function shade(fragment, points) {
    const program = new Program(gl, SCREEN_VERTEX, fragment);
    return points.map(({ weights = [], axes = [[0, 0, 0]], ...point }) => {
      const padded = Array.from({ length: 8 }, (_, material) => weights[material] ?? 0);
      program.use({ ...shared, ...point, weights: padded, axes: axes.flat() });
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      const values = new Float32Array(4 * PIXELS);
      gl.readPixels(0, 0, PIXELS, 1, gl.RGBA, gl.FLOAT, values);
      return [...values];
    });
  }
  return { ground: shade(GROUND, ground), roads: shade(ROAD, roads), water: shade(WATER, water) };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {SurfaceEntry} entry
 */
async function load(gl, entry) {
  const images = [entry.color, entry.normal, entry.height_roughness].map(async (file) => {
    const bytes = await (await fetch(file)).arrayBuffer();
    return imageTexture(gl, bytes, { isColor: file === entry.color, repeats: true });
  });
  return { entry, images: await Promise.all(images) };
}

/** @param {WebGL2RenderingContext} gl */
function bindFloatTarget(gl) {
  gl.getExtension("EXT_color_buffer_float");
  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, PIXELS, 1);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
  gl.viewport(0, 0, PIXELS, 1);
}

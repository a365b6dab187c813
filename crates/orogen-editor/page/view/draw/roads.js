// Draws the meshes of roads, with their bridges and tunnels.

import { finishOf } from "../roads.js";
import { SURFACE_GLSL, TANGENTS, sizeOf, toLinear } from "../shaders/surface.js";
import { DAYLIGHT } from "./daylight.js";
import { CUT, MESH_VARYINGS, MESH_VERTEX } from "./glsl.js";
import { Program } from "./program.js";

/** @import { Scene } from "../terrain.js" */
/** @import { Uniforms } from "./program.js" */

const FRAGMENT = `${DAYLIGHT}${CUT}${MESH_VARYINGS}${TANGENTS}${SURFACE_GLSL}
uniform sampler2D groundDepths;
uniform vec2 groundRange, surfaceSize;
uniform vec3 meanColor, surfaceMean;
uniform float surfaceLayer;
uniform bool isRegular;

float heightOverGround(vec3 world) {
  vec2 place = (world.xz - lightArea.xy) / (lightArea.zw - lightArea.xy);
  if (!hasLightMap || place != clamp(place, 0.0, 1.0)) return 1e9;
  ivec2 texel = ivec2(place * 0.9999 * vec2(textureSize(groundDepths, 0)));
  return world.y - mix(groundRange.y, groundRange.x, texelFetch(groundDepths, texel, 0).r);
}

// The light map holds the light on the ground, and so a bridge looks for the sun itself.
vec2 roadExposure(vec3 world, vec3 normal) {
  vec2 onGround = exposure(world, normal);
  float aloft = smoothstep(2.0, 5.0, heightOverGround(world));
  if (aloft == 0.0) return onGround;
  float sun = sunPastThings(world, normal);
  for (float away = 8.0; away < 2000.0; away *= 1.5) {
    sun *= smoothstep(-0.05, 0.05, heightOverGround(world + away * SUN) / away);
  }
  return mix(onGround, vec2(sun, 1), aloft);
}

void main() {
  vec3 world = eye + sight, normal = normalize(gl_FrontFacing ? facing : -facing);
  SurfacePoint point = SurfacePoint(world, normal, dFdx(sight), dFdy(sight));
  mat2x3 axes = tangents(normal, sight, uvs.xy);
  Shaded road = Shaded(meanColor * paint.rgb, normal, PLAIN_ROUGHNESS);
  if (surfaceLayer >= 0.0) {
    Surface surface = Surface(surfaceLayer, surfaceSize, surfaceMean, isRegular);
    road = shadeMapped(surface, road.albedo, point, Plane(uvs.xy, axes[0], axes[1], vec2(0)));
  }
  vec2 shares = roadExposure(world + 0.05 * normal, normal);
  shares.x *= smoothstep(-0.1, 0.08, dot(normal, SUN));
  result = vec4(develop(throughAir(dielectric(road.albedo, road.normal, road.roughness, sight, shares), sight)), 1);
  if (isCut(world)) discard;
}`;

export class RoadPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, MESH_VERTEX, FRAGMENT);
  }

  /** @type {(scene: Scene, shared: Uniforms) => void} */
  draw({ roads, manifest, surfaces }, shared) {
    if (roads.length === 0) return;
    const { gl, program } = this;
    program.use(shared);
    // They lie centimetres over the ground, which from afar is less than depth can tell apart.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(-0.5, -2);
    for (const mesh of roads) {
      const { surface, mean } = finishOf(mesh.material, manifest);
      program.set({
        ...mesh.uniforms,
        meanColor: mean,
        surfaceLayer: surfaces.findIndex(({ entry }) => entry === surface),
        surfaceSize: surface ? sizeOf(surface) : [1, 1],
        surfaceMean: surface?.mean.map(toLinear) ?? mean,
        isRegular: surface?.regular ?? false,
      });
      mesh.draw();
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}

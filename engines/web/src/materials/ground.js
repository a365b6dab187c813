// The material of ground and of rock, for a node with maps. One program draws both.

import { MeshStandardMaterial } from "three";

import { GROUND_GLSL } from "#view/shaders/ground.js";
import { BENT_NORMAL, TILE_MAPS } from "#view/shaders/maps.js";
import { ROCK_GLSL, rockUniforms } from "#view/shaders/rock.js";
import { ANCHOR_GLSL } from "./anchor.js";
import { MATT, patched, setUniforms } from "./patch.js";

/** @import { IUniform } from "three" */
/** @import { Primitive } from "../loading/requests.js" */
/** @import { TileMaps } from "../settings.js" */
/** @import { Anchor } from "./anchor.js" */

const VERTEX = {
  main: "attribute vec4 rockColor;\nvarying vec2 tilePlace;\ncentroid out vec4 rockPaint;",
  begin_vertex: "tilePlace = position.xz;\nrockPaint = rockColor;",
};

const FRAGMENT = {
  main: `${GROUND_GLSL}${ROCK_GLSL}${TILE_MAPS}${BENT_NORMAL}${ANCHOR_GLSL}
uniform sampler2D bendMap;
uniform bool hasBendMap;
varying vec2 tilePlace;
centroid in vec4 rockPaint;
float splatFootprint;
Rock rock;

vec4 splatWeights(int map) { return rockWeights(rock, splatAt(tilePlace, splatFootprint, map), map); }

Shaded shadeViewedGround(vec3 viewNormal) {
  vec3 sight = terrainSight();
  SurfacePoint point = SurfacePoint(anchoredPosition(), toTerrainNormal(viewNormal), dFdx(sight), dFdy(sight));
  if (hasBendMap) point.normal = bentNormal(point.normal, mapAt(bendMap, tilePlace, point.dx.xz, point.dy.xz));
  splatFootprint = footprintOf(point);
  rock = rockAt(rockPaint, point.normal);
  vec3 baked = bakedColor(tilePlace, point.dx.xz, point.dy.xz, vec3(1));
  return shadeGround(point, rockBaked(rock, baked), splatCount);
}`,
  normal_fragment_maps: `
Shaded ground = shadeViewedGround(normal);
diffuseColor.rgb *= ground.albedo;
roughnessFactor *= ground.roughness;
normal = toViewNormal(ground.normal);`,
  ...MATT,
};

/** Each piece has a material. They are used again, since three.js drops a program with its last one. */
export class GroundMaterials {
  #anchor;
  #shared;
  /** @type {Map<MeshStandardMaterial, Record<string, IUniform>>} With the uniforms of its maps. */
  #all = new Map();
  /** @type {MeshStandardMaterial[]} */
  #free = [];

  /**
   * @param {Anchor} anchor
   * @param {Record<string, IUniform>} shared The uniforms of the materials and their surfaces.
   */
  constructor(anchor, shared) {
    this.#anchor = anchor;
    this.#shared = shared;
  }

  /** @type {(maps: TileMaps, origin: number[], primitive: Primitive) => MeshStandardMaterial} */
  take(maps, origin, primitive) {
    const rock = rockUniforms(primitive);
    const normal = rock.isRock ? undefined : maps.normal;
    const values = { ...mapValues({ ...maps, normal }, origin), ...rock };
    const material = this.#free.pop() ?? this.#make(setUniforms({}, values));
    setUniforms(this.#all.get(material) ?? {}, values);
    const flatShading = !primitive.attributes.normal;
    if (material.flatShading !== flatShading)
      Object.assign(material, { flatShading, needsUpdate: true });
    return material;
  }

  /** @param {MeshStandardMaterial} material */
  release(material) {
    setUniforms(this.#all.get(material) ?? {}, NO_MAPS);
    this.#free.push(material);
  }

  dispose() {
    for (const material of this.#all.keys()) material.dispose();
  }

  /** @param {Record<string, IUniform>} own */
  #make(own) {
    const uniforms = { ...this.#shared, ...this.#anchor.uniforms, ...own };
    const material = this.#anchor.attach(new MeshStandardMaterial({ name: "ground" }));
    this.#all.set(material, own);
    return patched(material, { name: "ground", uniforms, vertex: VERTEX, fragment: FRAGMENT });
  }
}

const NO_MAPS = { splats: null, bakedMap: null, shadeMap: null, bendMap: null };

/** @type {(maps: TileMaps, origin: number[]) => Record<string, unknown>} */
function mapValues({ bounds: { min, max }, color, shade, normal, splats }, [x, , z]) {
  return {
    mapArea: [min.x - x, min.z - z, max.x - x, max.z - z],
    splats: splats ?? null,
    splatCount: splats?.image.depth ?? 0,
    bakedMap: color ?? null,
    hasBakedMap: Boolean(color),
    shadeMap: shade ?? null,
    hasShadeMap: Boolean(shade),
    bendMap: normal ?? null,
    hasBendMap: Boolean(normal),
  };
}

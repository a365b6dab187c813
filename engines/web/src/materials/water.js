// The water's material.

import { DoubleSide, MeshStandardMaterial } from "three";

import { WATER_GLSL } from "#view/shaders/water.js";
import { ANCHOR_GLSL } from "./anchor.js";
import { OVER_GROUND, patched } from "./patch.js";

/** @import { IUniform } from "three" */
/** @import { Anchor } from "./anchor.js" */

const VERTEX = {
  main: `
#ifndef USE_UV1
attribute vec2 uv1;
#endif
varying vec4 flowDepthSpeed;`,
  begin_vertex: "flowDepthSpeed = vec4(uv, uv1);",
};

const FRAGMENT = {
  main: `${WATER_GLSL}${ANCHOR_GLSL}
uniform float waterTime;
uniform bool hasBed;
varying vec4 flowDepthSpeed;

Water shadeViewedWater(vec3 viewNormal) {
  vec3 sight = terrainSight();
  float footprint = sqrt(length(dFdx(sight)) * length(dFdy(sight)));
  vec4 given = flowDepthSpeed;
  Water water = shadeWater(anchoredPosition(), toTerrainNormal(viewNormal), given.xy, given.w, given.z, footprint, waterTime);
  if (hasBed) return water;
  return withoutBed(water);
}`,
  normal_fragment_maps: `
Water water = shadeViewedWater(faceDirection * normal);
diffuseColor *= vec4(water.albedo, water.opacity);
roughnessFactor *= water.roughness;
normal = faceDirection * toViewNormal(water.normal);`,
};

/**
 * @param {Anchor} anchor
 * @param {Record<string, IUniform>} shared
 * @param {{ hasBed: boolean }} kind The horizon has none, and is opaque.
 */
export function waterMaterial(anchor, shared, { hasBed }) {
  const material = new MeshStandardMaterial({
    ...OVER_GROUND,
    name: "water",
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
  });
  const uniforms = { ...shared, ...anchor.uniforms, hasBed: { value: hasBed } };
  return patched(anchor.attach(material), {
    name: "water",
    uniforms,
    vertex: VERTEX,
    fragment: FRAGMENT,
  });
}

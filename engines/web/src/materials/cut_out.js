// Alpha-masked materials, which are mostly leaves, and the pictures that stand for far models.

import {
  CustomBlending,
  DoubleSide,
  MaxEquation,
  MeshDepthMaterial,
  OneFactor,
  ZeroFactor,
} from "three";

import { MATT, patched, setUniforms } from "./patch.js";

/** @import { Material } from "three" */

/** Alpha decides how many of a pixel's samples are taken, and must not show the page through them. */
const SOFT_EDGES = {
  alphaToCoverage: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: ZeroFactor,
  blendEquationAlpha: MaxEquation,
};

const CUT_OUT = {
  name: "cut-out",
  fragment: {
    // three.js softens an edge inwards only, which would thin far woods out.
    alphamap_fragment: "diffuseColor.a += 0.4 * fwidth(diffuseColor.a);",
    ...MATT,
  },
};

/** So much of each light comes through a leaf. */
const TRANSLUCENCY = 0.16;
const LIT_BY = "light, place, facing, toEye, coating, surface, sum";

const TRANSLUCENT = {
  name: "translucent",
  fragment: {
    main: `
#undef RE_Direct
#define RE_Direct(${LIT_BY}) RE_Direct_Physical(${LIT_BY}); sum.directDiffuse += ${TRANSLUCENCY} * light.color * BRDF_Lambert(surface.diffuseColor)`,
  },
};

/** Crossed cards would shade each other, so a level casts from so many times its error further off. */
const SHADOW_BIAS = 5;

const SET_BACK = {
  main: "uniform float shadowSetback;",
  project_vertex: `
vec3 fromLight = isPerspectiveMatrix(projectionMatrix) ? normalize(mvPosition.xyz) : vec3(0, 0, -1);
mvPosition.xyz += shadowSetback * length(instanceMatrix[0].xyz) * fromLight;
gl_Position = projectionMatrix * mvPosition;`,
};

/** @type {<T extends Material>(material: T, cutoff: number) => T} */
export function asCutOut(material, cutoff) {
  Object.assign(material, { ...SOFT_EDGES, alphaTest: cutoff, shadowSide: DoubleSide });
  return patched(material, CUT_OUT);
}

/** @type {(material: Material) => Material} */
export const asTranslucent = (material) => patched(material, TRANSLUCENT);

/** @type {(error: number) => Material} What casts the shadows of a level's instances. */
export function shadowMaterial(error) {
  const uniforms = setUniforms({}, { shadowSetback: SHADOW_BIAS * error });
  return patched(new MeshDepthMaterial(), { name: "set back", uniforms, vertex: SET_BACK });
}

// Makes a model's material into one of cover, which thins out and takes the ground's colour.

import { COVER_GLSL } from "#view/shaders/cover.js";
import { patched, setUniforms } from "./patch.js";

/** @import { Material } from "three" */

const SHARED = `${COVER_GLSL}
flat varying vec4 groundAndFade;
flat varying vec3 groundViewNormal;
varying float overGround;`;

const VERTEX = {
  main: `${SHARED}
uniform float coverRange;
attribute vec4 groundNormalAndRank, groundAlbedo;`,
  begin_vertex: `
float away = length((modelViewMatrix * instanceMatrix[3]).xyz) / length(modelViewMatrix[0].xyz);
transformed *= coverGrowth(coverRange, groundNormalAndRank.w, away);
overGround = dot(mat3(instanceMatrix) * transformed, groundNormalAndRank.xyz);
groundAndFade = vec4(groundAlbedo.rgb, coverFade(coverRange, away));
groundViewNormal = normalize(normalMatrix * groundNormalAndRank.xyz);`,
};

const FRAGMENT = {
  main: `${SHARED}
uniform float groundShare;`,
  color_fragment: `
diffuseColor.rgb = coverColor(diffuseColor.rgb, groundAndFade.rgb, groundShare, groundAndFade.a);
diffuseColor.rgb *= coverOpenness(overGround, groundAndFade.a);`,
  normal_fragment_maps:
    "normal = coverNormal(normal, groundViewNormal, groundShare, groundAndFade.a);",
};

/** The attributes that each instance needs. Each has four floats. */
export const COVER_ATTRIBUTES = ["groundNormalAndRank", "groundAlbedo"];

/** @type {(source: Material, rule: { range: number, ground_color: number }) => Material} A new one. */
export function coverMaterial(source, { range, ground_color }) {
  const { onBeforeCompile, customProgramCacheKey } = source;
  const material = Object.assign(source.clone(), { onBeforeCompile, customProgramCacheKey });
  const uniforms = setUniforms({}, { coverRange: range, groundShare: ground_color });
  return patched(material, { name: "cover", uniforms, vertex: VERTEX, fragment: FRAGMENT });
}

// Adds code to three.js's own materials, which so keep its lights, shadows, fog and tone mapping.

/** @import { IUniform, Material } from "three" */
/**
 * @typedef {object} Patch
 * @property {string} name Patches of one name have the same code.
 * @property {Record<string, IUniform>} [uniforms]
 * @property {Record<string, string>} [vertex] Code to follow each chunk, or as `main` to precede that.
 * @property {Record<string, string>} [fragment]
 */

/** A road or a brook lies centimetres over the ground, which from afar is less than depth tells apart. */
export const OVER_GROUND = {
  polygonOffset: true,
  polygonOffsetFactor: -0.5,
  polygonOffsetUnits: -2,
};

/** Leaves and rough ground hide their own reflections, and would otherwise turn grey at a grazing angle. */
export const MATT = {
  lights_fragment_end: `
float gloss = max(min(2.0 * (1.0 - roughnessFactor), 1.0), metalnessFactor);
reflectedLight.directSpecular *= gloss;
reflectedLight.indirectSpecular *= gloss;`,
};

/** @type {<T extends Material>(material: T, patch: Patch) => T} It keeps any earlier patch. */
export function patched(material, { name, uniforms = {}, vertex = {}, fragment = {} }) {
  const earlier = material.onBeforeCompile;
  const key = `${material.customProgramCacheKey()} orogen ${name}`;
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    earlier.call(material, shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = withCode(shader.vertexShader, vertex);
    shader.fragmentShader = withCode(shader.fragmentShader, fragment);
  };
  return material;
}

/** @type {(uniforms: Record<string, IUniform>, values: Record<string, unknown>) => Record<string, IUniform>} */
export function setUniforms(uniforms, values) {
  for (const [name, value] of Object.entries(values)) (uniforms[name] ??= { value }).value = value;
  return uniforms;
}

/** @type {(source: string, additions: Record<string, string>) => string} */
function withCode(source, { main = "", ...afterChunks }) {
  let result = source.replace("void main()", (start) => `${main}\n${start}`);
  for (const [chunk, code] of Object.entries(afterChunks)) {
    result = result.replace(`#include <${chunk}>`, (include) => `${include}\n${code}\n`);
  }
  return result;
}

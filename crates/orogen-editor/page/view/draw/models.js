// Draws the instances of scatter, props and rows, and the shadows that they cast.

import { batchesOf } from "../batches.js";
import { INSTANCE_FLOATS } from "../clusters.js";
import { INSTANCE_INPUTS, InstanceBuffer } from "./instances.js";
import { BASE_COLOR, MATERIAL } from "./material.js";
import { Program } from "./program.js";

/** @import { Lens } from "../batches.js" */
/** @import { Instances } from "../placements.js" */
/** @import { Uniforms } from "./program.js" */

/**
 * A coarse level is not the shape that casts its shadow, and crossed cards would shade each other.
 * So it looks for shadows from so many times its error nearer to the sun.
 */
const SHADOW_BIAS = 5;
/** The share of the sun that comes through a cut-out, which is mostly a leaf. */
const TRANSLUCENCY = 0.2;

const VERTEX = `${INSTANCE_INPUTS}
uniform float error;
flat out float shadowBias;
void main() {
  emitInstance(place.w);
  shadowBias = ${SHADOW_BIAS}.0 * error * place.w;
}`;

/** @param {boolean} isCutOut */
const fragment = (isCutOut) => `${MATERIAL}
flat in float shadowBias;
void main() {
  vec4 base = baseColor();
  vec3 normal = meshNormal();
  vec2 shares = exposure(eye + sight + shadowBias * SUN, ${isCutOut ? "3.0 * SUN" : "1.5 * normal"});
  result = vec4(develop(throughAir(lit(base.rgb, withNormalMap(normal), shares), sight)), 1);
  ${isCutOut ? "result.a = coverage(base.a); if (result.a < leastCoverage) discard;" : ""}
}`;

const CUT_OUT_SHADOW = `${BASE_COLOR}
void main() {
  if (baseColor().a < (cutoff < 0.0 ? 0.5 : cutoff)) discard;
}`;

export class ModelPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.seen = new InstanceBuffer(gl, INSTANCE_FLOATS);
    this.casting = new InstanceBuffer(gl, INSTANCE_FLOATS);
    this.lit = {
      solid: new Program(gl, VERTEX, fragment(false)),
      cutOut: new Program(gl, VERTEX, fragment(true)),
    };
    this.unlit = {
      solid: new Program(gl, VERTEX, "void main() {}"),
      cutOut: new Program(gl, VERTEX, CUT_OUT_SHADOW),
    };
  }

  /** @type {(instances: Instances[], lens: Lens) => void} Chooses what `draw` draws. */
  prepare(instances, lens) {
    this.seen.fill(batchesOf(instances, lens));
  }

  /** @param {Uniforms} shared */
  draw(shared) {
    this.seen.drawSolids(this.lit.solid, { ...shared, translucency: 0 });
    this.seen.drawCutOuts(this.lit.cutOut, { ...shared, translucency: TRANSLUCENCY });
  }

  /** @type {(instances: Instances[], sun: Lens, shared: Uniforms) => void} */
  drawShadows(instances, sun, shared) {
    this.casting.fill(batchesOf(instances, sun));
    this.casting.drawSolids(this.unlit.solid, shared);
    this.casting.drawCutOuts(this.unlit.cutOut, shared);
  }
}

// Draws cover, in the colour of the ground that it stands on.

import { COVER_FLOATS } from "../cover_blocks.js";
import { COVER_GLSL } from "../shaders/cover.js";
import { MOST_MATERIALS } from "../shaders/ground.js";
import { TILE_MAPS } from "../shaders/maps.js";
import { FIRST_LOCATION, INSTANCE_INPUTS, InstanceBuffer } from "./instances.js";
import { tileMapUniforms } from "./maps.js";
import { MATERIAL } from "./material.js";
import { Program } from "./program.js";

/** @import { TileCover } from "../cover_blocks.js" */
/** @import { Manifest } from "../manifest.js" */
/** @import { Uniforms } from "./program.js" */

const VERTEX = `uniform vec4 materialColors[${MOST_MATERIALS}];
${INSTANCE_INPUTS}${TILE_MAPS}${COVER_GLSL}
uniform float range;
layout(location = ${FIRST_LOCATION + 2}) in vec4 normalAndRank;
layout(location = ${FIRST_LOCATION + 3}) in vec3 vertexColor;
flat out vec3 groundAlbedo, groundNormal;
flat out float fade;
out float overGround;
void main() {
  float away = distance(place.xyz, eye);
  emitInstance(place.w * coverGrowth(range, normalAndRank.w, away));
  groundAlbedo = bakedColor(place.xz, vec2(0), vec2(0), vertexColor);
  groundNormal = normalAndRank.xyz;
  fade = coverFade(range, away);
  overGround = dot(eye + sight - place.xyz, groundNormal);
}`;

/** @param {boolean} isCutOut */
const fragment = (isCutOut) => `${MATERIAL}${COVER_GLSL}
uniform float groundColor;
flat in vec3 groundAlbedo, groundNormal;
flat in float fade;
in float overGround;
void main() {
  vec4 base = baseColor();
  vec3 color = coverColor(base.rgb, groundAlbedo, groundColor, fade);
  vec3 normal = coverNormal(withNormalMap(meshNormal()), groundNormal, groundColor, fade);
  vec2 shares = coverOpenness(overGround, fade) * exposure(eye + sight, groundNormal);
  result = vec4(develop(throughAir(lit(color, normal, shares), sight)), 1);
  ${isCutOut ? "result.a = coverage(base.a); if (result.a < leastCoverage) discard;" : ""}
}`;

export class CoverPass {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.seen = new InstanceBuffer(gl, COVER_FLOATS);
    this.solid = new Program(gl, VERTEX, fragment(false));
    this.cutOut = new Program(gl, VERTEX, fragment(true));
  }

  /** @type {(cover: TileCover[], manifest: Manifest) => void} Chooses what `draw` draws. */
  prepare(cover, manifest) {
    this.seen.fill(
      cover.flatMap(({ rule, range, patch, batches }) => {
        const maps = tileMapUniforms(patch, manifest);
        const uniforms = { ...maps, range, groundColor: rule.ground_color };
        return batches.map((batch) => ({ ...batch, uniforms }));
      }),
    );
  }

  /** @param {Uniforms} shared */
  draw(shared) {
    this.seen.drawSolids(this.solid, shared);
    this.seen.drawCutOuts(this.cutOut, shared);
  }
}

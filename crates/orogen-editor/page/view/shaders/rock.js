// What rock changes in the ground's shading, as "Rock" in docs/spec/runtime.md specifies.

import { clamp } from "../vector.js";

/** @import { Material } from "../read/gltf.js" */

/** Between these values of its normal's y, a wall turns into a floor. */
const FLOOR = [0.6, 0.85];
const NO_MATERIALS = [-1, -1];

/** Its user sets the uniforms of `rockUniforms`. The ground is rock that has nothing of its own. */
export const ROCK_GLSL = `
uniform bool isRock;
uniform vec2 rockMaterials;

struct Rock { vec3 color; float own; float floorShare; };

Rock rockAt(vec4 vertexColor, vec3 normal) {
  return Rock(vertexColor.rgb, isRock ? clamp(vertexColor.a, 0.0, 1.0) : 0.0, smoothstep(${FLOOR}, normal.y));
}

vec4 rockWeights(Rock rock, vec4 groundWeights, int map) {
  ivec4 materials = 4 * map + ivec4(0, 1, 2, 3);
  vec4 walls = vec4(equal(materials, ivec4(rockMaterials.x))), floors = vec4(equal(materials, ivec4(rockMaterials.y)));
  return mix(groundWeights, mix(walls, floors, rock.floorShare), rock.own);
}

vec3 rockBaked(Rock rock, vec3 groundBaked) { return mix(groundBaked, rock.color, rock.own); }`;

/** @type {(primitive: { material: Material }) => boolean} */
export const isRock = ({ material }) => material.extras?.rock !== undefined;

/** @param {{ material: Material }} primitive Of rock or of ground. */
export function rockUniforms(primitive) {
  const materials = primitive.material.extras?.rock;
  return { isRock: isRock(primitive), rockMaterials: materials?.length ? materials : NO_MATERIALS };
}

/**
 * As the shader's `rockWeights`, for all materials.
 * @type {(groundWeights: number[], rock: { materials: number[], own: number, normal: number[] }) => number[]}
 */
export function rockWeights(groundWeights, { materials: [walls, floors], own, normal }) {
  const rise = clamp((normal[1] - FLOOR[0]) / (FLOOR[1] - FLOOR[0]), 0, 1);
  const floorShare = rise * rise * (3 - 2 * rise);
  return groundWeights.map((weight, at) => {
    const rocks = (at === walls ? 1 - floorShare : 0) + (at === floors ? floorShare : 0);
    return weight + own * (rocks - weight);
  });
}

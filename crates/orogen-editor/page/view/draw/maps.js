// The uniforms by which shaders read a tile's maps.

import { NO_MATERIAL } from "../read/gltf.js";
import { toLinear } from "../shaders/surface.js";

/** @import { Manifest } from "../manifest.js" */
/** @import { Patch } from "../tiles.js" */
/** @import { Uniforms } from "./program.js" */

/** @type {(patch: Patch, manifest: Manifest) => Uniforms} */
export function tileMapUniforms(patch, manifest) {
  const { maps } = patch;
  return {
    mapArea: maps?.area ?? [0, 0, 1, 1],
    splats: maps?.splats?.texture,
    splatCount: maps?.splats?.count ?? 0,
    bakedMap: maps?.baked,
    hasBakedMap: Boolean(maps?.baked),
    shadeMap: maps?.shade,
    hasShadeMap: Boolean(maps?.shade),
    plainColor: plainColorOf(patch, manifest),
  };
}

/** @type {(patch: Patch, manifest: Manifest) => number[]} What multiplies its vertex colours. */
function plainColorOf({ mesh, color }, { materials = [] }) {
  if (color) return color;
  if (mesh.hasColors) return [1, 1, 1];
  const lacksImage = mesh.material.images.some(({ slot }) => slot === "color");
  const own = (lacksImage ? NO_MATERIAL : mesh.material).color.slice(0, 3);
  return materials[0]?.color.map(toLinear) ?? own;
}

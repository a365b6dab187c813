// Reads the ground at a place, from its meshes and its maps. Places are the terrain's.

import { isRock, rockWeights } from "#view/shaders/rock.js";
import { toLinear } from "#view/shaders/surface.js";
import { clamp, normalize } from "#view/vector.js";
import { hitBelow, valueAt } from "./triangle_grid.js";

/** @import { RgbaImage } from "#view/read/png.js" */
/** @import { MaterialEntry } from "#view/shaders/ground.js" */
/** @import { Bounds } from "#view/vector.js" */
/** @import { MeshFile } from "../loading/requests.js" */
/** @import { Piece } from "./piece.js" */
/** @typedef {{ texels: number[], weights: number[] }} Footprint Where four texels start, and their shares. */

const LINEAR = Array.from({ length: 256 }, (_, byte) => toLinear(byte));
const AXES = [0, 1, 2];
const ALPHA = 3;
const UP = [0, 1, 0];
/** The byte of a shade map that changes nothing. */
const NEUTRAL_SHADE = 128;

/** @type {(meshes: (MeshFile | undefined)[], point: number[]) => number | undefined} */
export function heightBelow(meshes, [x, y, z]) {
  let highest = -Infinity;
  for (const { origin, primitives } of meshes.filter((mesh) => mesh !== undefined)) {
    for (const primitive of primitives) {
      const hit = hitBelow(primitive, x - origin[0], y - origin[1], z - origin[2]);
      if (hit) highest = Math.max(highest, origin[1] + hit.height);
    }
  }
  return highest > -Infinity ? highest : undefined;
}

/** @type {(piece: Piece, materials: MaterialEntry[], point: number[]) => number[] | undefined} Of the first ground or rock under it. */
export function weightsBelow(piece, materials, [x, y, z]) {
  const weights = weightsAt(piece, materials, x, z);
  if (!weights || !piece.ground) return weights;
  const { origin, primitives } = piece.ground;
  const [floor] = primitives
    .flatMap((primitive) => {
      const hit = hitBelow(primitive, x - origin[0], y - origin[1], z - origin[2]);
      return hit ? [{ hit, ...primitive }] : [];
    })
    .sort((a, b) => b.hit.height - a.hit.height);
  const rock = floor?.material.extras?.rock;
  if (!rock) return weights;
  const { hit, attributes } = floor;
  return rockWeights(weights, {
    materials: rock,
    own: valueAt(hit, attributes.color, ALPHA),
    normal: normalize(AXES.map((axis) => valueAt(hit, attributes.normal, axis))),
  });
}

/** @type {(piece: Piece, materials: MaterialEntry[], x: number, z: number) => number[] | undefined} */
function weightsAt({ splats, node }, materials, x, z) {
  if (!splats) return undefined;
  const { texels, weights } = footprintAt(splats, node.bounds, x, z);
  const layerBytes = 4 * splats.width * splats.height;
  return materials.map((_, material) => {
    const start = layerBytes * (material >> 2) + (material & 3);
    let weight = 0;
    for (let corner = 0; corner < 4; corner++) {
      weight += weights[corner] * splats.pixels[start + texels[corner]];
    }
    return weight / 255;
  });
}

/**
 * The top of a piece's ground, and never its rock, with its linear colour as that is without surfaces.
 * @param {Piece} piece
 * @param {MaterialEntry[]} materials
 * @param {number} x
 * @param {number} z
 * @returns {{ height: number, normal: number[], color: number[] } | undefined}
 */
export function groundAt(piece, materials, x, z) {
  const primitive = piece.ground?.primitives.find((it) => !isRock(it));
  if (!piece.ground || !primitive) return undefined;
  const { origin } = piece.ground;
  const hit = hitBelow(primitive, x - origin[0], Infinity, z - origin[2]);
  if (!hit) return undefined;
  const { normal, color } = primitive.attributes;
  /** @param {number} axis */
  const ownColor = (axis) =>
    primitive.material.color[axis] * (color ? valueAt(hit, color, axis) : 1);
  return {
    height: origin[1] + hit.height,
    normal: normal ? normalize(AXES.map((axis) => valueAt(hit, normal, axis))) : UP,
    color: bakedAt(piece, materials, x, z) ?? AXES.map(ownColor),
  };
}

/** @type {(piece: Piece, materials: MaterialEntry[], x: number, z: number) => number[] | undefined} */
function bakedAt(piece, materials, x, z) {
  const { color, shade, node } = piece;
  if (color) return colorAt(color, footprintAt(color, node.bounds, x, z), (byte) => LINEAR[byte]);
  const weights = weightsAt(piece, materials, x, z);
  if (!weights) return undefined;
  const factor =
    shade && colorAt(shade, footprintAt(shade, node.bounds, x, z), (byte) => byte / NEUTRAL_SHADE);
  return AXES.map((axis) => {
    const mixed = weights.reduce(
      (sum, weight, at) => sum + weight * LINEAR[materials[at].color[axis]],
      0,
    );
    return mixed * (factor?.[axis] ?? 1);
  });
}

/** @type {(map: RgbaImage, footprint: Footprint, decode: (byte: number) => number) => number[]} */
function colorAt({ pixels }, { texels, weights }, decode) {
  return AXES.map((axis) =>
    weights.reduce(
      (sum, weight, corner) => sum + weight * decode(pixels[texels[corner] + axis]),
      0,
    ),
  );
}

/** @type {(map: RgbaImage, bounds: Bounds, x: number, z: number) => Footprint} Bilinear. */
function footprintAt({ width, height }, { min, max }, x, z) {
  const across = (width - 1) * clamp((x - min[0]) / (max[0] - min[0]), 0, 1);
  const down = (height - 1) * clamp((z - min[2]) / (max[2] - min[2]), 0, 1);
  const column = Math.min(Math.floor(across), width - 2);
  const row = Math.min(Math.floor(down), height - 2);
  const [u, v] = [across - column, down - row];
  const first = 4 * (row * width + column);
  return {
    texels: [first, first + 4, first + 4 * width, first + 4 * width + 4],
    weights: [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v],
  };
}

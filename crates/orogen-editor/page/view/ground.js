// Answers questions about the ground from the triangles that are loaded, or from a draft.

import { skylineAt } from "./profile.js";
import { clamp, covers, footprint } from "./vector.js";

/** @import { Hit, Reading, Surface } from "./surface.js" */
/** @import { Bounds, Ray, Vector } from "./vector.js" */

/** The height that a walker steps up to a road or down to it, and the depth at which one swims. */
const STEP = 1;
const SWIMMING = 1.1;

export class Ground {
  /** @type {Surface[]} */
  land = [];
  /** @type {Surface[]} */
  roads = [];
  /** @type {Surface[]} */
  waters = [];
  /** @type {Surface | undefined} */
  draft;

  /** @type {(x: number, z: number) => Reading | undefined} */
  read(x, z) {
    const hit = this.#isDrafted(x, z) ? this.draft?.below(x, z) : highest(this.land, x, z);
    return hit && { point: [x, hit.point[1], z], slope: hit.slope };
  }

  /** @type {(x: number) => Reading | undefined} */
  readProfile(x) {
    const chunks = this.land.filter(({ bounds }) => x >= bounds.min[0] && x <= bounds.max[0]);
    return chunks.map((surface) => skylineAt(surface, x)).find(Boolean);
  }

  /** @type {(ray: Ray) => Hit | undefined} */
  cast(ray) {
    /** @param {Vector} point */
    const isSaved = ([x, , z]) => !this.#isDrafted(x, z);
    const hits = [this.draft?.cast(ray), ...this.land.map((land) => land.cast(ray, isSaved))];
    return nearest(hits);
  }

  /**
   * What a flying camera must stay over. Beyond the terrain that is its edge.
   * @type {(bounds: Bounds, x: number, z: number) => number}
   */
  floorAt({ min, max }, x, z) {
    const insideX = clamp(x, min[0], max[0]);
    const insideZ = clamp(z, min[2], max[2]);
    const land = this.read(insideX, insideZ)?.point[1] ?? min[1];
    return Math.max(land, this.#waterAt(insideX, insideZ));
  }

  /**
   * The height at which feet come to rest. They keep to a road, over bridges and through tunnels.
   * @type {(feet: Vector) => number | undefined}
   */
  footing([x, y, z]) {
    const road = highest(this.roads, x, z, y + STEP)?.point[1];
    const land = this.read(x, z)?.point[1];
    if (road !== undefined && road > Math.min(y - STEP, land ?? -Infinity)) return road;
    if (land === undefined) return undefined;
    return Math.max(land, this.#waterAt(x, z) - SWIMMING);
  }

  /** @type {(x: number, z: number) => number} */
  #waterAt(x, z) {
    return highest(this.waters, x, z)?.point[1] ?? -Infinity;
  }

  /** @type {(x: number, z: number) => boolean} */
  #isDrafted(x, z) {
    return this.draft !== undefined && covers(footprint(this.draft.bounds), x, z);
  }
}

/** @type {(surfaces: Surface[], x: number, z: number, top?: number) => Hit | undefined} */
function highest(surfaces, x, z, top) {
  const margin = 1e-3;
  const under = surfaces.filter(
    ({ bounds: { min, max } }) =>
      x >= min[0] - margin && x <= max[0] + margin && z >= min[2] - margin && z <= max[2] + margin,
  );
  const hits = under.flatMap((surface) => surface.below(x, z, top) ?? []);
  return hits.sort((a, b) => b.point[1] - a.point[1])[0];
}

/** @type {(hits: (Hit | undefined)[]) => Hit | undefined} */
function nearest(hits) {
  return hits.filter((hit) => hit !== undefined).sort((a, b) => a.distance - b.distance)[0];
}

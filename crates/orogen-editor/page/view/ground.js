// Answers questions about the ground from the triangles that are loaded, or from a draft.

import { skylineAt } from "./profile.js";
import { clamp, covers, footprint } from "./vector.js";

/** @import { Crossing, Hit, Reading, Surface } from "./surface.js" */
/** @import { Bounds, Ray, Vector } from "./vector.js" */

/** The height that a walker steps up to a road or down to it, and the depth at which one swims. */
const STEP = 1;
const SWIMMING = 1.1;
/** The metres that a walker needs under a roof, and the degrees that it climbs there. */
const HEADROOM = 2;
const STEEPEST_UNDER_ROOF = 50;

export class Ground {
  /** @type {Surface[]} */
  land = [];
  /** @type {Surface[]} */
  roads = [];
  /** @type {Surface[]} */
  waters = [];
  /** @type {Surface | undefined} */
  draft;

  /** @type {(x: number, z: number, height?: number) => Reading | undefined} The nearest to that, or else the top. */
  read(x, z, height) {
    const crossings = this.#landAt(x, z);
    if (height !== undefined) {
      crossings.sort((a, b) => Math.abs(a.point[1] - height) - Math.abs(b.point[1] - height));
    }
    const [found] = crossings;
    return found && { point: found.point, slope: found.slope };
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

  /** @type {(point: Vector) => number | undefined} That of the first floor under it, or just over it. */
  floorBelow([x, y, z]) {
    const floors = this.#landAt(x, z).filter(({ facesUp }) => facesUp);
    return floors.find(({ point }) => point[1] <= y + STEP)?.point[1];
  }

  /**
   * What a flying camera must stay over. Beyond the terrain that is its edge.
   * @type {(bounds: Bounds, eye: Vector) => number}
   */
  floorAt({ min, max }, [x, y, z]) {
    const insideX = clamp(x, min[0], max[0]);
    const insideZ = clamp(z, min[2], max[2]);
    const { floor, roof } = this.#storeyAt(insideX, y, insideZ);
    return Math.max(floor?.point[1] ?? min[1], this.#waterAt(insideX, insideZ, roof));
  }

  /**
   * The height at which feet come to rest. They keep to a road, over bridges and through tunnels.
   * @type {(feet: Vector) => number | undefined}
   */
  footing([x, y, z]) {
    const road = heightBelow(this.roads, x, z, y + STEP);
    const { floor, roof } = this.#storeyAt(x, y + STEP, z);
    const land = floor?.point[1];
    if (road !== undefined && road > Math.min(y - STEP, land ?? -Infinity)) return road;
    if (land === undefined) return undefined;
    return Math.max(land, this.#waterAt(x, z, roof) - SWIMMING);
  }

  /**
   * In the open a walker climbs anything. Under a roof, walls and low places stop it.
   * @type {(from: Vector, to: Vector) => boolean}
   */
  canStep([fromX, y, fromZ], [x, , z]) {
    const height = this.footing([x, y, z]) ?? y;
    const before = this.#storeyAt(fromX, y + STEP, fromZ);
    const { floor, roof } = this.#storeyAt(x, height + STEP, z);
    if (roof - height < Math.min(HEADROOM, before.roof - y)) return false;
    if (before.roof === Infinity || height <= y) return true;
    return height <= y + STEP && !(floor?.point[1] === height && floor.slope > STEEPEST_UNDER_ROOF);
  }

  /**
   * The floor and the roof's height of the open space at a point. Inside the ground, of the next above.
   * @type {(x: number, y: number, z: number) => { floor?: Crossing, roof: number }}
   */
  #storeyAt(x, y, z) {
    const crossings = this.#landAt(x, z);
    const above = crossings.findLast(({ point }) => point[1] > y);
    const below = crossings.find(({ point, facesUp }) => facesUp && point[1] <= y);
    // A mesh of the designer's own may face either way.
    const floor = above?.facesUp ? above : (below ?? crossings[0]);
    const top = floor?.point[1] ?? Infinity;
    const roof = crossings.findLast(({ point, facesUp }) => !facesUp && point[1] > top);
    return { floor, roof: roof?.point[1] ?? Infinity };
  }

  /** @type {(x: number, z: number) => Crossing[]} */
  #landAt(x, z) {
    return crossingsAt(this.draft && this.#isDrafted(x, z) ? [this.draft] : this.land, x, z);
  }

  /** @type {(x: number, z: number, top: number) => number} */
  #waterAt(x, z, top) {
    return heightBelow(this.waters, x, z, top) ?? -Infinity;
  }

  /** @type {(x: number, z: number) => boolean} */
  #isDrafted(x, z) {
    return this.draft !== undefined && covers(footprint(this.draft.bounds), x, z);
  }
}

/** @type {(surfaces: Surface[], x: number, z: number) => Crossing[]} The highest comes first. */
function crossingsAt(surfaces, x, z) {
  const margin = 1e-3;
  const under = surfaces.filter(
    ({ bounds: { min, max } }) =>
      x >= min[0] - margin && x <= max[0] + margin && z >= min[2] - margin && z <= max[2] + margin,
  );
  const crossings = under.flatMap((surface) => surface.crossingsAt(x, z));
  return crossings.sort((a, b) => b.point[1] - a.point[1]);
}

/** @type {(surfaces: Surface[], x: number, z: number, top: number) => number | undefined} */
function heightBelow(surfaces, x, z, top) {
  return crossingsAt(surfaces, x, z).find(({ point }) => point[1] <= top)?.point[1];
}

/** @type {(hits: (Hit | undefined)[]) => Hit | undefined} */
function nearest(hits) {
  return hits.filter((hit) => hit !== undefined).sort((a, b) => a.distance - b.distance)[0];
}

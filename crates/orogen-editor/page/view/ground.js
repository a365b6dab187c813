// Answers questions about the ground, the roads and the water from the triangles that are drawn.

import { skylineAt } from "./profile.js";
import { clamp, covers, footprint } from "./vector.js";

/** @import { Crossing, Hit, Reading, Surface } from "./surface.js" */
/** @import { Bounds, Ray, Vector } from "./vector.js" */

/** The height that a walker steps up to a road or down to it, and the depth at which one swims. */
export const STEP = 1;
const SWIMMING = 1.1;

export class Ground {
  /** @type {Surface[]} */
  land = [];
  /** @type {Surface[]} What is walked on. */
  roads = [];
  /** @type {Surface[]} Parapets, piers and tunnels. */
  masonry = [];
  /** @type {Surface[]} */
  waters = [];
  /** @type {Surface | undefined} */
  draft;

  /** @type {(x: number, z: number) => number | undefined} That of the topmost land. */
  heightAt(x, z) {
    return this.#landAt(x, z)[0]?.point[1];
  }

  /** @type {(point: Vector) => Reading | undefined} Whatever is nearest over or under it. */
  read([x, y, z]) {
    const built = crossingsAt([...this.roads, ...this.masonry], x, z);
    const waters = crossingsAt(this.waters, x, z).flatMap((it) => this.#sounded(it) ?? []);
    /** @type {Reading[]} */
    const all = [...this.#landAt(x, z), ...built, ...waters];
    const [found] = all.sort((a, b) => Math.abs(a.point[1] - y) - Math.abs(b.point[1] - y));
    return found && { point: found.point, slope: found.slope, depth: found.depth };
  }

  /** @type {(x: number) => Reading | undefined} */
  readProfile(x) {
    const chunks = this.land.filter(({ bounds }) => x >= bounds.min[0] && x <= bounds.max[0]);
    return chunks.map((surface) => skylineAt(surface, x)).find(Boolean);
  }

  /** @type {(ray: Ray) => Hit | undefined} What is seen first along it. */
  cast(ray) {
    const water = nearest(this.waters.map((surface) => surface.cast(ray)));
    return nearest([this.castAtSolid(ray), water && this.#sounded(water)]);
  }

  /** @type {(ray: Ray, reach?: number) => Hit | undefined} The same through water. */
  castAtSolid(ray, reach) {
    /** @param {Vector} point */
    const isKept = ([x, , z]) => !this.#isDrafted(x, z);
    return nearest([
      this.draft?.cast(ray, { reach }),
      ...this.land.map((land) => land.cast(ray, { isKept, reach })),
      ...[...this.roads, ...this.masonry].map((built) => built.cast(ray, { reach })),
    ]);
  }

  /** @type {(point: Vector) => number | undefined} That of the first floor under it, or just over it. */
  floorBelow([x, y, z]) {
    const floors = [
      ...this.#landAt(x, z).filter((it) => it.facesUp),
      ...crossingsAt(this.roads, x, z),
    ];
    const heights = floors.map(({ point }) => point[1]).filter((height) => height <= y + STEP);
    return heights.length > 0 ? Math.max(...heights) : undefined;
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

  /** @type {(point: Vector) => number} The height of the rock or the tunnel over a point. */
  roofAbove([x, y, z]) {
    const over = [...this.#landAt(x, z), ...crossingsAt(this.masonry, x, z)];
    const roofs = over.filter(({ point, facesUp }) => !facesUp && point[1] > y);
    return Math.min(...roofs.map(({ point }) => point[1]));
  }

  /** @type {<Found extends Reading>(water: Found) => Found | undefined} None where it lies buried. */
  #sounded(water) {
    const [x, y, z] = water.point;
    const depth = y - (this.#storeyAt(x, y, z).floor?.point[1] ?? y);
    return depth >= 0 ? { ...water, depth } : undefined;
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

// The choice of a level of detail, for tiles and for models. It needs no DOM and no renderer.

/** @typedef {{ error: number, triangles: number }} Lod The error is in metres. */

/** The pixels that a level's error may take. A model's is mostly in leaves, where it shows less. */
export const TILE_ERROR_PIXELS = 1.2;
export const MODEL_ERROR_PIXELS = 2;
/** A model that is smaller on the screen is left out. */
const LEAST_MODEL_PIXELS = 0.5;

/** @type {<T extends Lod>(lods: T[]) => T[]} */
export const finestFirst = (lods) =>
  lods.toSorted((a, b) => a.error - b.error || b.triangles - a.triangles);

/**
 * Of the levels whose error takes at most `allowed` pixels, the index of that with the fewest
 * triangles, or else 0.
 * @param {Lod[]} lods Finest first.
 * @param {number} pixels Those that a metre takes.
 * @param {number} allowed
 */
export function coarsestWithin(lods, pixels, allowed) {
  let coarsest = 0;
  for (let index = 1; index < lods.length; index++) {
    const { error, triangles } = lods[index];
    if (!(error * pixels > allowed) && triangles <= lods[coarsest].triangles) coarsest = index;
  }
  return coarsest;
}

/**
 * The index of a model's level, unless it is too small to draw.
 * @param {{ lods: Lod[], radius: number }} model The radius reaches all of it from its origin.
 * @param {number} pixels Those that a metre of the model takes, with its scale.
 */
export function modelLod({ lods, radius }, pixels) {
  if (radius * pixels < LEAST_MODEL_PIXELS) return undefined;
  return coarsestWithin(lods, pixels, MODEL_ERROR_PIXELS);
}

/**
 * What is shown while the wanted level loads: the next coarser that is there, or else the next finer.
 * @type {<T>(loaded: (T | undefined)[], wanted: number) => T | undefined}
 */
export function nearestLoaded(loaded, wanted) {
  return loaded[wanted] ?? loaded.slice(wanted).find(Boolean) ?? loaded.findLast(Boolean);
}

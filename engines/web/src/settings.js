// What a game may set.

/** @import { Box3, DataArrayTexture, Material, Mesh, Object3D, Texture } from "three" */
/**
 * @typedef {object} Settings Each may change while the game runs.
 * @property {number} pixelError The most pixels by which a level of detail may be wrong.
 * @property {number} memoryBudget The most bytes that it takes, in main and graphics memory together.
 * @property {number} viewDistance What lies within so many metres of a camera is shown.
 * @property {number} coverDistance The most metres that any rule of cover reaches.
 * @property {number} colliderDistance What lies within so many metres, seen from above, collides.
 * @property {number} navmeshDistance What lies within so many metres, seen from above, has its navmesh.
 * @property {Record<string, Object3D | null>} scenes By the name of a placement, a rule of cover or
 *   a model: what is drawn in place of the model. `null` draws nothing.
 * @property {{ ground?: GameMaterial, rock?: GameMaterial, water?: GameMaterial, roads?: GameMaterial }} materials
 *   Without one of its own, rock has the ground's.
 * @property {boolean} liveReload Whether it follows `orogen watch`.
 * @property {number | undefined} time The seconds at which the water stands. Without it, it moves.
 */
/**
 * A function is called for each mesh as it comes, while that has Orogen's material.
 * @typedef {Material | ((mesh: Mesh, maps: TileMaps) => Material)} GameMaterial
 */
/**
 * @typedef {object} TileMaps The centres of their corner texels lie on the corners of `bounds`.
 * @property {Box3} bounds In the terrain's coordinates.
 * @property {Texture} [color]
 * @property {Texture} [shade]
 * @property {Texture} [normal]
 * @property {DataArrayTexture} [splats] A layer for each four materials.
 */

const MEBIBYTE = 2 ** 20;

/** @type {(options: Partial<Settings>) => Settings} It throws at a name that is no setting. */
export function withDefaults(options) {
  const defaults = {
    pixelError: 2,
    memoryBudget: 512 * MEBIBYTE,
    viewDistance: Infinity,
    coverDistance: Infinity,
    colliderDistance: 200,
    navmeshDistance: 500,
    scenes: {},
    materials: {},
    liveReload: false,
    time: undefined,
  };
  refuseUnknown(options, Object.keys(defaults));
  refuseUnknown(options.materials ?? {}, ["ground", "rock", "water", "roads"]);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(given) };
}

/** @type {(settings: Settings) => unknown[]} All that decides what is loaded. */
export function valuesOf(settings) {
  const { pixelError, memoryBudget, viewDistance, coverDistance, colliderDistance } = settings;
  const replacements = [...Object.entries(settings.scenes), ...Object.entries(settings.materials)];
  const numbers = [pixelError, memoryBudget, viewDistance, coverDistance, colliderDistance];
  return [...numbers, settings.navmeshDistance, ...replacements.flat()];
}

/** @type {(settings: Settings, part: keyof Settings["materials"]) => GameMaterial | undefined} */
export const gameMaterial = ({ materials }, part) =>
  materials[part] ?? (part === "rock" ? materials.ground : undefined);

/** @type {(options: object, known: string[]) => void} */
function refuseUnknown(options, known) {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new Error(`Orogen has no setting \`${unknown}\`. It has ${known.join(", ")}.`);
}

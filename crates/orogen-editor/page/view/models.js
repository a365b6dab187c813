// The manifest's models, each with those of its levels of detail that have come.

import { MODEL_ERROR_PIXELS, coarsestWithin } from "./lod.js";
import { wantMaps } from "./textures.js";
import { wantMeshes } from "./tiles.js";
import { length } from "./vector.js";

/** @import { MeshFile } from "./manifest.js" */
/** @import { Mesh } from "./mesh.js" */
/** @import { Maps } from "./textures.js" */
/** @import { Context } from "./tiles.js" */
/** @typedef {{ mesh: Mesh, maps: Maps }} Part The triangles of one material. */
/** @typedef {{ error: number, parts: Part[] }} Level */
/**
 * @typedef {object} Variation
 * @property {MeshFile[]} lods Finest first.
 * @property {(Level | undefined)[]} levels One for each of those.
 * @property {number} radius The metres from its origin that hold all of it.
 */

/** What one scene asks of the models. */
export class Models {
  #context;
  /** @type {Map<string, Variation[]>} By the model's name. */
  #variations = new Map();

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    for (const { name, variations } of context.manifest.models ?? []) {
      const unloaded = variations.map(({ lods, bounds: { min, max } }) => ({
        lods,
        levels: lods.map(() => undefined),
        radius: length(min.map((low, axis) => Math.max(-low, max[axis]))),
      }));
      this.#variations.set(name, unloaded);
    }
  }

  /** @type {(model: string | undefined, number: number) => Variation | undefined} */
  variation(model, number) {
    return model === undefined ? undefined : this.#variations.get(model)?.[number];
  }

  /**
   * Asks for the levels that are seen while a metre of the model takes up to so many pixels.
   * @type {(variation: Variation, pixels: number) => void}
   */
  want({ lods, levels }, pixels) {
    const finest = coarsestWithin(lods, pixels, MODEL_ERROR_PIXELS);
    for (let index = lods.length - 1; index >= finest; index--) {
      levels[index] ??= this.#wantLevel(lods[index]);
    }
  }

  /** @type {(lod: MeshFile) => Level | undefined} */
  #wantLevel({ file, error }) {
    const parts = wantParts(this.#context, file);
    return parts && { error, parts };
  }
}

/**
 * A cut-out waits for its image, without which it would be a solid card.
 * @type {(context: Context, file: string) => Part[] | undefined}
 */
function wantParts(context, file) {
  return wantMeshes(context, file)?.flatMap((mesh) => {
    const { alpha, images } = mesh.material;
    const maps = wantMaps(context, mesh.material);
    const lacksColor = !maps.color && images.some(({ slot }) => slot === "color");
    return lacksColor && alpha !== "OPAQUE" ? [] : [{ mesh, maps }];
  });
}

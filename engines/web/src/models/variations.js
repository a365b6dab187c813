// What each placement and each rule of cover is drawn with: a variation of a model, or the game's scene.

import { MODEL_ERROR_PIXELS, coarsestWithin, modelLod, nearestLoaded } from "#view/lod.js";
import { length } from "#view/vector.js";
import { idOf } from "../identity.js";
import { sum } from "../loading/requests.js";
import { variationOf } from "../manifest.js";
import { wantLevel, wantScene } from "./level.js";

/** @import { Lod } from "#view/lod.js" */
/** @import { Entry } from "../loading/store.js" */
/** @import { Manifest } from "../manifest.js" */
/** @import { Context } from "../stream.js" */
/** @import { Batch } from "./batch.js" */
/** @import { CoverStyle, Level, Source } from "./level.js" */

export class Variations {
  /** @type {Map<string, Variation>} Each stays once it has been wanted, and so do its shaders. */
  #all = new Map();
  /** @type {Map<string, Variation | undefined>} What this pass has looked up. */
  #found = new Map();

  /** @returns {Batch[]} */
  get batches() {
    return [...this.#all.values()].flatMap((variation) => variation.batches);
  }

  get bytes() {
    return sum(this.batches.map(({ bufferBytes }) => bufferBytes));
  }

  /** Whether each has some level to show. */
  get areLoaded() {
    return [...this.#all.values()].every((variation) => variation.isLoaded);
  }

  /**
   * Nothing is drawn for a marker, or for what the game's `scenes` leave out.
   * @param {Context} context
   * @param {{ name: string, model?: string, number: number, cover?: CoverStyle }} subject
   */
  find(context, { name, model, number, cover }) {
    const subject = `${number} ${Boolean(cover)} ${name}`;
    if (this.#found.has(subject)) return this.#found.get(subject);
    const { scenes } = context.settings;
    const replaced = [name, model].find((it) => it !== undefined && Object.hasOwn(scenes, it));
    const scene = replaced === undefined ? undefined : scenes[replaced];
    const isDrawn = scene !== null && (scene ?? variationOf(context.manifest, model, number));
    const variation = isDrawn ? this.#of(context, { model, number, scene, cover }) : undefined;
    this.#found.set(subject, variation);
    return variation;
  }

  /** @param {Context} context Ends the pass, and asks for the levels that it has needed. */
  want(context) {
    const scenes = Object.values(context.settings.scenes);
    for (const [key, variation] of this.#all) {
      const { scene, model, number } = variation.source;
      const exists = scene ? scenes.includes(scene) : variationOf(context.manifest, model, number);
      if (exists) variation.want(context);
      else this.#all.delete(key);
    }
    this.#found.clear();
  }

  /** @type {(context: Context, source: Source) => Variation} */
  #of(context, source) {
    const { model, number, scene, cover } = source;
    const key = JSON.stringify([scene ? idOf(scene) : [model, number], cover]);
    const variation = this.#all.get(key) ?? new Variation(source);
    this.#all.set(key, variation);
    variation.describe(context);
    return variation;
  }
}

export class Variation {
  /** @type {Lod[]} Finest first. */
  lods = [];
  /** The metres from its origin that hold all of it. */
  radius = 0;
  /** The most pixels that a metre of it takes in this pass. */
  pixels = 0;
  /** @type {(Entry<Level> | undefined)[]} One for each of the `lods`. */
  #levels = [];
  /** @type {Manifest[]} That which each of them is of. */
  #madeFrom = [];
  /** @type {(Batch | undefined)[]} What stands for each of them, until it has loaded. */
  #shown = [];
  /** What makes pixels count as they would at the limit that `modelLod` has. */
  #strictness = 1;

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
  }

  get batches() {
    return this.#levels.flatMap((level) => level?.value?.batch ?? []);
  }

  get isLoaded() {
    return this.#levels.some(Boolean);
  }

  /** @type {(pixels: number) => Batch | undefined} Where a metre of it takes so many. */
  batchAt(pixels) {
    const lod = modelLod(this, pixels * this.#strictness);
    return lod === undefined ? undefined : this.#shown[lod];
  }

  /** @param {Context} context */
  describe(context) {
    const { model, number, scene } = this.source;
    const entry = variationOf(context.manifest, model, number);
    if (scene) {
      const { levels, radius } = wantScene(context, scene).value;
      Object.assign(this, { lods: levels, radius });
    } else if (entry) {
      const { min, max } = entry.bounds;
      this.lods = entry.lods;
      this.radius = length(min.map((low, axis) => Math.max(-low, max[axis])));
    }
    this.#strictness = MODEL_ERROR_PIXELS / context.settings.pixelError;
  }

  /** @param {Context} context An old level stays until the rebuilt one has loaded. */
  want(context) {
    this.describe(context);
    const finest = coarsestWithin(this.lods, this.pixels, context.settings.pixelError);
    const earlier = this.#levels;
    this.#levels = this.lods.map(() => undefined);
    for (let lod = this.lods.length - 1; lod >= 0; lod--) {
      const isWanted = lod >= finest || earlier[lod] || this.#hasFailedFrom(lod + 1);
      const level = isWanted ? this.#wantLevel(context, lod, earlier[lod]) : undefined;
      if (level) context.store.keep(level);
      this.#levels[lod] = level;
    }
    const batches = this.#levels.map((level) => level?.value?.batch);
    this.#shown = batches.map((_, lod) => nearestLoaded(batches, lod));
    this.pixels = 0;
  }

  /** @type {(context: Context, lod: number, earlier?: Entry<Level>) => Entry<Level> | undefined} */
  #wantLevel(context, lod, earlier) {
    if (earlier && !earlier.isFlawed && this.#madeFrom[lod] === context.manifest) return earlier;
    const level = wantLevel(context, this.source, lod);
    if (level) this.#madeFrom[lod] = context.manifest;
    return level ?? earlier;
  }

  /** @type {(lod: number) => boolean} Whether that level has failed, and so have all coarser. */
  #hasFailedFrom(lod) {
    return this.#levels.slice(lod).every((level) => level && !level.value?.batch);
  }
}

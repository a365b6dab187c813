// One frame's work: it plans what to load and show, does some of what takes long, and culls.

import { Change } from "#view/change.js";
import { length, subtract } from "#view/vector.js";
import { choose } from "./ground/choice.js";
import { advance, piecesOf } from "./ground/cut.js";
import { wantHorizon } from "./ground/piece.js";
import { Store } from "./loading/store.js";
import { Look } from "./materials/look.js";
import { Cover } from "./models/cover.js";
import { ShownInstances } from "./models/instances.js";
import { InstanceSorter } from "./models/sorter.js";
import { Variations } from "./models/variations.js";
import { Navmesh } from "./navigation/navmesh.js";
import { Colliders } from "./physics/colliders.js";
import { valuesOf } from "./settings.js";

/** @import { Object3D } from "three" */
/** @import { Choice } from "./ground/choice.js" */
/** @import { Cut } from "./ground/cut.js" */
/** @import { Piece } from "./ground/piece.js" */
/** @import { Loader } from "./loading/loader.js" */
/** @import { Entry, Resource } from "./loading/store.js" */
/** @import { Manifest } from "./manifest.js" */
/** @import { Settings } from "./settings.js" */
/** @import { View } from "./view.js" */
/**
 * @typedef {object} Context
 * @property {Manifest} manifest
 * @property {Settings} settings
 * @property {View[]} views
 * @property {Store} store
 * @property {Look} look
 * @property {boolean} isNew Whether the manifest or a setting has changed since the last frame.
 */
/** @typedef {{ colliders: number[][], navmesh: number[][] }} Centres The places that need each. */
/**
 * @typedef {object} Status
 * @property {boolean} whole Whether all the terrain shows, if only coarsely.
 * @property {boolean} settled Whether all that the last `update` wanted is there, or has failed.
 * @property {number} bytes What counts against `memoryBudget`.
 * @property {string[]} errors What is wrong now. Each has been logged once.
 */

/** It plans again when a camera, or what needs colliders or the navmesh, has moved so far. */
const PLAN_METRES = 4;
/** Into a frame, after which work that can wait does. */
const FRAME_MILLISECONDS = 2;
/** If choosing takes longer, the rest of a plan waits for the next frame. */
const CHOICE_MILLISECONDS = 0.3;
/** Instances are relative to a point so near the camera that 32-bit floats hold them to 0.25 mm. */
const ORIGIN_METRES = 4096;
/** The share of the budget that is kept free for the pieces that replace others. */
const RESERVE = 1 / 8;

export class Stream {
  colliders = new Colliders();
  navmesh = new Navmesh();
  /** @type {Piece[]} Those that are shown. */
  pieces = [];
  #object;
  #store;
  #look;
  #variations = new Variations();
  #cover = new Cover();
  /** @type {Choice} */
  #choice = { lods: new Map(), children: new Map(), needs: [], isCutShort: false };
  /** Whether that has yet to be acted on. */
  #isChoiceNew = false;
  /** @type {Cut | undefined} */
  #cut;
  /** @type {Entry<Resource & { object: Object3D }> | undefined} */
  #horizon;
  #instances = new ShownInstances();
  /** The most bytes that all but the pieces has taken. It never falls, so choices cannot oscillate. */
  #overhead = 0;
  /** @type {string[]} What is wrong with the settings. */
  #faults = [];
  #planInputs = new Change();
  /** @type {{ views: View[], centres: Centres, revision: number }} What the last plan was for. */
  #planned = { views: [], centres: { colliders: [], navmesh: [] }, revision: -1 };
  /** The revision of the cover that the batches hold. */
  #culledCover = 0;
  /** @type {View[]} */
  #culledFor = [];
  /** That of the batches. */
  #origin = [0, 0, 0];
  /** Whether the last frame had no time for the work that can wait. */
  #hasWaited = false;

  /**
   * @param {Object3D} object It gets all that is drawn as its children.
   * @param {Loader} loader
   * @param {Manifest} manifest
   */
  constructor(object, loader, manifest) {
    this.#object = object;
    this.#store = new Store(loader);
    this.#look = new Look(object, manifest);
  }

  /** @returns {Status} */
  get status() {
    const workers = [this.#store, this.#look.surfaces, this.#cover, this.colliders, this.navmesh];
    const isPlanned = this.#planned.revision === this.#store.revision && !this.#isChoiceNew;
    return {
      whole: Boolean(this.#cut?.isWhole) && this.#variations.areLoaded,
      settled:
        isPlanned && !workers.some((it) => it.isBusy) && this.#culledCover === this.#cover.revision,
      bytes: this.#bytes(),
      errors: [...this.#store.errors, ...this.#faults],
    };
  }

  /**
   * @param {Pick<Context, "manifest" | "settings" | "views">} frame
   * @param {Centres} centres
   */
  update(frame, centres) {
    const start = performance.now();
    const isNew = this.#planInputs.to([
      frame.manifest,
      this.colliders.scale,
      ...valuesOf(frame.settings),
    ]);
    const context = { ...frame, store: this.#store, look: this.#look, isNew };
    this.#store.expectsRebuilds = frame.settings.liveReload;
    const isChoosing = isNew || (!this.#isChoiceNew && this.#needsPlan(context, centres));
    if (isChoosing) this.#choose(context, centres);
    const mustWait = isChoosing && !isNew && performance.now() > start + CHOICE_MILLISECONDS;
    const isActing = this.#isChoiceNew && !mustWait;
    if (isActing) this.#plan(context, centres);
    this.#store.startLoads();
    if (isActing || this.#needsCulling(context)) this.#cull(context);
    this.#work(start + FRAME_MILLISECONDS);
    this.#look.update(context);
  }

  dispose() {
    this.pieces = [];
    for (const part of [this.colliders, this.navmesh, this.#store, this.#look]) part.dispose();
  }

  /** @param {number} deadline Past it, all but colliders wait, though never for two frames. */
  #work(deadline) {
    this.colliders.work(deadline);
    this.#hasWaited = !this.#hasWaited && performance.now() > deadline;
    if (this.#hasWaited) return;
    this.navmesh.work(deadline);
    this.#look.surfaces.work(deadline);
    this.#cover.work(deadline);
  }

  #bytes() {
    return (
      this.#store.bytes + this.#look.surfaces.bytes + this.#cover.bytes + this.#variations.bytes
    );
  }

  /** @type {(context: Context, centres: Centres) => boolean} */
  #needsPlan({ views }, centres) {
    const planned = this.#planned;
    return (
      views.length !== planned.views.length ||
      planned.revision !== this.#store.revision ||
      views.some((view, at) => !view.isNear(planned.views[at], PLAN_METRES)) ||
      haveMoved(centres.colliders, planned.centres.colliders) ||
      haveMoved(centres.navmesh, planned.centres.navmesh)
    );
  }

  /** @type {(context: Context, centres: Centres) => void} */
  #choose(context, centres) {
    this.#planned = { views: context.views, centres, revision: this.#store.revision };
    const budget = (1 - RESERVE) * context.settings.memoryBudget - this.#overhead;
    this.#choice = choose(context, budget, this.#choice.lods);
    this.#isChoiceNew = true;
  }

  /** @type {(context: Context, centres: Centres) => void} */
  #plan(context, centres) {
    const store = this.#store;
    this.#isChoiceNew = false;
    if (context.isNew) this.#instances.forget();
    store.beginPass();
    this.#planPieces(context);
    const pieceBytes = store.bytes;
    this.colliders.want(context, centres.colliders);
    this.navmesh.want(context, centres.navmesh);
    this.#horizon = wantHorizon(context) ?? (context.manifest.horizon ? this.#horizon : undefined);
    if (this.#horizon) store.keep(this.#horizon);
    this.#look.want(context, this.pieces);
    this.#instances.want(context, this.pieces, this.#variations);
    this.#cover.want(context, this.pieces, this.#variations, PLAN_METRES);
    this.#variations.want(context);
    store.endPass();

    const overhead = this.#bytes() - pieceBytes;
    if (overhead > this.#overhead) this.#planAgain();
    this.#overhead = Math.max(this.#overhead, overhead);
    this.#show([...this.pieces, ...this.#variations.batches, this.#horizon?.value]);
    this.#report(faultsOf(context, this.#choice, centres));
  }

  /** @param {Context} context */
  #planPieces(context) {
    for (const request of this.#choice.needs) this.#store.want(request, { isUrgent: true });
    this.#cut = advance(context, this.#choice, context.manifest.root, this.#cut);
    const entries = piecesOf(this.#cut);
    for (const entry of entries) this.#store.keep(entry);
    const earlier = new Set(this.pieces);
    this.pieces = entries.map(({ value }) => value);
    // A piece that has just been shown may be only a step on the way.
    if (this.pieces.some((piece) => !earlier.has(piece))) this.#planAgain();
  }

  #planAgain() {
    this.#planned.revision = -1;
  }

  /** @param {({ object: Object3D } | undefined)[]} parts */
  #show(parts) {
    const objects = new Set(parts.flatMap((part) => part?.object ?? []));
    this.#object.remove(...this.#object.children.filter((child) => !objects.has(child)));
    for (const object of objects) if (!object.parent) this.#object.add(object);
  }

  /** @param {string[]} faults */
  #report(faults) {
    for (const fault of faults) if (!this.#faults.includes(fault)) console.error(fault);
    this.#faults = faults;
  }

  /** @param {Context} context */
  #needsCulling({ views }) {
    return (
      this.#culledCover !== this.#cover.revision ||
      views.length !== this.#culledFor.length ||
      views.some((view, at) => !view.isWithinSlackOf(this.#culledFor[at]))
    );
  }

  /** @param {Context} context */
  #cull(context) {
    const { views } = context;
    const { batches } = this.#variations;
    const { eye } = views[0];
    if (length(subtract(eye, this.#origin)) > ORIGIN_METRES) this.#origin = eye.map(Math.round);
    const origin = this.#origin;
    const sorter = new InstanceSorter(context, origin);
    for (const batch of batches) batch.begin(origin);
    for (const piece of this.#instances.all) sorter.survey(piece);
    for (const batch of batches) batch.clear();
    sorter.addSeen();
    this.#cover.addSeen(views, origin);
    for (const batch of batches) batch.endSeen();
    sorter.addCasters();
    for (const batch of batches) batch.finish();
    this.#culledFor = views;
    this.#culledCover = this.#cover.revision;
  }
}

/** @type {(now: number[][], before: number[][]) => boolean} */
const haveMoved = (now, before) =>
  now.length !== before.length ||
  now.some((place, at) => length(subtract(place, before[at])) >= PLAN_METRES);

/** @type {(context: Context, choice: Choice, centres: Centres) => string[]} */
function faultsOf({ manifest, settings }, { isCutShort }, centres) {
  const { placements, cover, models, navmesh } = manifest;
  const names = [...new Set([...placements, ...cover, ...models].map(({ name }) => name))];
  const faults = Object.keys(settings.scenes)
    .filter((name) => !names.includes(name))
    .map(
      (name) => `Orogen has nothing named \`${name}\` for \`scenes\`. It has ${names.join(", ")}.`,
    );
  const remedy = "Raise it, or give the recipe a `tile` and coarser `lods`";
  if (isCutShort)
    faults.push(`Orogen cannot show all the terrain within \`memoryBudget\`. ${remedy}.`);
  if (centres.navmesh.length > 0 && !navmesh)
    faults.push("Orogen has built no navmesh. Add `navmesh` to the recipe's `output`.");
  return faults;
}

// The materials of ground, water and roads, and the uniforms that they share.

import { Change } from "#view/change.js";
import { groundAnchorUniforms, materialUniforms } from "#view/shaders/ground.js";
import { waterAnchorUniforms } from "#view/shaders/water.js";
import { gameMaterial } from "../settings.js";
import { Anchor } from "./anchor.js";
import { GroundMaterials } from "./ground.js";
import { setUniforms } from "./patch.js";
import { RoadMaterials } from "./roads.js";
import { SurfaceLayers } from "./surfaces.js";
import { waterMaterial } from "./water.js";

/** @import { IUniform, Object3D } from "three" */
/** @import { Piece } from "../ground/piece.js" */
/** @import { Manifest } from "../manifest.js" */
/** @import { Context } from "../stream.js" */

/** Stands for a layer that holds nothing yet. */
const NO_SURFACE = { name: "", size: 1, resolution: [1, 1], mean: [0, 0, 0] };

export class Look {
  surfaces = new SurfaceLayers();
  #anchor;
  /** @type {Record<string, IUniform>} */
  #uniforms = { waterTime: { value: 0 } };
  #inputs = new Change();

  /**
   * @param {Object3D} terrain
   * @param {Manifest} manifest
   */
  constructor(terrain, manifest) {
    this.#anchor = new Anchor(terrain);
    this.roads = new RoadMaterials(this.#anchor, this.#uniforms);
    this.#refresh(manifest);
    this.ground = new GroundMaterials(this.#anchor, this.#uniforms);
    this.water = waterMaterial(this.#anchor, this.#uniforms, { hasBed: true });
    this.horizon = waterMaterial(this.#anchor, this.#uniforms, { hasBed: false });
  }

  /** @type {(context: Context, pieces: Piece[]) => void} Asks for the surfaces that those show. */
  want(context, pieces) {
    const { manifest, settings } = context;
    // The game's own material has no use for them, though its function may keep ours.
    const { ground, roads } = settings.materials;
    const isOurs = [ground, gameMaterial(settings, "rock")].some((it) => typeof it !== "object");
    const isBlended = isOurs && pieces.some(({ splats }) => splats);
    const paved =
      typeof roads === "object" ? [] : pieces.flatMap((it) => it.roads?.primitives ?? []);
    const names = [
      ...(isBlended ? manifest.materials.map(({ surface }) => surface) : []),
      ...paved.map(({ material }) => material.extras?.surface),
    ];
    this.surfaces.want(context, new Set(names));
  }

  /** @param {Context} context */
  update({ manifest, views, settings }) {
    this.#uniforms.waterTime.value = settings.time ?? performance.now() / 1000;
    this.#anchor.follow(views[0].eye);
    if (this.#inputs.to([manifest, this.surfaces.revision, ...this.#anchor.place]))
      this.#refresh(manifest);
  }

  dispose() {
    for (const part of [this.surfaces, this.ground, this.roads, this.water, this.horizon])
      part.dispose();
  }

  /** @param {Manifest} manifest */
  #refresh({ materials, surfaces }) {
    const { textures, loaded } = this.surfaces;
    const layers = Array.from(loaded, (held) => surfaces.find(({ name }) => name === held?.name));
    const blended = materialUniforms(
      materials,
      layers.map((layer) => layer ?? NO_SURFACE),
    );
    setUniforms(this.#uniforms, {
      colorHeights: textures[0] ?? null,
      normalRoughnesses: textures[1] ?? null,
      ...blended,
      ...groundAnchorUniforms(this.#anchor.place, blended.materialSizes),
      ...waterAnchorUniforms(this.#anchor.place),
    });
    this.roads.setSurfaces(surfaces, layers);
  }
}

// One terrain: its manifest, and the scene that its files make for a camera.

import { CoverBlocks } from "./cover_blocks.js";
import { Files } from "./files.js";
import { chosenMaps, heightmapPatches } from "./heightmaps.js";
import { dataOf, levelsOf } from "./manifest.js";
import { Models } from "./models.js";
import { wantPlacements } from "./placements.js";
import { isRock } from "./shaders/rock.js";
import { wantSurfaces } from "./textures.js";
import { tilePatches, wantMeshes } from "./tiles.js";
import { distanceTo, sightTest } from "./vector.js";

/** @import { Camera } from "./camera.js" */
/** @import { Group } from "./clusters.js" */
/** @import { TileCover } from "./cover_blocks.js" */
/** @import { Mode } from "./legend.js" */
/** @import { Manifest } from "./manifest.js" */
/** @import { Mesh } from "./mesh.js" */
/** @import { Instances } from "./placements.js" */
/** @import { SurfaceImages } from "./textures.js" */
/** @import { Context, Patch } from "./tiles.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {Record<keyof typeof SHOWN_AT_FIRST, boolean>} Shown */
/**
 * @typedef {object} Scene
 * @property {Manifest} manifest
 * @property {Patch[]} patches
 * @property {SurfaceImages[]} surfaces
 * @property {Mesh[]} roads
 * @property {Mesh[]} waters
 * @property {Mesh[]} horizon
 * @property {Mesh[]} navmesh
 * @property {Instances[]} instances
 * @property {Group[]} markers
 * @property {TileCover[]} cover
 * @property {number} revision That of the files which it is made from.
 * @property {boolean} isComplete Whether all the ground that is wanted has come.
 */

/** What the side panel switches. */
export const SHOWN_AT_FIRST = {
  water: true,
  scatter: true,
  cover: true,
  shadows: true,
  markers: false,
  control: false,
  ways: false,
  pads: false,
  navmesh: false,
};
/** Ground out of sight still casts shadows and is walked on, but needs less detail. */
const UNSEEN_DETAIL = 1 / 4;

export class Terrain {
  /** @type {Manifest | undefined} */
  manifest;
  /** @type {Vector | undefined} */
  focus;
  #turn = 0;
  #cover = new CoverBlocks();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} name
   * @param {() => void} onChange
   */
  constructor(gl, name, onChange) {
    this.gl = gl;
    this.name = name;
    this.files = new Files(name, onChange);
  }

  /** Why some or all of the terrain is not drawn. */
  get notice() {
    const { manifest } = this;
    if (!manifest) return undefined;
    const [failed] = this.files.failed.keys();
    if (failed) return `${failed} could not be read.`;
    if (hasMeshes(manifest) || chosenMaps(manifest).length > 0) return undefined;
    if (manifest.heightmaps?.length) return "The heightmap is too large to show. Add `lods`.";
    return "There is no mesh and no heightmap to show. Add `lods` to `output`.";
  }

  /** @returns {Promise<boolean>} Whether a manifest came. Old meshes stay until new ones have. */
  async readManifest() {
    const turn = ++this.#turn;
    const manifest = await this.files.readManifest().catch(() => undefined);
    if (!manifest || turn !== this.#turn) return false;
    if (JSON.stringify(manifest) !== JSON.stringify(this.manifest)) this.manifest = manifest;
    this.files.list(manifest.files);
    return true;
  }

  dispose() {
    this.#turn++;
    this.files.list([]);
  }

  /**
   * What there is to draw now. It starts to load what is missing.
   * @type {(manifest: Manifest, camera: Camera, view: { mode: Mode, shown: Shown }) => Scene}
   */
  scene(manifest, camera, { mode, shown }) {
    const { gl, files, focus } = this;
    const lens = camera.lens(gl.canvas.height);
    const isInSight = sightTest(lens.rows);
    /** @type {Context["pixelsAt"]} */
    const pixelsAt = (bounds) =>
      lens.pixelsAt(distanceTo(bounds, lens.eye)) * (isInSight(bounds) ? 1 : UNSEEN_DETAIL);
    const context = { gl, files, manifest, pixelsAt, focus, isWireframe: mode === "wireframe" };
    /** @param {string} kind */
    const meshes = (kind) =>
      dataOf(manifest, kind).flatMap((it) => wantMeshes(context, it.file) ?? []);
    files.clearQueue();
    const patches = hasMeshes(manifest) ? tilePatches(context) : heightmapPatches(context);
    const isComplete = !files.isBusy;
    const surfaces = wantSurfaces(context);
    const roads = meshes("roads");
    const [waters, horizon] = shown.water ? [meshes("water"), meshes("horizon")] : [[], []];
    const models = new Models(context);
    const ground = patches.filter(({ mesh }) => !isRock(mesh));
    const placed =
      shown.scatter || shown.markers ? wantPlacements(context, models, patches) : undefined;
    return {
      ...{ manifest, patches, surfaces, roads, waters, horizon, isComplete },
      navmesh: shown.navmesh ? meshes("navmesh") : [],
      instances: placed && shown.scatter ? placed.instances : [],
      markers: placed && shown.markers ? placed.markers : [],
      cover: shown.cover ? this.#cover.want(context, models, ground, lens) : [],
      revision: files.revision,
    };
  }
}

/** @type {(manifest: Manifest) => boolean} */
const hasMeshes = ({ tiles }) => tiles.some((tile) => levelsOf(tile).length > 0);

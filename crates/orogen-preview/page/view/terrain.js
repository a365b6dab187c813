// One terrain: its manifest, and the scene that its files make for a camera.

import { Files } from "./files.js";
import { tilePatches } from "./tiles.js";
import { sightTest } from "./vector.js";

/** @import { Camera } from "./camera.js" */
/** @import { Manifest } from "./manifest.js" */
/** @import { Mesh } from "./mesh.js" */
/** @import { Context, Patch } from "./tiles.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{ manifest: Manifest, patches: Patch[], roads: Mesh[], waters: Mesh[] }} Scene */

/** Ground out of sight still casts shadows and is walked on, but needs less detail. */
const UNSEEN_DETAIL = 1 / 4;

export class Terrain {
  /** @type {Manifest | undefined} */
  manifest;
  /** @type {Vector | undefined} */
  focus;
  /** @type {string | undefined} */
  notice;
  #turn = 0;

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

  /** @returns {Promise<boolean>} Whether a manifest came. Old meshes stay until new ones have. */
  async readManifest() {
    const turn = ++this.#turn;
    const manifest = await this.files.readManifest().catch(() => undefined);
    if (!manifest || turn !== this.#turn) return false;
    this.manifest = manifest;
    this.files.list(manifest.files);
    return true;
  }

  dispose() {
    this.#turn++;
    this.files.list([]);
  }

  /**
   * What there is to draw now. It starts to load what is missing.
   * @type {(manifest: Manifest, camera: Camera) => Scene}
   */
  scene(manifest, camera) {
    const { gl, files, focus } = this;
    const isInSight = sightTest(camera.rows());
    /** @type {Context["pixelsAt"]} */
    const pixelsAt = (bounds) =>
      gl.canvas.height * camera.scaleAt(bounds) * (isInSight(bounds) ? 1 : UNSEEN_DETAIL);
    const context = { gl, files, manifest, pixelsAt, focus };
    files.clearQueue();
    return { manifest, patches: tilePatches(context), roads: [], waters: [] };
  }
}

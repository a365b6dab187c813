// One terrain's meshes, loaded as the camera needs them and kept for as long as their hashes hold.

import { readModel } from "./gltf.js";
import { Mesh } from "./mesh.js";

/** @import { Camera } from "./camera.js" */
/** @import { Bounds } from "./vector.js" */
/**
 * @typedef {{ file: string, triangles: number, error: number }} MeshFile
 * @typedef {{ bounds: Bounds, lods: MeshFile[], collider?: MeshFile, strip?: MeshFile }} Tile
 * @typedef {object} Manifest
 * @property {string} kind
 * @property {Bounds} bounds
 * @property {number[]} [resolution]
 * @property {number[]} [spacing]
 * @property {number} [sea_level]
 * @property {number[][]} [control_points]
 * @property {{ kind: string, points: number[][] }[]} [ways]
 * @property {{ outline: number[][] }[]} [pads]
 * @property {{ at: number[] }[]} [failed_checks]
 * @property {Tile[]} tiles
 * @property {{ name: string, hash: string, bytes: number }[]} files
 * @typedef {{ mesh: Mesh, bounds: Bounds, level: number, step: number, isStrip: boolean }} Draw
 */

/** The pixels that a level's error may take, and that a drawn cell of a full grid should. */
const ERROR_PIXELS = 1.2;
const CELL_PIXELS = 5;
/** Full grids with more triangles than this are thinned. */
const MOST_TRIANGLES = 4e6;
const LOADS_AT_ONCE = 4;

export class Terrain {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} name
   * @param {() => void} onChange
   */
  constructor(gl, name, onChange) {
    this.gl = gl;
    this.name = name;
    this.onChange = onChange;
    /** @type {Manifest | undefined} */
    this.manifest = undefined;
    /** @type {Map<string, string>} */
    this.hashes = new Map();
    /** @type {Map<string, { version: string, mesh?: Mesh }>} */
    this.loaded = new Map();
    /** @type {Set<string>} */
    this.loading = new Set();
    this.refreshes = 0;
  }

  /** Reads the manifest again. Old meshes stay up until their new ones have come. */
  async refresh() {
    const turn = ++this.refreshes;
    const bytes = await this.#read(`${this.name.split("/").at(-1)}.json`).catch(() => undefined);
    if (!bytes || turn !== this.refreshes) return;
    const manifest = (this.manifest = /** @type {Manifest} */ (
      JSON.parse(new TextDecoder().decode(bytes))
    ));
    this.hashes = new Map(manifest.files.map(({ name, hash }) => [name, hash]));
    this.#forget((file) => !this.hashes.has(file) || !this.loaded.get(file)?.mesh);
    this.onChange();
  }

  dispose() {
    this.refreshes++;
    this.hashes.clear();
    this.#forget(() => true);
  }

  /**
   * What to draw now. It starts to load what is missing, the nearest first.
   * @param {Camera} camera
   * @returns {Draw[]}
   */
  select(camera) {
    const { width, height } = this.gl.canvas;
    const seen = (this.manifest?.tiles ?? []).map((tile) => ({
      tile,
      pixels: height * camera.scaleAt(tile.bounds, width / height),
    }));
    return seen
      .filter(({ pixels }) => pixels > 0)
      .sort((a, b) => b.pixels - a.pixels)
      .flatMap(({ tile, pixels }) => {
        const levels = tile.lods.length > 0 || !tile.collider ? tile.lods : [tile.collider];
        const byError = [...levels].sort((a, b) => b.error - a.error);
        const wanted =
          byError.find(({ error }) => error * pixels <= ERROR_PIXELS) ?? byError.at(-1);
        return [wanted, tile.strip].flatMap((entry) => {
          if (!entry?.triangles) return [];
          this.#load(entry, tile.bounds);
          const shown = [entry, ...(entry === wanted ? levels : [])].find(
            ({ file }) => this.loaded.get(file)?.mesh,
          );
          const mesh = shown && this.loaded.get(shown.file)?.mesh;
          if (!mesh) return [];
          const step = mesh.grid ? this.#step(shown, pixels) : 1;
          return [
            {
              mesh,
              bounds: tile.bounds,
              level: Math.max(levels.indexOf(shown), 0),
              step,
              isStrip: entry !== wanted,
            },
          ];
        });
      });
  }

  /**
   * A large world at full resolution is thinned with distance, as its own levels of detail would be.
   * @param {MeshFile} entry
   * @param {number} pixels For each metre.
   * @returns {number}
   */
  #step({ triangles }, pixels) {
    const { resolution = [0, 0], spacing = [1] } = this.manifest ?? {};
    if (2 * resolution[0] * resolution[1] < MOST_TRIANGLES) return 1;
    const coarseness = Math.max(
      CELL_PIXELS / (pixels * spacing[0]),
      2 * Math.sqrt(triangles / MOST_TRIANGLES),
      1,
    );
    return 2 ** Math.floor(Math.log2(coarseness));
  }

  /**
   * @param {MeshFile} entry
   * @param {Bounds} bounds
   */
  async #load({ file }, { min, max }) {
    const version = `${this.hashes.get(file)} ${this.hashes.get(file.replace(/gltf$/, "bin"))}`;
    if (
      this.loaded.get(file)?.version === version ||
      this.loading.has(file) ||
      this.loading.size >= LOADS_AT_ONCE
    )
      return;
    this.loading.add(file);
    let mesh;
    try {
      const model = await readModel(file, (name) => this.#read(name));
      const grid = this.manifest?.spacing?.map(
        (metres, axis) => Math.round((max[2 * axis] - min[2 * axis]) / metres) + 1,
      );
      // Only a mesh of every sample, row by row, starts with this triangle.
      const [a, b, c] = model.indices;
      const isWhole = grid && model.indices.length === 6 * (grid[0] - 1) * (grid[1] - 1);
      const isFull = isWhole && model.vertices === grid[0] * grid[1] && a + b + c === grid[0] + 1;
      mesh = new Mesh(this.gl, model, isFull ? grid : undefined);
      await mesh.loadTextures([model.color, model.normal]);
    } catch (error) {
      // A build may have replaced the file meanwhile, and then a new manifest follows.
      console.warn(error);
    }
    this.#forget((other) => other === file);
    this.loaded.set(file, { version, mesh });
    this.#forget((other) => !this.hashes.has(other));
    this.loading.delete(file);
    this.onChange();
  }

  /** @param {(file: string) => boolean} isGone */
  #forget(isGone) {
    for (const file of [...this.loaded.keys()].filter(isGone)) {
      this.loaded.get(file)?.mesh?.dispose();
      this.loaded.delete(file);
    }
  }

  /**
   * @param {string} file
   * @returns {Promise<ArrayBuffer>}
   */
  async #read(file) {
    const response = await fetch(
      `/terrains/${[...this.name.split("/"), file].map(encodeURIComponent).join("/")}`,
    );
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    return response.arrayBuffer();
  }
}

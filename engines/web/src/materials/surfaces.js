// The surfaces as the layers of two array textures, so that one shader can blend any number.

import { DataArrayTexture, RepeatWrapping, SRGBColorSpace } from "three";

import { layerSide } from "#view/shaders/surface.js";
import { IMAGE_COPIES, filtered, sum, surfaceRequest } from "../loading/requests.js";

/** @import { SurfaceEntry } from "#view/shaders/surface.js" */
/** @import { Context } from "../stream.js" */

/** So much is copied between two looks at the clock. */
const SLICE_BYTES = 2 ** 18;

export class SurfaceLayers {
  /** @type {DataArrayTexture[]} Colour with height, and normal with roughness. */
  textures = [];
  /** @type {(SurfaceEntry | undefined)[]} What each layer holds. */
  loaded = [];
  /** It changes whenever those do. */
  revision = 0;
  /** @type {string[]} For each layer, the key of the request that it has or is being given. */
  #keys = [];
  /** @type {Iterator<void>[]} */
  #copies = [];

  get isBusy() {
    return this.#copies.length > 0;
  }

  get bytes() {
    return Math.ceil(IMAGE_COPIES * sum(this.textures.map(({ image }) => image.data?.length ?? 0)));
  }

  /** @type {(context: Context, names: Set<string | undefined>) => void} Asks for those so named. */
  want({ store, manifest: { surfaces, files } }, names) {
    if (!surfaces.some(({ name }) => names.has(name))) return;
    const side = layerSide(surfaces);
    const { width, depth } = this.textures[0]?.image ?? {};
    if (width !== side || depth !== surfaces.length) this.#allocate(side, surfaces.length);
    for (const [layer, surface] of surfaces.entries()) {
      const request = surfaceRequest(files, surface, side);
      if (!names.has(surface.name) || this.#keys[layer] === request.key) continue;
      const { value } = store.want(request, { isUrgent: true });
      if (!value) continue;
      this.#keys[layer] = request.key;
      this.#copies.push(this.#copy(value.layers, layer, surface));
    }
  }

  /** @param {number} deadline Until then, and at least for one slice, it fills layers. */
  work(deadline) {
    do {
      if (this.#copies[0]?.next().done) this.#copies.shift();
    } while (this.isBusy && performance.now() < deadline);
  }

  dispose() {
    for (const texture of this.textures) texture.dispose();
  }

  /** @type {(side: number, layers: number) => void} */
  #allocate(side, layers) {
    this.dispose();
    this.textures = [0, 1].map(() => {
      const texture = new DataArrayTexture(
        new Uint8Array(4 * side * side * layers),
        side,
        side,
        layers,
      );
      texture.wrapS = texture.wrapT = RepeatWrapping;
      texture.addLayerUpdate(0);
      return filtered(texture);
    });
    this.textures[0].colorSpace = SRGBColorSpace;
    [this.loaded, this.#keys, this.#copies] = [[], [], []];
    this.revision++;
  }

  /**
   * @param {Uint8Array[]} sources One for each texture.
   * @param {number} layer
   * @param {SurfaceEntry} surface
   */
  *#copy(sources, layer, surface) {
    for (const [index, source] of sources.entries()) {
      for (let at = 0; at < source.length; at += SLICE_BYTES) {
        const slice = source.subarray(at, at + SLICE_BYTES);
        this.textures[index].image.data?.set(slice, layer * source.length + at);
        yield;
      }
    }
    for (const texture of this.textures) {
      texture.addLayerUpdate(layer);
      texture.needsUpdate = true;
    }
    this.loaded[layer] = surface;
    this.revision++;
  }
}

// One level of detail of a model or of the game's scene, as a batch with its materials.

import { idOf } from "../identity.js";
import { imageRequest, meshRequest } from "../loading/requests.js";
import { isPending } from "../loading/store.js";
import { variationOf } from "../manifest.js";
import { coverMaterial } from "../materials/cover.js";
import { asTranslucent, shadowMaterial } from "../materials/cut_out.js";
import { gltfMaterial } from "../materials/gltf.js";
import { Batch } from "./batch.js";
import { sceneLevels } from "./scene_levels.js";

/** @import { Material, Object3D } from "three" */
/** @import { ImageFile, Primitive } from "../loading/requests.js" */
/** @import { Entry, Resource } from "../loading/store.js" */
/** @import { Context } from "../stream.js" */
/** @import { Part } from "./batch.js" */
/** @typedef {{ range: number, ground_color: number }} CoverStyle */
/** @typedef {{ model?: string, number: number, scene?: Object3D, cover?: CoverStyle }} Source */
/** @typedef {Resource & { batch?: Batch }} Level It has no batch if its files have failed. */

/** @type {(context: Context, source: Source, lod: number) => Entry<Level> | undefined} Once it has loaded. */
export function wantLevel(context, { model, number, scene, cover }, lod) {
  const { store, manifest } = context;
  if (scene) {
    const own = wantScene(context, scene);
    const name = `level ${JSON.stringify([lod, cover])}`;
    return store.derive(name, [own], () => levelOf(own.value.levels[lod].parts, [], cover));
  }
  const lods = variationOf(manifest, model, number)?.lods ?? [];
  const { file, error } = lods[lod];
  const urgency = { isUrgent: lod === lods.length - 1 };
  const mesh = store.want(meshRequest(manifest.files, file, { isModel: true }), urgency);
  const primitives = mesh.value?.primitives ?? [];
  const images = primitives.map(({ material }) =>
    material.images.map((image) => store.want(imageRequest(manifest.files, image), urgency)),
  );
  const inputs = [mesh, ...images.flat()];
  if (inputs.some(isPending)) return undefined;
  return store.derive(`level ${JSON.stringify([error, cover])}`, inputs, () => {
    if (!mesh.value || !primitives.every((it, at) => isDrawable(it, images[at]))) return {};
    const parts = primitives.map((it, at) => partOf(it, images[at], cover ? undefined : error));
    const owned = parts.flatMap(({ material, shadow }) => [material, shadow ?? []].flat());
    return levelOf(parts, owned, cover);
  });
}

/**
 * @param {Context} context
 * @param {Object3D} scene
 */
export const wantScene = ({ store }, scene) =>
  store.derive(`scene ${idOf(scene)}`, [], () => sceneLevels(scene));

/** @type {(primitive: Primitive, images: Entry<ImageFile>[]) => boolean} Without its image, a cut-out is a solid card. */
function isDrawable({ material }, images) {
  const hasColors = material.images.every(({ slot }, at) => slot !== "color" || images[at].value);
  return hasColors || material.alpha === "OPAQUE";
}

/** @type {(primitive: Primitive, images: Entry<ImageFile>[], error?: number) => Part} Cover, which casts no shadow, has no `error`. */
function partOf(primitive, images, error) {
  const { geometry } = primitive;
  const material = gltfMaterial(primitive, images);
  if (primitive.material.alpha !== "MASK" || error === undefined) return { geometry, material };
  return { geometry, material: asTranslucent(material), shadow: shadowMaterial(error) };
}

/** @type {(parts: Part[], owned: Material[], cover?: CoverStyle) => Level} It disposes of `owned`. */
function levelOf(parts, owned, cover) {
  const drawn = cover ? parts.map((part) => coverPart(part, cover)) : parts;
  const copies = cover ? drawn.flatMap(({ material }) => material) : [];
  const batch = new Batch(drawn, { isCover: cover !== undefined });
  return { batch, dispose: () => [batch, ...owned, ...copies].forEach((it) => it.dispose()) };
}

/** @type {(part: Part, style: CoverStyle) => Part} */
function coverPart({ geometry, material }, style) {
  /** @param {Material} source */
  const dressed = (source) => coverMaterial(source, style);
  return {
    geometry,
    material: Array.isArray(material) ? material.map(dressed) : dressed(material),
  };
}

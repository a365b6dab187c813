// A mesh's own glTF material.

import { DoubleSide, FrontSide, MeshStandardMaterial } from "three";

import { asCutOut } from "./cut_out.js";

/** @import { Slot } from "#view/read/gltf.js" */
/** @import { ImageFile, Primitive } from "../loading/requests.js" */
/** @import { Entry } from "../loading/store.js" */

/** @type {Record<Slot, string[]>} The fields of three.js's material that take each image. */
const FIELDS = {
  color: ["map"],
  normal: ["normalMap"],
  metallicRoughness: ["metalnessMap", "roughnessMap"],
  emissive: ["emissiveMap"],
  occlusion: ["aoMap"],
};

/** @type {(primitive: Primitive, images: Entry<ImageFile>[]) => MeshStandardMaterial} With an entry for each of its images. */
export function gltfMaterial({ material: source, attributes }, images) {
  const { name, color, alpha } = source;
  const material = new MeshStandardMaterial({
    name,
    opacity: color[3],
    roughness: source.roughness,
    metalness: source.metallic,
    transparent: alpha === "BLEND",
    depthWrite: alpha !== "BLEND",
    side: source.isDoubleSided ? DoubleSide : FrontSide,
    vertexColors: "color" in attributes,
    flatShading: !attributes.normal,
  });
  material.color.fromArray(color);
  material.emissive.fromArray(source.emissive);
  // glTF's v runs down, and so does the bitangent that three.js derives from it.
  if (!attributes.tangent) material.normalScale.y = -1;
  for (const [at, image] of images.entries()) {
    for (const field of FIELDS[source.images[at].slot]) {
      Object.assign(material, { [field]: image.value?.texture ?? null });
    }
  }
  return alpha === "MASK" ? asCutOut(material, source.cutoff) : material;
}

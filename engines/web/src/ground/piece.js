// A node at one level of detail: its ground, rock, water and roads as meshes, and its placements.

import { BufferAttribute, Group, Mesh } from "three";

import { isRock } from "#view/shaders/rock.js";
import { boxOf, imageRequest, meshRequest } from "../loading/requests.js";
import { isPending } from "../loading/store.js";
import { gltfMaterial } from "../materials/gltf.js";
import { idOf } from "../identity.js";
import { gameMaterial } from "../settings.js";
import { filesOf } from "./node_files.js";

/** @import { Material } from "three" */
/** @import { ImageFile, MapFile, MeshFile, PlacementFile, Primitive, SplatFiles } from "../loading/requests.js" */
/** @import { Entry, Request, Resource } from "../loading/store.js" */
/** @import { Node } from "../manifest.js" */
/** @import { Settings, TileMaps } from "../settings.js" */
/** @import { Context } from "../stream.js" */
/**
 * @typedef {object} PieceFiles Any may be missing or have failed.
 * @property {MeshFile} [ground]
 * @property {MapFile} [color]
 * @property {MapFile} [shade]
 * @property {MapFile} [normal]
 * @property {SplatFiles} [splats]
 * @property {MeshFile} [water]
 * @property {MeshFile} [roads]
 * @property {PlacementFile} [placements]
 */
/**
 * @typedef {Resource & PieceFiles & { node: Node, lod: number, object: Group }} Piece
 *   `lod` is its index in the recipe.
 */

/**
 * Asks for a piece's files, and gives it once none of them is still to come.
 * @param {Context} context
 * @param {Node} node
 * @param {number} lod An index of the node's `lods`.
 * @param {{ isUrgent: boolean }} urgency
 * @returns {(Entry<Piece> & { value: Piece }) | undefined}
 */
export function wantPiece(context, node, lod, urgency) {
  const { store, manifest, settings } = context;
  const { lods, color, shade, splats, water, roads, placements } = filesOf(node, manifest);
  /** @type {Record<keyof PieceFiles, Request<any> | undefined>} */
  const requests = { ...lods[lod], color, shade, splats, water, roads, placements };
  const entries = Object.values(requests).map((request) => request && store.want(request, urgency));
  if (entries.some(isPending)) return undefined;

  /** @type {PieceFiles} */
  const files = Object.fromEntries(
    Object.keys(requests).map((name, at) => [name, entries[at]?.value]),
  );
  const unmapped = color || splats ? [] : (files.ground?.primitives ?? []);
  const images = unmapped.map(({ material }) =>
    material.images.map((image) => store.want(imageRequest(node.files, image), urgency)),
  );
  if (images.flat().some(isPending)) return undefined;

  const { index } = node.lods[lod];
  const name = `piece ${node.address} ${index} ${materialIds(settings)}`;
  const piece = store.derive(name, [...entries, ...images.flat()], () => {
    const dresser = new Dresser(context, mapsOf(node, files));
    dresser.addGround(files, images);
    dresser.add("water", files.water, () => context.look.water);
    dresser.add("roads", files.roads, (primitive) => context.look.roads.of(primitive));
    return { ...files, node, lod: index, object: dresser.object, dispose: () => dresser.dispose() };
  });
  // A rebuild may change what the piece does not hold, such as its cover.
  piece.value.node = node;
  return piece;
}

/** @type {(context: Context) => Entry<Resource & { object: Group }> | undefined} The sea past the border. */
export function wantHorizon(context) {
  const { store, manifest, settings, look } = context;
  if (!manifest.horizon) return undefined;
  const file = store.want(meshRequest(manifest.files, manifest.horizon), { isUrgent: true });
  if (isPending(file)) return undefined;
  return store.derive(`horizon ${materialIds(settings)}`, [file], () => {
    const dresser = new Dresser(context, { bounds: boxOf(manifest.bounds) });
    dresser.add("water", file.value, () => look.horizon);
    return { object: dresser.object, dispose: () => dresser.dispose() };
  });
}

/** Makes meshes, with our materials or the game's. */
class Dresser {
  object = new Group();
  #context;
  #maps;
  /** @type {(() => void)[]} */
  #releases = [];

  /**
   * @param {Context} context
   * @param {TileMaps} maps
   */
  constructor(context, maps) {
    this.#context = context;
    this.#maps = maps;
    this.object.matrixAutoUpdate = false;
  }

  /** @type {(files: PieceFiles, images: Entry<ImageFile>[][]) => void} With the images of each primitive. */
  addGround({ ground, color, splats }, images) {
    const { look, settings } = this.#context;
    if (!ground) return;
    const { origin, primitives } = ground;
    for (const [at, primitive] of primitives.entries()) {
      const part = isRock(primitive) ? "rock" : "ground";
      if (gameMaterial(settings, part)) addMissingUvs(primitive, origin);
      this.add(part, { origin, primitives: [primitive] }, () => {
        if (color || splats) {
          const material = look.ground.take(this.#maps, origin, primitive);
          this.#releases.push(() => look.ground.release(material));
          return material;
        }
        const material = gltfMaterial(primitive, images[at] ?? []);
        this.#releases.push(() => material.dispose());
        return material;
      });
    }
  }

  /**
   * @param {keyof Settings["materials"]} part
   * @param {MeshFile | undefined} file
   * @param {(primitive: Primitive) => Material} materialOf
   */
  add(part, file, materialOf) {
    if (!file) return;
    const games = gameMaterial(this.#context.settings, part);
    for (const primitive of file.primitives) {
      const mesh = new Mesh(primitive.geometry, materialOf(primitive));
      mesh.name = part;
      mesh.position.fromArray(file.origin);
      mesh.userData.castsNoShadow = part === "water";
      if (part === "rock") mesh.userData.rock = primitive.material.extras?.rock;
      if (games) mesh.material = typeof games === "function" ? games(mesh, this.#maps) : games;
      mesh.updateMatrix();
      mesh.matrixAutoUpdate = false;
      this.object.add(mesh);
      this.#releases.push(() => mesh.dispose());
    }
  }

  dispose() {
    this.object.removeFromParent();
    for (const release of this.#releases) release();
  }
}

/** @type {(settings: Settings) => string} */
const materialIds = ({ materials: { ground, rock, water, roads } }) =>
  `${[ground, rock, water, roads].map(idOf)}`;

/** @type {(node: Node, files: PieceFiles) => TileMaps} */
function mapsOf({ bounds }, { color, shade, normal, splats }) {
  return {
    bounds: boxOf(bounds),
    color: color?.texture,
    shade: shade?.texture,
    normal: normal?.texture,
    splats: splats?.texture,
  };
}

/** @type {(primitive: Primitive, origin: number[]) => void} They are the terrain's x and z. */
function addMissingUvs({ geometry, attributes }, origin) {
  if (geometry.hasAttribute("uv")) return;
  const positions = attributes.position.values;
  const uvs = new Float32Array((2 * positions.length) / 3);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    uvs[2 * vertex] = origin[0] + positions[3 * vertex];
    uvs[2 * vertex + 1] = origin[2] + positions[3 * vertex + 2];
  }
  geometry.setAttribute("uv", new BufferAttribute(uvs, 2));
}

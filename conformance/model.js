// A glTF file as the Khronos validator and three.js see it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";

import { validateBytes } from "gltf-validator";
import { Mesh, Raycaster, Texture, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const WARNING = 1;

// three.js reports the progress of a fetch with this class, which Node lacks.
Object.assign(globalThis, { ProgressEvent: Event, self: globalThis });

/**
 * @param {string} file
 * @param {string} uri
 */
const beside = (file, uri) => readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)));

/**
 * Fails on any error or warning.
 * @param {string} file
 */
export async function validate(file) {
  const report = await validateBytes(new Uint8Array(readFileSync(file)), {
    externalResourceFunction: async (uri) => new Uint8Array(beside(file, uri)),
  });
  assert.deepEqual(
    report.issues.messages.filter((issue) => issue.severity <= WARNING),
    [],
    file,
  );
}

/**
 * The file's mesh, placed in the world.
 * @param {string} file
 * @returns {Promise<Mesh>}
 */
export async function load(file) {
  const mesh = await meshOf(file);
  assert(mesh, `${file} has no mesh`);
  return mesh;
}

/**
 * The same, for a file whose scene may be empty.
 * @param {string} file
 * @returns {Promise<Mesh | undefined>}
 */
export async function meshOf(file) {
  return (await meshesOf(file))[0];
}

/**
 * One for each of the file's materials.
 * @param {string} file
 */
export async function meshesOf(file) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register(() => ({ name: "no images", loadTexture: async () => new Texture() }));
  loader.manager.setURLModifier((uri) => `data:;base64,${beside(file, uri).toString("base64")}`);
  const { scene } = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  scene.updateMatrixWorld(true);
  return scene.getObjectsByProperty("isMesh", true).filter((mesh) => mesh instanceof Mesh);
}

/**
 * Where a ray first meets a front face. Reversed winding makes it miss.
 * @param {Mesh} mesh
 * @param {number[]} from
 * @param {number[]} direction
 * @returns {Vector3 | undefined}
 */
export function cast(mesh, from, direction = [0, -1, 0]) {
  return new Raycaster(new Vector3(...from), new Vector3(...direction)).intersectObject(mesh)[0]
    ?.point;
}

// Checks every mesh in an asset folder: `node assets.js FOLDER`.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { Box3, Triangle, Vector3 } from "three";

import { readPrimitives } from "../crates/orogen-editor/page/view/read/gltf.js";
import { cast, load, meshOf, meshesOf, validate } from "./model.js";
import { readScatter } from "./placements.js";

/**
 * @typedef {{ min: number[], max: number[] }} Bounds
 * @typedef {{ file: string, triangles: number, error: number, skirt?: number }} MeshFile
 * @typedef {{ bounds: Bounds, lods: MeshFile[], collider?: MeshFile }} Tile
 * @typedef {object} Manifest
 * @property {string} kind
 * @property {Bounds} bounds
 * @property {number[]} resolution
 * @property {number} [tile_cells]
 * @property {Tile[]} tiles
 * @property {{ bounds: Bounds, mesh: MeshFile, water?: string, placements?: string }[]} [far_tiles]
 * @property {{ kind: string, file: string, count?: number }[]} [data]
 * @property {{ name: string }[]} files
 * @typedef {(column: number, row: number) => number} Heights
 */

/** Metres allowed for rounding, and for a ray that passes just beside a sample. */
const SLACK = 0.03;
const NUDGE = 1e-4;
const RAYS = 6;
/** The kinds of `data` that are meshes. */
const OVERLAYS = ["water", "horizon", "roads", "roads_collider"];

/**
 * Points that a terrain passes through because its recipe says so, as x, y and z.
 * @type {Record<string, number[][]>}
 */
const DESIGNED = {
  mountain: [
    [1024, 700, 1024],
    [1536, 520, 1536],
    [512, 240, 1536],
    [1536, 260, 512],
  ],
  stack: [[50, 30, 50]],
};

/**
 * The terrain's R32 heightmap, if it has one.
 * @param {string} folder
 * @param {Manifest} manifest
 * @returns {Heights | undefined}
 */
function heightmap(folder, { files, resolution }) {
  const name = `${path.basename(folder)}_height.r32`;
  if (!files.some((file) => file.name === name)) return undefined;
  const bytes = readFileSync(path.join(folder, name));
  return (column, row) => bytes.readFloatLE(4 * (row * resolution[0] + column));
}

/**
 * Downward rays at samples hit within the mesh's stated error of the heightmap.
 * @param {import("three").Mesh} mesh
 * @param {Manifest} manifest
 * @param {Bounds} bounds
 * @param {MeshFile} entry
 * @param {Heights | undefined} heights
 */
function checkGrid(mesh, manifest, { min, max }, { file, error }, heights) {
  const { min: corner, max: farCorner } = manifest.bounds;
  const [dx, dz] = [0, 1].map(
    (axis) => (farCorner[2 * axis] - corner[2 * axis]) / (manifest.resolution[axis] - 1),
  );
  for (let ray = 1; ray <= RAYS; ray++) {
    const column = Math.floor(
      (min[0] - corner[0] + (max[0] - min[0]) * ((ray * 0.7549) % 1)) / dx + NUDGE,
    );
    const row = Math.floor(
      (min[2] - corner[2] + (max[2] - min[2]) * ((ray * 0.5698) % 1)) / dz + NUDGE,
    );
    const [x, z] = [
      Math.max(corner[0] + column * dx, min[0]),
      Math.max(corner[2] + row * dz, min[2]),
    ];
    const hit = cast(mesh, [x + NUDGE, max[1] + 1, z + 2 * NUDGE]);
    assert(hit, `${file}: a ray misses at sample ${column}, ${row}`);
    const off = heights
      ? Math.abs(hit.y - heights(column, row))
      : Math.max(min[1] - hit.y, hit.y - max[1]);
    assert(off <= error + SLACK, `${file}: ${off} m off at sample ${column}, ${row}`);
  }
}

/**
 * All meshes that have a side on one stretch of a tile border decode to the same vertices there.
 * @param {import("three").Mesh} mesh
 * @param {Box3} box
 * @param {Map<string, string>} sides
 * @param {string} file
 */
function checkSeams(mesh, box, sides, file) {
  const { position, normal } = mesh.geometry.attributes;
  const places = Array.from({ length: position.count }, (_, vertex) =>
    new Vector3()
      .fromBufferAttribute(position, vertex)
      .applyMatrix4(mesh.matrixWorld)
      .toArray()
      .map(Math.fround),
  );
  for (const [axis, end] of /** @type {const} */ ([
    [0, box.min],
    [0, box.max],
    [2, box.min],
    [2, box.max],
  ])) {
    const line = Math.fround(end.getComponent(axis));
    const vertices = places.flatMap((place, vertex) =>
      place[axis] === line
        ? [`${place} ${new Vector3().fromBufferAttribute(normal, vertex).toArray()}`]
        : [],
    );
    const side = `${axis} ${line.toFixed(1)} ${box.min.getComponent(2 - axis).toFixed(1)}`;
    const found = vertices.sort().join("\n");
    assert(
      vertices.length >= 2 && (sides.get(side) ?? found) === found,
      `${file}: the seam at ${side} is open`,
    );
    sides.set(side, found);
  }
}

/**
 * The live view's own reader finds the same indices and position bytes as three.js.
 * @param {string} folder
 * @param {string} file
 * @param {import("three").Mesh} mesh
 */
async function checkPageReader(folder, file, { geometry }) {
  const [model] = await readPrimitives(
    file,
    async (name) => new Uint8Array(readFileSync(path.join(folder, name))).buffer,
  );
  assert(model, `${file}: no mesh`);
  const { buffer, byteOffset, byteLength } = geometry.attributes.position.array;
  assert(
    Buffer.from(buffer, byteOffset, byteLength).equals(model.attributes.POSITION.bytes),
    `${file}: positions`,
  );
  assert(
    geometry.index?.array.every((index, at) => index === model.indices?.[at]),
    `${file}: indices`,
  );
}

/**
 * A mesh of water or roads is valid, has what its shader reads, and is seen from above.
 * @param {string} file
 * @param {string} kind
 */
async function checkOverlay(file, kind) {
  await validate(file);
  const mesh = await meshOf(file);
  // A dry tile's water is an empty scene.
  if (!mesh && kind === "water") return;
  assert(mesh, `${file} has no mesh`);
  const { attributes, index } = mesh.geometry;
  if (kind !== "roads_collider") assert(attributes.normal && attributes.uv, `${file}: attributes`);
  if (kind === "water") assert(attributes.uv1, `${file}: depths`);
  assert(index, `${file}: indices`);
  for (let first = 0; first < index.count; first += 3) {
    const triangle = new Triangle().setFromAttributeAndIndices(
      attributes.position,
      index.getX(first),
      index.getX(first + 1),
      index.getX(first + 2),
    );
    if (triangle.getNormal(new Vector3()).y > 0) return;
  }
  assert.fail(`${file}: no face looks up`);
}

/**
 * @param {string} folder
 * @returns {Promise<number>} The number of meshes checked.
 */
async function checkTerrain(folder) {
  const name = path.basename(folder);
  /** @type {Manifest} */
  const manifest = JSON.parse(readFileSync(path.join(folder, `${name}.json`), "utf8"));
  const heights = heightmap(folder, manifest);
  const hasHoles = manifest.data?.some(({ kind }) => kind === "holes");
  const sides = new Map();
  let checked = 0;
  for (const { kind, file, count } of manifest.data ?? []) {
    if (["scene", "rock", "navmesh"].includes(kind)) await validate(path.join(folder, file));
    if (kind === "scatter")
      assert.equal(Object.values(readScatter(path.join(folder, file))).flat().length, count, file);
    if (!OVERLAYS.includes(kind)) continue;
    await checkOverlay(path.join(folder, file), kind);
    checked++;
  }
  for (const { bounds, mesh: entry, water, placements } of manifest.far_tiles ?? []) {
    await validate(path.join(folder, entry.file));
    const mesh = await load(path.join(folder, entry.file));
    assert.equal(mesh.geometry.index?.count, 3 * entry.triangles, entry.file);
    const box = new Box3().setFromObject(mesh, true);
    const max = box.max.toArray();
    checkGrid(mesh, manifest, { min: box.min.toArray(), max }, entry, heights);
    assert(max[1] >= bounds.max[1] - entry.error, `${entry.file}: bounds`);
    if (water) await checkOverlay(path.join(folder, water), "water");
    if (placements) assert.notDeepEqual(readScatter(path.join(folder, placements)), {}, placements);
    checked++;
  }
  for (const { bounds, lods, collider } of manifest.tiles) {
    for (const entry of collider ? [...lods, collider] : lods) {
      await validate(path.join(folder, entry.file));
      if (hasHoles && entry.triangles === 0) continue;
      const meshes = await meshesOf(path.join(folder, entry.file));
      const counts = meshes.map(({ geometry }) => geometry.index?.count ?? 0);
      assert.equal(
        counts.reduce((a, b) => a + b),
        3 * entry.triangles,
        entry.file,
      );
      const [mesh] = meshes;
      await checkPageReader(folder, entry.file, mesh);
      checked++;
      // Holes cut bounds and sides short, and rays fall through them. `fitting.js` checks rock.
      if (hasHoles || meshes.length > 1) continue;
      const box = new Box3().setFromObject(mesh, true);
      const found = [box.min.x, box.min.z, box.max.x, box.max.z];
      const listed = [bounds.min[0], bounds.min[2], bounds.max[0], bounds.max[2]];
      assert(
        found.every((value, side) => Math.abs(value - listed[side]) <= SLACK),
        `${entry.file}: bounds`,
      );

      const [x, , z] = bounds.min.map((low, axis) => low + 0.49 * (bounds.max[axis] - low));
      if (manifest.kind === "grid")
        checkGrid(
          mesh,
          manifest,
          { min: box.min.toArray(), max: box.max.toArray() },
          entry,
          heights,
        );
      if (manifest.tile_cells && !entry.skirt && entry !== collider)
        checkSeams(mesh, box, sides, entry.file);
      if (manifest.kind === "mesh")
        assert(cast(mesh, [x, box.max.y + 1, z]), `${entry.file}: a ray misses`);
      if (manifest.kind === "profile") {
        assert(
          cast(mesh, [x, box.min.y + SLACK, box.max.z + 1], [0, 0, -1]),
          `${entry.file}: it faces away`,
        );
      }
      for (const [x, y, z] of DESIGNED[name] ?? []) {
        const hit = cast(mesh, [x + NUDGE, y + 1000, z + 2 * NUDGE]);
        assert(hit && Math.abs(hit.y - y) <= SLACK, `${entry.file}: ${hit?.y} in place of ${y}`);
      }
    }
  }
  return checked;
}

const root = process.argv[2];
const manifests = readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
  (file) => path.basename(file) === `${path.basename(path.dirname(file))}.json`,
);
let meshes = 0;
for (const manifest of manifests)
  meshes += await checkTerrain(path.join(root, path.dirname(manifest)));
assert(meshes > 0, `there are no meshes in ${root}`);
console.log(
  `${meshes} meshes of ${manifests.length} terrains are valid, and rays hit where they should.`,
);

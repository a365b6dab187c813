// Holds the packed materials and cover to `fixtures`, which tests in Rust hold to the references.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";

import { toLinear } from "../../../../crates/orogen-editor/page/view/shaders/surface.js";
import { add, cross, normalize, scale } from "../../../../crates/orogen-editor/page/view/vector.js";
import { CraftedTerrain, levelTile } from "../support/crafted.js";
import { CHECKOUT, readJson } from "../support/game_folder.js";
import { assertNear } from "../support/session.js";

const SHADING = path.join(CHECKOUT, "fixtures/shading");
const POINTS = readJson(SHADING, "points.json");
const EXPECTED = readJson(SHADING, "expected.json");
/** A GPU keeps mipmaps in 8 bits, and so are a tile's weights and colours. Water has no images. */
const TOLERANCES = { ground: 0.02, roads: 0.02, water: 0.002 };
const UNUSED = POINTS.materials.findIndex(({ name }) => name === "unused");
const CORNERS = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];

export const REFERENCES = {
  async "the materials shade as the reference does, wherever their anchor is"(session, context) {
    const points = writeProbedTerrain(session.folder);
    await openProbed(session, "probed");
    for (const eye of [
      [0, 0, 0],
      [2600, 0, -3100],
    ]) {
      await session.call("look", eye, [1, 0, 1]);
      for (const [kind, tolerance] of Object.entries(TOLERANCES)) {
        const found = await probeEach(session, kind, points[kind]);
        const errors = EXPECTED[kind].map((row, at) => {
          // The amount of foam is not handed on.
          const handedOn = row.slice(0, 8);
          assertNear(found[at], handedOn, tolerance);
          return Math.max(...handedOn.map((value, column) => Math.abs(value - found[at][column])));
        });
        context.diagnostic(`the largest error of ${kind} is ${Math.max(...errors).toFixed(4)}`);
      }
    }
  },

  async "rock shades as ground with the same weights and colour does"(session) {
    const terrain = new CraftedTerrain(session.folder, "rocky");
    const tiles = POINTS.ground.map((point, at) => rockTile(terrain, point, `rock${at}`));
    terrain.finish(tiles, surfacesOf(terrain));
    await openProbed(session, "rocky");
    await session.call("look", [0, 0, 0], [1, 0, 1]);
    const found = await probeEach(session, "rock", POINTS.ground);
    for (const [at, row] of EXPECTED.ground.entries())
      assertNear(found[at], row.slice(0, 8), TOLERANCES.ground);
  },

  async "65 km from the origin, pixels a millimetre apart differ"(session) {
    const terrain = new CraftedTerrain(session.folder, "distant");
    const position = [65000, 3, 65300];
    const point = { ...POINTS.ground[0], ...POINTS.water[0], position, depth: 5, footprint: 0.5 };
    const water = terrain.addQuad("water", waterQuad(point));
    terrain.finish([{ ...groundTile(terrain, point, "ground"), water }], surfacesOf(terrain));
    await openProbed(session, "distant");
    await session.call("lookDown", position, 2);
    for (const kind of ["ground", "water"]) {
      const [row] = await probeEach(session, kind, [{ ...point, footprint: 0.001 }], 200);
      // Positions in 32 bits would give runs of four or eight.
      const distinct = new Set(row.map(String)).size;
      assert(distinct > 190, `${kind} has ${distinct} values in ${row.length} pixels`);
    }
  },

  async "cover stands where the reference puts it"(session) {
    for (const { rule, map, min, max, instances } of readJson(CHECKOUT, "fixtures/cover.json")) {
      const terrain = new CraftedTerrain(session.folder, "covered");
      const corner = map.first.map((texel, axis) => texel * rule.texel[axis]);
      const size = [map.width, map.height].map((texels, axis) => (texels - 1) * rule.texel[axis]);
      const pixels = map.pixels.flatMap((byte, at) => (at % 3 === 2 ? [byte, 255] : byte));
      const cover = [terrain.addPng("cover.png", map.width, pixels)];
      terrain.finish([{ ...levelTile(terrain, "ground", corner, size), cover }], {
        cover: [{ ...rule, range: 500 }],
      });
      await session.open("covered");
      await session.run(
        (name) =>
          void (game.terrain.settings.scenes[name] = new THREE.Mesh(new THREE.BoxGeometry())),
        rule.name,
      );
      await session.call(
        "lookDown",
        [corner[0] + size[0] / 2, 0, corner[1] + size[1] / 2],
        1.2 * Math.max(...size),
      );
      const drawn = await session.run(() =>
        game.instances("cover").map(({ elements }) => elements),
      );
      const found = drawn
        .map((matrix) => [matrix[12], matrix[14], matrix[0], matrix[8]])
        .filter(([x, z]) => x >= min[0] && x < max[0] && z >= min[1] && z < max[1]);
      const expected = instances.map(({ x, z, rotation, scale }) => {
        const radians = (rotation * Math.PI) / 180;
        return [x, z, scale * Math.cos(radians), scale * Math.sin(radians)];
      });
      const [sorted, wanted] = [found, expected].map((list) =>
        list.sort((a, b) => a[0] - b[0]).flat(),
      );
      assert.equal(found.length, expected.length, rule.name);
      assertNear(sorted, wanted, 1e-4);
    }
  },
};

async function openProbed(session, name) {
  await session.open(name);
  await session.run(async () => {
    const { reporting } = await import("./probe.js");
    game.terrain.settings.materials = { ground: reporting, roads: reporting, water: reporting };
  });
}

function probeEach(session, kind, points, pixels = 1) {
  return session.run(
    async (kind, points, pixels) => {
      const { probe } = await import("./probe.js");
      return points.map((point) => {
        game.terrain.settings.time = point.time ?? 0;
        game.terrain.update(game.camera, game.renderer);
        const mesh = game
          .meshes(kind)
          .find(({ position }) => position.equals(new THREE.Vector3(...point.position)));
        const row = probe(mesh, point, pixels);
        return pixels === 1 ? row[0] : row;
      });
    },
    kind,
    points,
    pixels,
  );
}

/** A tile for each of the ground's points. The first ones also hold a point of road and of water. */
function writeProbedTerrain(folder) {
  const terrain = new CraftedTerrain(folder, "probed");
  const roads = POINTS.roads.map((point, at) => ({ ...point, position: [at, 0, 0] }));
  const tiles = POINTS.ground.map((point, at) => ({
    ...groundTile(terrain, point, `ground${at}`),
    roads: roads[at] && terrain.addQuad(`road${at}`, roadQuad(roads[at])),
    water: POINTS.water[at] && terrain.addQuad(`water${at}`, waterQuad(POINTS.water[at])),
  }));
  terrain.finish(tiles, surfacesOf(terrain));
  return { ...POINTS, roads };
}

function surfacesOf(terrain) {
  const { surfaces, materials } = POINTS;
  const files = surfaces.flatMap((it) => [it.color, it.normal, it.height_roughness]);
  for (const file of files) terrain.add(file, readFileSync(path.join(SHADING, file)));
  return { surfaces, materials };
}

/** The point's strongest material is the rock's own, and the ground's maps hold the rest. */
function rockTile(terrain, point, stem) {
  const own = Math.max(...point.weights);
  const strongest = point.weights.indexOf(own);
  const weights = point.weights.map((weight, at) =>
    own === 1 ? Number(at === UNUSED) : (Number(at !== strongest) * weight) / (1 - own),
  );
  const quad = quadAround(point);
  quad.attributes.COLOR_0 = Array(4).fill([...scale(point.baked, 1 + (1 - own) / 2), own]);
  const up = point.normal[1];
  const rock = [up > 0.85 ? UNUSED : strongest, up < 0.6 ? UNUSED : strongest];
  const ground = { ...point, weights, baked: scale(point.baked, 1 - own / 2) };
  return groundTile(terrain, ground, stem, { ...quad, extras: { rock } });
}

function groundTile(terrain, point, stem, quad = quadAround(point)) {
  const { position, footprint, weights, baked } = point;
  const evenMap = (name, texel) =>
    terrain.addPng(`${stem}_${name}.png`, 2, Array(4).fill(texel).flat());
  const bytes = Array.from({ length: 8 }, (_, material) =>
    Math.round(255 * (weights[material] ?? 0)),
  );
  return {
    ground: terrain.addQuad(stem, quad),
    bounds: { min: add(position, [1, 1, 1], -footprint), max: add(position, [1, 1, 1], footprint) },
    color: evenMap("color", [...baked.map(toSrgb), 255]),
    splats: [evenMap("splat0", bytes.slice(0, 4)), evenMap("splat1", bytes.slice(4))],
  };
}

function roadQuad(point) {
  const { color, surface } = POINTS.materials[point.material];
  const { mean } = POINTS.surfaces.find(({ name }) => name === surface);
  const tint = color.map((byte, channel) => toLinear(byte) / toLinear(mean[channel]));
  const quad = quadAround(point);
  const along = (corner, axis) =>
    corner.reduce((sum, value, at) => sum + value * point.axes[axis][at], 0);
  quad.attributes.TEXCOORD_0 = quad.attributes.POSITION.map((corner) =>
    point.uv.map((start, axis) => start + along(corner, axis)),
  );
  return { ...quad, extras: { surface, tint } };
}

function waterQuad(point) {
  const quad = quadAround(point);
  quad.attributes.TEXCOORD_0 = Array(4).fill(point.flow);
  quad.attributes.TEXCOORD_1 = Array(4).fill([point.depth, point.speed]);
  return quad;
}

function quadAround({ position, normal, footprint }) {
  const right = normalize(cross(normal, [0, 0, 1]));
  const down = cross(right, normal);
  const POSITION = CORNERS.map(([u, v]) => scale(add(scale(right, u), down, v), footprint));
  return { origin: position, attributes: { POSITION, NORMAL: Array(4).fill(normal) } };
}

const toSrgb = (linear) => Math.round(255 * (1.055 * linear ** (1 / 2.4) - 0.055));

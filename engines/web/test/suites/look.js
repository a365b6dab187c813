// The materials take part in three.js's lighting, and the game may bring its own.

import assert from "node:assert/strict";

import { assertNear } from "../support/session.js";

const RED = [255, 0, 0];
/** In the yard. */
const [GROUND, ROAD, LAKE, STONE] = [
  [360, 10, 200],
  [360, 10, 250],
  [400, 10, 110],
  [160, 11, 160],
];

const brightness = ([red, green, blue]) => (red + green + blue) / 3;

export const LOOK = {
  async "a model out of sight casts a shadow on the ground, and fog and tone mapping apply"(
    session,
  ) {
    await session.open("yard", { pixelError: 0.1 });
    await session.run(() => {
      game.terrain.settings.scenes.stone = new THREE.Mesh(new THREE.BoxGeometry(1, 4, 1));
      const sun = new THREE.DirectionalLight("white", 8);
      Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 40, bottom: -40 });
      sun.position.set(110, 20, 160);
      sun.target.position.set(160, 10, 160);
      sun.castShadow = game.renderer.shadowMap.enabled = true;
      game.ambient.intensity = 0.3;
      game.scene.add(sun, sun.target);
    });
    await session.call("lookDown", [185, 10, 160], 12);
    assert.equal(await session.run(() => game.instances("models").length), 0);
    const places = [
      [185, 10, 160],
      [185, 10, 165],
    ];
    const [shaded, lit] = (await session.call("colorsAt", places)).map(brightness);
    assert(shaded < 0.6 * lit, `${shaded} is not darker than ${lit}`);

    await session.run(
      () =>
        void Object.assign(game.renderer, {
          toneMapping: THREE.LinearToneMapping,
          toneMappingExposure: 0,
        }),
    );
    await session.run(() => void (game.scene.fog = new THREE.Fog("red", 0, 24)));
    const [foggy] = await session.call("colorsAt", places);
    await session.run(
      () => void Object.assign(game.renderer, { toneMapping: THREE.NoToneMapping }),
    );
    assertNear(foggy, [128, 0, 0], 3);
  },

  async "water moves with the clock"(session) {
    await session.open("yard", { pixelError: 0.1 });
    await session.run(() => void game.scene.add(new THREE.DirectionalLight("white", 3)));
    await session.call("lookDown", LAKE, 6);
    const next = async () => (await session.call("tick"), session.call("pixels"));
    assert.deepEqual(await next(), await next());
    await session.run(() => void (game.terrain.settings.time = undefined));
    assert.notDeepEqual(await next(), await next());
  },

  async "the game's materials replace ours"(session) {
    await session.open("yard", { pixelError: 0.01 });
    await session.run(() => {
      const flat = (color) => new THREE.MeshBasicMaterial({ color });
      const ground = ({ geometry }, { splats }) =>
        flat(geometry.hasAttribute("uv") && splats ? "red" : "black");
      game.terrain.settings.materials = { ground, roads: flat("lime"), water: flat("blue") };
    });
    await session.call("lookDown", [380, 10, 180], 150);
    assert.deepEqual(await session.call("colorsAt", [GROUND, ROAD, LAKE]), [
      RED,
      [0, 255, 0],
      [0, 0, 255],
    ]);
  },

  async "the game's scene replaces a model, by either name, and stands for a marker"(session) {
    await session.open("yard", { pixelError: 0.1 });
    for (const [name, place] of [
      ["stone", STONE],
      ["boulder", STONE],
      ["spawn", [80, 10.5, 200]],
    ]) {
      await session.run((name) => {
        const top = new THREE.Mesh(
          new THREE.PlaneGeometry(3, 3),
          new THREE.MeshBasicMaterial({ color: "red" }),
        );
        top.rotation.x = -Math.PI / 2;
        top.position.y = 0.5;
        top.scale.x = -1;
        game.terrain.settings.scenes = { [name]: new THREE.Group().add(top) };
      }, name);
      await session.call("lookDown", place, 20);
      assert.deepEqual(await session.call("colorsAt", [place]), [RED], name);
    }
    await session.run(() => void (game.terrain.settings.scenes = { stone: null, stoen: null }));
    const { errors } = await session.call("lookDown", STONE, 20);
    assert.equal(await session.run(() => game.instances("models").length), 0);
    assert.match(errors.join("\n"), /^[^\n]*`stoen`[^\n]*stone[^\n]*$/);
  },
};

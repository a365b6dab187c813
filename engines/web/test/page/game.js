// The page that the tests steer. Its light is even, so that matt ground shows its own colour.

import { OrogenTerrain } from "orogen-three";
import * as THREE from "three";

const SIZE = [160, 120];

class Game {
  renderer = new THREE.WebGLRenderer({ antialias: location.search === "?antialias" });
  /** @type {string[]} What has gone to `console.error` since the terrain was opened. */
  logged = [];

  constructor() {
    const log = console.error;
    console.error = (...words) => (this.logged.push(words.join(" ")), log(...words));
  }

  async open(url, settings) {
    this.logged = [];
    this.scene = new THREE.Scene();
    this.scene.background = new THREE.Color("magenta");
    this.ambient = new THREE.AmbientLight("white", Math.PI);
    this.camera = new THREE.PerspectiveCamera(60, 1, 0.3, 100_000);
    this.resize(...SIZE);
    this.terrain = await OrogenTerrain.load(url, { time: 0, ...settings });
    this.scene.add(this.terrain, this.ambient);
  }

  close() {
    this.terrain?.dispose();
    this.terrain = undefined;
  }

  resize(width, height) {
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  aim(position, target) {
    this.camera.position.fromArray(position);
    this.camera.lookAt(...target);
  }

  async look(position, target) {
    this.aim(position, target);
    return this.settle();
  }

  lookDown([x, y, z], metres) {
    return this.look([x, y + metres, z + metres / 1000], [x, y, z]);
  }

  async settle() {
    await this.terrain.settle(this.camera, this.renderer);
    return this.terrain.status;
  }

  /** One frame without drawing, after the workers have had time to answer. */
  async tick() {
    await new Promise((resolve) => setTimeout(resolve, 2));
    this.terrain.update(this.camera, this.renderer);
    return this.terrain.status;
  }

  /** The bytes of red, green and blue of each pixel. */
  pixels() {
    this.renderer.render(this.scene, this.camera);
    const gl = this.renderer.getContext();
    const { width, height } = gl.canvas;
    const bytes = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    if (gl.getError() !== gl.NO_ERROR) throw new Error("WebGL reports an error");
    return Array.from({ length: width * height }, (_, at) => [
      ...bytes.subarray(4 * at, 4 * at + 3),
    ]);
  }

  /** The colour that shows at each of some points. */
  colorsAt(points) {
    const pixels = this.pixels();
    const { width, height } = this.renderer.domElement;
    return points.map((point) => {
      const { x, y } = new THREE.Vector3(...point).project(this.camera);
      return pixels[Math.floor((height * (y + 1)) / 2) * width + Math.floor((width * (x + 1)) / 2)];
    });
  }

  picture(...encoding) {
    this.renderer.render(this.scene, this.camera);
    return this.renderer.domElement.toDataURL(...encoding);
  }

  /** @param {"ground" | "rock" | "water" | "roads" | "models" | "cover"} name */
  meshes(name) {
    const meshes = [];
    this.terrain.updateMatrixWorld();
    this.terrain.traverseVisible((object) => object.name === name && meshes.push(object));
    return meshes;
  }

  /** The matrices in the world of the instances that are in sight. */
  instances(name, isWanted = () => true) {
    return this.meshes(name)
      .filter(isWanted)
      .flatMap((mesh) =>
        Array.from({ length: mesh.count }, (_, index) =>
          mesh.getMatrixAt(index, new THREE.Matrix4()).premultiply(mesh.matrixWorld),
        ),
      );
  }

  /** The square metres of the ground's meshes, seen from above. */
  groundArea() {
    const areas = this.meshes("ground").map(({ geometry: { boundingBox } }) => {
      const { x, z } = boundingBox.getSize(new THREE.Vector3());
      return x * z;
    });
    return areas.reduce((sum, area) => sum + area, 0);
  }
}

Object.assign(window, { THREE, OrogenTerrain, game: new Game() });

// A sky, a sun with shadows, and haze. These are the game's own: Orogen's files hold no light.

import * as THREE from "three";
import { SunLight } from "three/addons/lights/SunLight.js";

const ZENITH = "#3d6fc0";
const SKY = "#82abe0";
const HORIZON = "#cfdeee";
const LAND = "#8e9c94";
/** Metres. */
const SHADOW_RANGE = 300;
const VISIBILITY = 9000;

/**
 * @param {THREE.Scene} scene
 * @param {THREE.WebGLRenderer} renderer
 * @param {number[]} towardsSun
 */
export function addDaylight(scene, renderer, towardsSun) {
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.shadowMap.enabled = true;
  scene.background = skyTexture(HORIZON);
  // The sky lights all that is in shadow, and water mirrors it.
  scene.environment = skyTexture(LAND);
  scene.environmentIntensity = 0.9;
  scene.fog = new THREE.FogExp2(HORIZON, 1 / VISIBILITY);

  const sun = new SunLight("#fff0d0", 3.8);
  sun.position.fromArray(towardsSun);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.camera.far = SHADOW_RANGE;
  sun.shadow.normalBias = 0.05;
  scene.add(sun, new THREE.AmbientLight("#ffe8c0", 0.4));
}

/** @param {string} below The colour under the horizon. */
function skyTexture(below) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 256 });
  const pen = canvas.getContext("2d");
  const gradient = pen.createLinearGradient(0, 0, 0, canvas.height);
  gradient.addColorStop(0.15, ZENITH);
  gradient.addColorStop(0.4, SKY);
  gradient.addColorStop(0.495, HORIZON);
  gradient.addColorStop(0.52, HORIZON);
  gradient.addColorStop(0.6, below);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const texture = new THREE.CanvasTexture(canvas, THREE.EquirectangularReflectionMapping);
  texture.colorSpace = THREE.SRGBColorSpace;
  return texture;
}

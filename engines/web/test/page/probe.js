// Reads what the package's materials hand to three.js's lighting, before any light falls on it.

import * as THREE from "three";

const REPORT = `
gl_FragColor = probed == 0 ? vec4(diffuseColor.rgb, roughnessFactor) : vec4(normal * mat3(viewMatrix), diffuseColor.a);`;
const probed = { value: 0 };

/** For each of the `materials`. It keeps Orogen's, and changes what that writes. */
export function reporting({ material }) {
  if (material.blending === THREE.NoBlending) return material;
  const { onBeforeCompile, customProgramCacheKey } = material;
  return Object.assign(material, {
    blending: THREE.NoBlending,
    customProgramCacheKey: () => `${customProgramCacheKey()} probed`,
    onBeforeCompile(shader, renderer) {
      onBeforeCompile(shader, renderer);
      shader.uniforms.probed = probed;
      shader.fragmentShader = `uniform int probed;\n${shader.fragmentShader.replace(/}\s*$/, `${REPORT}}`)}`;
    },
  });
}

/**
 * For a row of square pixels around a point: the albedo, the roughness, the normal and the opacity.
 * @param {THREE.Mesh} mesh Nothing else is drawn.
 */
export function probe(mesh, { position, normal, footprint }, pixels = 1) {
  const [across, up] = [(pixels * footprint) / 2, footprint / 2];
  const camera = new THREE.OrthographicCamera(-across, across, up, -up, 0, 2 * footprint);
  camera.position.fromArray(position).addScaledVector(new THREE.Vector3(...normal), footprint);
  camera.up.set(0, 0, -1);
  camera.lookAt(...position);
  camera.layers.set(1);
  mesh.layers.enable(1);
  const { renderer, scene } = game;
  const target = new THREE.WebGLRenderTarget(pixels, 1, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  const halves = [0, 1].map((half) => {
    probed.value = half;
    renderer.render(scene, camera);
    const values = new Float32Array(4 * pixels);
    renderer.readRenderTargetPixels(target, 0, 0, pixels, 1, values);
    return values;
  });
  renderer.setRenderTarget(null);
  target.dispose();
  mesh.layers.disable(1);
  return Array.from({ length: pixels }, (_, at) =>
    halves.flatMap((it) => [...it.subarray(4 * at, 4 * at + 4)]),
  );
}

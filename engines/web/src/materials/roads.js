// The materials of roads, bridges and tunnels.

import { DoubleSide, FrontSide, MeshStandardMaterial } from "three";

import { SURFACE_GLSL, TANGENTS, sizeOf, toLinear } from "#view/shaders/surface.js";
import { ANCHOR_GLSL } from "./anchor.js";
import { OVER_GROUND, patched, setUniforms } from "./patch.js";

/** @import { IUniform } from "three" */
/** @import { Material as GltfMaterial } from "#view/read/gltf.js" */
/** @import { SurfaceEntry } from "#view/shaders/surface.js" */
/** @import { Primitive } from "../loading/requests.js" */
/** @import { Anchor } from "./anchor.js" */
/** @typedef {{ material: MeshStandardMaterial, source: GltfMaterial, uniforms: Record<string, IUniform> }} Paving */

const VERTEX = { main: "varying vec2 roadPlace;", begin_vertex: "roadPlace = uv;" };

const FRAGMENT = {
  main: `${SURFACE_GLSL}${TANGENTS}${ANCHOR_GLSL}
uniform vec3 meanColor, surfaceMean;
uniform vec2 surfaceSize;
uniform float surfaceLayer;
uniform bool isRegular;
varying vec2 roadPlace;

Shaded shadeViewedRoad(vec3 viewNormal) {
  vec3 sight = terrainSight(), up = toTerrainNormal(viewNormal);
  if (surfaceLayer < 0.0) return Shaded(meanColor, up, PLAIN_ROUGHNESS);
  mat2x3 axes = tangents(up, sight, roadPlace);
  Surface surface = Surface(surfaceLayer, surfaceSize, surfaceMean, isRegular);
  SurfacePoint point = SurfacePoint(sight, up, dFdx(sight), dFdy(sight));
  return shadeMapped(surface, meanColor, point, Plane(roadPlace, axes[0], axes[1], vec2(0)));
}`,
  normal_fragment_maps: `
Shaded road = shadeViewedRoad(normal);
diffuseColor.rgb *= road.albedo;
roughnessFactor *= road.roughness;
normal = toViewNormal(road.normal);`,
};

/** All tiles share one for each surface and colour. */
export class RoadMaterials {
  #anchor;
  #shared;
  /** @type {Map<string, Paving>} */
  #pavings = new Map();
  /** @type {{ surfaces: SurfaceEntry[], loaded: (SurfaceEntry | undefined)[] }} */
  #layers = { surfaces: [], loaded: [] };

  /**
   * @param {Anchor} anchor
   * @param {Record<string, IUniform>} shared The uniforms of the surfaces.
   */
  constructor(anchor, shared) {
    this.#anchor = anchor;
    this.#shared = shared;
  }

  /** @type {(primitive: Primitive) => MeshStandardMaterial} */
  of({ material: source, attributes }) {
    const vertexColors = "color" in attributes;
    const key = JSON.stringify([source.color, source.extras, source.isDoubleSided, vertexColors]);
    const paving = this.#pavings.get(key) ?? this.#make(source, vertexColors);
    this.#pavings.set(key, paving);
    return paving.material;
  }

  /**
   * @param {SurfaceEntry[]} surfaces The manifest's.
   * @param {(SurfaceEntry | undefined)[]} loaded What each layer holds.
   */
  setSurfaces(surfaces, loaded) {
    this.#layers = { surfaces, loaded };
    for (const { uniforms, source } of this.#pavings.values())
      setUniforms(uniforms, this.#valuesOf(source));
  }

  dispose() {
    for (const { material } of this.#pavings.values()) material.dispose();
  }

  /** @type {(source: GltfMaterial, vertexColors: boolean) => Paving} */
  #make(source, vertexColors) {
    const side = source.isDoubleSided ? DoubleSide : FrontSide;
    const material = new MeshStandardMaterial({
      ...OVER_GROUND,
      name: source.name,
      side,
      vertexColors,
    });
    const own = setUniforms({}, this.#valuesOf(source));
    const uniforms = { ...this.#shared, ...this.#anchor.uniforms, ...own };
    patched(this.#anchor.attach(material), {
      name: "road",
      uniforms,
      vertex: VERTEX,
      fragment: FRAGMENT,
    });
    return { material, source, uniforms };
  }

  /** @param {GltfMaterial} source */
  #valuesOf({ color, extras = {} }) {
    const { surfaces, loaded } = this.#layers;
    const surface = surfaces.find(({ name }) => name === extras.surface);
    const mean = surface?.mean.map(toLinear);
    return {
      meanColor:
        mean?.map((value, axis) => value * (extras.tint?.[axis] ?? 1)) ?? color.slice(0, 3),
      surfaceLayer: surface ? loaded.findIndex((layer) => layer?.name === surface.name) : -1,
      surfaceSize: surface ? sizeOf(surface) : [1, 1],
      surfaceMean: mean ?? [1, 1, 1],
      isRegular: surface?.regular ?? false,
    };
  }
}

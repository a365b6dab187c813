// The surfaces as the layers of two array textures, so that one shader can blend any number.

import { layerSide } from "../shaders/surface.js";
import { Change } from "../change.js";
import { SCREEN_VERTEX } from "./glsl.js";
import { Program } from "./program.js";
import { renewMipmaps, tilingLayers } from "./texture.js";

/** @import { SurfaceImages } from "../textures.js" */

const PACKING = `
uniform sampler2D color, normal, heightRoughness;
in vec2 screen;
layout(location = 0) out vec4 colorHeight;
layout(location = 1) out vec4 normalRoughness;
void main() {
  vec2 uv = 0.5 + 0.5 * screen, data = texture(heightRoughness, uv).rg;
  colorHeight = vec4(texture(color, uv).rgb, data.r);
  normalRoughness = vec4(texture(normal, uv).rgb, data.g);
}`;

export class SurfaceLayers {
  /** @type {WebGLTexture[]} */
  #arrays = [];
  #shape = new Change();
  /** @type {Change[]} For each layer. */
  #contents = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, SCREEN_VERTEX, PACKING);
    this.framebuffer = gl.createFramebuffer();
  }

  get uniforms() {
    return { colorHeights: this.#arrays[0], normalRoughnesses: this.#arrays[1] };
  }

  /** @param {SurfaceImages[]} surfaces One for each layer. Only those that have changed are packed. */
  update(surfaces) {
    const { gl } = this;
    const side = layerSide(surfaces.map(({ entry }) => entry));
    if (this.#shape.to([side, surfaces.length])) {
      this.#arrays.forEach((array) => gl.deleteTexture(array));
      const formats = surfaces.length > 0 ? [gl.SRGB8_ALPHA8, gl.RGBA8] : [];
      this.#arrays = formats.map((format) => tilingLayers(gl, format, side, surfaces.length));
      this.#contents = surfaces.map(() => new Change());
    }
    const changed = [...surfaces.entries()].filter(([at, it]) => this.#contents[at].to(it.images));
    for (const [layer, { images }] of changed) this.#pack(layer, side, images);
    if (changed.length > 0) this.#arrays.forEach((array) => renewMipmaps(gl, array));
  }

  /** @type {(layer: number, side: number, images: WebGLTexture[]) => void} */
  #pack(layer, side, [color, normal, heightRoughness]) {
    const { gl } = this;
    const attachments = [gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    for (const [index, attachment] of attachments.entries()) {
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, attachment, this.#arrays[index], 0, layer);
    }
    gl.drawBuffers(attachments);
    gl.viewport(0, 0, side, side);
    this.program.use({ color, normal, heightRoughness });
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}

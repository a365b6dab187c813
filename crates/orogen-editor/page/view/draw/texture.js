// Textures from image files and from bytes, and textures to draw into.

/** @import { RgbaImage } from "../read/png.js" */
/** @typedef {{ texture: WebGLTexture, framebuffer: WebGLFramebuffer, side: number }} Target */
/** @typedef {{ isColor: boolean, repeats: boolean }} Sampling A colour is stored as sRGB. */

/** Making a texture must not unbind one that a program reads, and none reads so many. */
const SPARE_UNIT = 15;
/** The most samples of an image that is seen aslant. Shaders filter layers themselves. */
const ANISOTROPY = 2;

/** @type {(gl: WebGL2RenderingContext, file: BlobPart, sampling: Sampling) => Promise<WebGLTexture>} */
export async function imageTexture(gl, file, { isColor, repeats }) {
  const bitmap = await decode(file);
  const texture = newTexture(gl, gl.TEXTURE_2D, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  const format = isColor ? gl.SRGB8_ALPHA8 : gl.RGBA8;
  gl.texImage2D(gl.TEXTURE_2D, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  bitmap.close();
  addMipmaps(gl, gl.TEXTURE_2D);
  sharpen(gl);
  return texture;
}

/** @type {(gl: WebGL2RenderingContext, images: RgbaImage[]) => WebGLTexture} */
export function layeredTexture(gl, images) {
  const { width, height } = images[0];
  const { TEXTURE_2D_ARRAY: target, RGBA, UNSIGNED_BYTE } = gl;
  const texture = newTexture(gl, target, gl.CLAMP_TO_EDGE);
  gl.texImage3D(target, 0, RGBA, width, height, images.length, 0, RGBA, UNSIGNED_BYTE, null);
  for (const [layer, { pixels }] of images.entries()) {
    gl.texSubImage3D(target, 0, 0, 0, layer, width, height, 1, RGBA, UNSIGNED_BYTE, pixels);
  }
  addMipmaps(gl, target);
  return texture;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {{ columns: number, rows: number, values: Uint8Array }} image
 */
export function greyTexture(gl, { columns, rows, values }) {
  const texture = newTexture(gl, gl.TEXTURE_2D, gl.CLAMP_TO_EDGE);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, columns, rows, 0, gl.RED, gl.UNSIGNED_BYTE, values);
  addMipmaps(gl, gl.TEXTURE_2D);
  sharpen(gl);
  return texture;
}

/**
 * Square layers to draw into, whose side is a power of two.
 * @type {(gl: WebGL2RenderingContext, format: number, side: number, layers: number) => WebGLTexture}
 */
export function tilingLayers(gl, format, side, layers) {
  const texture = newTexture(gl, gl.TEXTURE_2D_ARRAY, gl.REPEAT);
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, Math.log2(side) + 1, format, side, side, layers);
  return texture;
}

/** @type {(gl: WebGL2RenderingContext, layers: WebGLTexture) => void} */
export function renewMipmaps(gl, layers) {
  gl.activeTexture(gl.TEXTURE0 + SPARE_UNIT);
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, layers);
  addMipmaps(gl, gl.TEXTURE_2D_ARRAY);
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} side
 * @param {"color" | "depth" | "shadow"} kind A shadow is a depth that is compared as it is read.
 * @returns {Target}
 */
export function newTarget(gl, side, kind) {
  const { TEXTURE_2D: target } = gl;
  const texture = newTexture(gl, target, gl.CLAMP_TO_EDGE);
  gl.texStorage2D(target, 1, kind === "color" ? gl.RGBA8 : gl.DEPTH_COMPONENT24, side, side);
  const filter = kind === "depth" ? gl.NEAREST : gl.LINEAR;
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
  if (kind === "shadow") {
    gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  }
  const framebuffer = gl.createFramebuffer();
  const attachment = kind === "color" ? gl.COLOR_ATTACHMENT0 : gl.DEPTH_ATTACHMENT;
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, target, texture, 0);
  return { texture, framebuffer, side };
}

/** @type {(gl: WebGL2RenderingContext, target: Target) => void} */
export function deleteTarget(gl, { texture, framebuffer }) {
  gl.deleteTexture(texture);
  gl.deleteFramebuffer(framebuffer);
}

/**
 * A PNG's channels as they are stored, with no colour profile applied.
 * @param {BlobPart} file
 */
function decode(file) {
  return createImageBitmap(new Blob([file]), {
    colorSpaceConversion: "none",
    premultiplyAlpha: "none",
  });
}

/** @type {(gl: WebGL2RenderingContext, target: number, wrap: number) => WebGLTexture} */
function newTexture(gl, target, wrap) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + SPARE_UNIT);
  gl.bindTexture(target, texture);
  gl.texParameteri(target, gl.TEXTURE_WRAP_S, wrap);
  gl.texParameteri(target, gl.TEXTURE_WRAP_T, wrap);
  return texture;
}

/** @type {(gl: WebGL2RenderingContext, target: number) => void} */
function addMipmaps(gl, target) {
  gl.generateMipmap(target);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
}

/** @param {WebGL2RenderingContext} gl */
function sharpen(gl) {
  const extension = gl.getExtension("EXT_texture_filter_anisotropic");
  if (extension) gl.texParameterf(gl.TEXTURE_2D, extension.TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
}

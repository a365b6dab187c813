// Textures from image files and from bytes.

/**
 * A PNG's channels as they are stored, since those of a splat map are no colours.
 * @type {(gl: WebGL2RenderingContext, file: BlobPart) => Promise<WebGLTexture>}
 */
export async function imageTexture(gl, file) {
  const bitmap = await createImageBitmap(new Blob([file]), {
    colorSpaceConversion: "none",
    premultiplyAlpha: "none",
  });
  const texture = newTexture(gl, gl.CLAMP_TO_EDGE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  bitmap.close();
  addMipmaps(gl);
  return texture;
}

/** @type {(gl: WebGL2RenderingContext, columns: number, rows: number, values: Uint8Array) => WebGLTexture} */
export function greyTexture(gl, columns, rows, values) {
  const texture = newTexture(gl, gl.CLAMP_TO_EDGE);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, columns, rows, 0, gl.RED, gl.UNSIGNED_BYTE, values);
  addMipmaps(gl);
  return texture;
}

/** @type {(gl: WebGL2RenderingContext, wrap: number) => WebGLTexture} It is left bound. */
export function newTexture(gl, wrap) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  return texture;
}

/** @param {WebGL2RenderingContext} gl */
export function addMipmaps(gl) {
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  const sharpening = gl.getExtension("EXT_texture_filter_anisotropic");
  if (sharpening) gl.texParameterf(gl.TEXTURE_2D, sharpening.TEXTURE_MAX_ANISOTROPY_EXT, 4);
}

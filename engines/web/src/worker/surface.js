// Packs a surface's three images into the two layers that the ground's shader reads.

/** @import { RgbaImage } from "#view/read/png.js" */

/** @type {(images: RgbaImage[], side: number) => Uint8Array[]} From colour, normal, and height with roughness. */
export function packSurface(images, side) {
  const [color, normal, heightRoughness] = images.map((image) => resized(image, side));
  for (let at = 0; at < color.length; at += 4) {
    color[at + 3] = heightRoughness[at];
    normal[at + 3] = heightRoughness[at + 1];
  }
  return [color, normal];
}

/** @type {(image: RgbaImage, side: number) => Uint8Array} */
function resized(image, side) {
  if (image.width === side && image.height === side) return image.pixels;
  return transposed(transposed(image, side), side).pixels;
}

/**
 * Resamples the rows of an image that repeats, with a tent filter, and makes them the columns.
 * @type {(image: RgbaImage, length: number) => RgbaImage}
 */
function transposed({ width, height, pixels }, length) {
  const result = new Uint8Array(4 * length * height);
  for (let column = 0; column < length; column++) {
    const taps = tapsAt(column, width, length);
    for (let at = 0; at < 4 * height; at++) {
      const rowStart = 4 * width * (at >> 2) + (at & 3);
      let value = 0.5;
      for (const { source, weight } of taps) value += weight * pixels[rowStart + 4 * source];
      result[4 * height * column + at] = value;
    }
  }
  return { width: height, height: length, pixels: result };
}

/** @type {(texel: number, from: number, to: number) => { source: number, weight: number }[]} */
function tapsAt(texel, from, to) {
  const centre = ((texel + 0.5) * from) / to - 0.5;
  const radius = Math.max(from / to, 1);
  const taps = [];
  for (let at = Math.floor(centre - radius) + 1; at < centre + radius; at++) {
    taps.push({ source: (at + from) % from, weight: radius - Math.abs(at - centre) });
  }
  const total = taps.reduce((sum, { weight }) => sum + weight, 0);
  return taps.map(({ source, weight }) => ({ source, weight: weight / total }));
}

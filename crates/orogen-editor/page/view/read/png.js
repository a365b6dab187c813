// Reads the PNG files that Orogen writes. A browser's own decoder keeps only 8 of 16 bits, and may
// multiply the colours by alpha, which in a splat map is a fourth weight.

/** @typedef {{ width: number, height: number, pixels: Uint8Array<ArrayBuffer> }} RgbaImage */
/**
 * @typedef {object} Rows
 * @property {number} width
 * @property {number} height
 * @property {number} pixelBytes
 * @property {Uint8Array} bytes Those of the pixels, with one more at the start of each row.
 * @property {number} stride
 * @property {Uint8Array} [palette] Red, green and blue for each index.
 */

const SIGNATURE = 0x89504e47;
const SIGNATURE_BYTES = 8;
const HEADER_END = 33;
/** A chunk's length, kind and checksum. */
const CHUNK_BYTES = 12;
const IDAT = 0x49444154;
const IEND = 0x49454e44;
const PLTE = 0x504c5445;
const TRNS = 0x74524e53;
/** @type {Record<number, number>} By the colour type: grey, RGB, indexed and RGBA. */
const CHANNELS = { 0: 1, 2: 3, 3: 1, 6: 4 };
const OPAQUE = 255;
const DAMAGED = "it is damaged or cut short";

/** @type {(file: ArrayBuffer) => Promise<(column: number, row: number) => number>} */
export async function readGreyPng(file) {
  const { bytes, stride, pixelBytes } = await readRows(file);
  return (column, row) => {
    const at = row * stride + 1 + column * pixelBytes;
    return pixelBytes === 1 ? bytes[at] : 256 * bytes[at] + bytes[at + 1];
  };
}

/** @type {(file: ArrayBuffer) => boolean} Whether it is a PNG of a kind that `readRgbaPng` reads. */
export function isPlainPng(file) {
  const view = new DataView(file);
  if (file.byteLength < HEADER_END || view.getUint32(0) !== SIGNATURE) return false;
  const [depth, colorType, , , interlacing] = new Uint8Array(file, 24, 5);
  return depth === 8 && colorType in CHANNELS && !interlacing && chunksOf(view, TRNS).length === 0;
}

/** @type {(file: ArrayBuffer) => Promise<RgbaImage>} It has 8 bits a channel. */
export async function readRgbaPng(file) {
  const { width, height, pixelBytes, bytes, stride, palette } = await readRows(file);
  const pixels = new Uint8Array(4 * width * height);
  const colors = palette ?? bytes;
  const channelStep = palette || pixelBytes > 1 ? 1 : 0;
  let next = 0;
  for (let start = 0; start < bytes.length; start += stride) {
    for (let at = start + 1; at < start + stride; at += pixelBytes) {
      const red = palette ? 3 * bytes[at] : at;
      pixels[next++] = colors[red];
      pixels[next++] = colors[red + channelStep];
      pixels[next++] = colors[red + 2 * channelStep];
      pixels[next++] = pixelBytes === 4 ? bytes[at + 3] : OPAQUE;
    }
  }
  return { width, height, pixels };
}

/** @type {(file: ArrayBuffer) => Promise<Rows>} */
async function readRows(file) {
  const view = new DataView(file);
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  const pixelBytes = (CHANNELS[view.getUint8(25)] * view.getUint8(24)) / 8;
  if (!Number.isInteger(pixelBytes)) throw new Error("it is not a kind of PNG that Orogen writes");
  const stride = 1 + width * pixelBytes;
  const deflated = new Blob(chunksOf(view, IDAT)).stream();
  const inflated = deflated.pipeThrough(new DecompressionStream("deflate"));
  const contents = await new Response(inflated).arrayBuffer().catch(() => undefined);
  if (contents?.byteLength !== stride * height) throw new Error(DAMAGED);
  const bytes = new Uint8Array(contents);
  unfilter(bytes, stride, pixelBytes);
  return { width, height, pixelBytes, bytes, stride, palette: chunksOf(view, PLTE)[0] };
}

/** @type {(file: DataView<ArrayBuffer>, kind: number) => Uint8Array<ArrayBuffer>[]} */
function chunksOf(file, kind) {
  const chunks = [];
  for (let at = SIGNATURE_BYTES; at + CHUNK_BYTES <= file.byteLength;) {
    const [length, found] = [file.getUint32(at), file.getUint32(at + 4)];
    if (found === IEND) return chunks;
    if (at + CHUNK_BYTES + length > file.byteLength) break;
    if (found === kind) chunks.push(new Uint8Array(file.buffer, at + 8, length));
    at += CHUNK_BYTES + length;
  }
  throw new Error(DAMAGED);
}

/** @type {((left: number, above: number, corner: number) => number)[]} By a row's first byte. */
const PREDICTORS = [
  () => 0,
  (left) => left,
  (_, above) => above,
  (left, above) => (left + above) >> 1,
  paeth,
];

/** @type {(bytes: Uint8Array, stride: number, pixelBytes: number) => void} */
function unfilter(bytes, stride, pixelBytes) {
  for (let start = 0; start < bytes.length; start += stride) {
    if (bytes[start] === 0) continue;
    const predict = PREDICTORS[bytes[start]];
    for (let at = start + 1; at < start + stride; at++) {
      const hasLeft = at - start > pixelBytes;
      const left = hasLeft ? bytes[at - pixelBytes] : 0;
      const above = start > 0 ? bytes[at - stride] : 0;
      const corner = hasLeft && start > 0 ? bytes[at - stride - pixelBytes] : 0;
      bytes[at] += predict(left, above, corner);
    }
  }
}

/** @type {(left: number, above: number, corner: number) => number} */
function paeth(left, above, corner) {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}

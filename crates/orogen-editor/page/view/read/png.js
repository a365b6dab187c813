// Reads the PNG files of data that Orogen writes. A browser's own decoder keeps only 8 of 16 bits.

const SIGNATURE_BYTES = 8;
/** A chunk's length, kind and checksum. */
const CHUNK_BYTES = 12;
const IDAT = 0x49444154;

/** @type {(file: ArrayBuffer) => Promise<(column: number, row: number) => number>} */
export async function readGreyPng(file) {
  const pixelBytes = new DataView(file).getUint8(24) / 8;
  const { bytes, stride } = await readRows(file, pixelBytes);
  return (column, row) => {
    const at = row * stride + 1 + column * pixelBytes;
    return pixelBytes === 1 ? bytes[at] : 256 * bytes[at] + bytes[at + 1];
  };
}

/** @type {(file: ArrayBuffer) => Promise<{ width: number, height: number, pixels: Uint8Array }>} */
export async function readRgbPng(file) {
  const { bytes, stride } = await readRows(file, 3);
  const pixels = bytes.filter((_, at) => at % stride !== 0);
  return { width: (stride - 1) / 3, height: bytes.length / stride, pixels };
}

/**
 * The pixels' bytes, with one more at the start of each row.
 * @type {(file: ArrayBuffer, pixelBytes: number) => Promise<{ bytes: Uint8Array, stride: number }>}
 */
async function readRows(file, pixelBytes) {
  const view = new DataView(file);
  const stride = 1 + view.getUint32(16) * pixelBytes;
  const chunks = [];
  for (let at = SIGNATURE_BYTES; at < file.byteLength; at += CHUNK_BYTES + view.getUint32(at)) {
    if (view.getUint32(at + 4) !== IDAT) continue;
    chunks.push(new Uint8Array(file, at + 8, view.getUint32(at)));
  }
  const inflated = new Blob(chunks).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(inflated).arrayBuffer());
  unfilter(bytes, stride, pixelBytes);
  return { bytes, stride };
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

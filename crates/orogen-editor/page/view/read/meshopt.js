// The two bit streams of EXT_meshopt_compression that Orogen writes.

/** @type {(value: number) => number} */
const unzigzag = (value) => (value >>> 1) ^ -(value & 1);

/**
 * Each byte of a vertex is stored as its difference from the last vertex's, in groups of sixteen.
 * @param {Uint8Array} source
 * @param {number} count
 * @param {number} stride
 * @returns {Uint8Array}
 */
export function decodeVertices(source, count, stride) {
  const vertices = new Uint8Array(count * stride);
  const previous = source.slice(-stride);
  const blockLength = Math.min(Math.floor(8192 / stride) & ~15, 256);
  let at = 1;
  for (let first = 0; first < count; first += blockLength) {
    const length = Math.min(blockLength, count - first);
    const groups = Math.ceil(length / 16);
    for (let byte = 0; byte < stride; byte++) {
      const header = at;
      at += Math.ceil(groups / 4);
      for (let group = 0; group < groups; group++) {
        const bits = [0, 2, 4, 8][(source[header + (group >> 2)] >> (2 * (group & 3))) & 3];
        const [packed, escape] = [at, (1 << bits) - 1];
        at += 2 * bits;
        for (let item = 0; item < 16; item++) {
          let delta =
            (source[packed + ((item * bits) >> 3)] >> (8 - bits - ((item * bits) & 7))) & escape;
          if (delta === escape && (bits === 2 || bits === 4)) delta = source[at++];
          if (16 * group + item >= length) continue;
          previous[byte] += unzigzag(delta);
          vertices[(first + 16 * group + item) * stride + byte] = previous[byte];
        }
      }
    }
  }
  return vertices;
}

/**
 * Each triangle has a code byte that refers to recent edges and vertices.
 * @param {Uint8Array} source
 * @param {number} count
 * @returns {Uint32Array}
 */
export function decodeTriangles(source, count) {
  const indices = new Uint32Array(count);
  const table = source.subarray(-16);
  const [edges, recent] = [new Uint32Array(32), new Uint32Array(16)];
  let [at, next, last, edgeCount, recentCount] = [1 + count / 3, 0, 0, 0, 0];

  /** @type {(vertex: number) => number} */
  const remember = (vertex) => (recent[recentCount++ & 15] = vertex);
  /** @type {(from: number, to: number) => void} */
  const rememberEdge = (from, to) => edges.set([from, to], 2 * (edgeCount++ & 15));
  const explicit = () => {
    let value = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = source[at] > 127;
      value |= (source[at++] & 127) << shift;
    }
    return (last += unzigzag(value));
  };

  for (let triangle = 0; triangle < count / 3; triangle++) {
    const code = source[1 + triangle];
    let a, b, c;
    if (code < 0xf0) {
      const [edge, third] = [2 * ((edgeCount - 1 - (code >> 4)) & 15), code & 15];
      [a, b] = [edges[edge], edges[edge + 1]];
      if (third === 0) c = remember(next++);
      else if (third < 13) c = recent[(recentCount - 1 - third) & 15];
      else c = remember(third === 15 ? explicit() : (last += third === 13 ? -1 : 1));
    } else {
      const pair = code < 0xfe ? table[code & 15] : source[at++];
      if (code >= 0xfe && pair === 0) next = 0;
      const kinds = [code === 0xff ? 15 : 0, pair >> 4, pair & 15];
      const corners = kinds.map((kind) =>
        kind === 0 ? next++ : kind === 15 ? explicit() : recent[(recentCount - kind) & 15],
      );
      corners.filter((_, corner) => kinds[corner] % 15 === 0).forEach(remember);
      [a, b, c] = corners;
      rememberEdge(b, a);
    }
    rememberEdge(c, b);
    rememberEdge(a, c);
    indices.set([a, b, c], 3 * triangle);
  }
  return indices;
}

// The weights of a terrain's masks and materials.

/**
 * @typedef {{ masks: string[], materials: string[] }} Names
 * @typedef {object} Weights
 * @property {number} columns
 * @property {number} rows
 * @property {[number, number]} min
 * @property {[number, number]} max
 * @property {Uint8Array} values
 */

const HEADER_BYTES = 28;

/**
 * @param {string} terrain
 * @param {AbortSignal} signal
 * @returns {Promise<Names>}
 */
export async function fetchNames(terrain, signal) {
  const response = await ask({ terrain }, signal);
  return response.json();
}

/**
 * @param {string} terrain
 * @param {{ kind: string, name: string }} subject A `mask` or a `material`.
 * @param {AbortSignal} signal
 * @returns {Promise<Weights>}
 */
export async function fetchWeights(terrain, { kind, name }, signal) {
  const response = await ask({ terrain, [kind]: name }, signal);
  const bytes = await response.arrayBuffer();
  const header = new DataView(bytes);
  return {
    columns: header.getUint32(0, true),
    rows: header.getUint32(4, true),
    min: [header.getFloat32(8, true), header.getFloat32(12, true)],
    max: [header.getFloat32(16, true), header.getFloat32(20, true)],
    values: new Uint8Array(bytes, HEADER_BYTES),
  };
}

/**
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 */
async function ask(query, signal) {
  const response = await fetch(`/weights?${new URLSearchParams(query)}`, { signal });
  if (response.ok) return response;
  const { message } = await response.json();
  throw new Error(message);
}

// What a tab remembers through a reload. Where the browser refuses storage, it lasts until then.

/** @type {Map<string, any>} */
const values = new Map();

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  values.set(key, value);
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}

/** @param {string} key */
export function recall(key) {
  try {
    return values.get(key) ?? JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

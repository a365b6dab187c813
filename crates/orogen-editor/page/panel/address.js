// A terrain's name in the page's address.

/** @param {string} name */
export function addressOf(name) {
  return `#${encodeURIComponent(name)}`;
}

export function nameInAddress() {
  const spelt = location.hash.slice(1);
  try {
    return decodeURIComponent(spelt) || undefined;
  } catch {
    return spelt;
  }
}

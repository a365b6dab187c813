// The token that lets this page edit. Each watcher makes its own.

/** Empty if the watcher was started without `--edit`. */
export function ownToken() {
  return tokenOf(document);
}

/** Starts afresh if another watcher has taken the place of the one that served this page. */
export async function reloadIfTokenChanged() {
  const response = await fetch("/").catch(() => undefined);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (tokenOf(page) !== ownToken()) location.reload();
}

/** @param {Document} page */
function tokenOf(page) {
  return page.querySelector("meta[name=orogen-token]")?.getAttribute("content") ?? "";
}
